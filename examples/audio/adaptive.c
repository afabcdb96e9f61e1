/* One score in E minor, in pieces. All but the layers have a tail, which rings under what follows.
 */
#include "recipes.h"

#include "synth/band.h"

#define BPM 120
#define TAIL_S 1.5

/* clang-format off */
static const struct {
    const char *name;
    synth_piece piece;
} PIECES[] = {
    {"intro", {BPM, 8, TAIL_S, {
        {SYNTH_STRINGS, 4, 0.10, 0, "E3+B3 | D3+A3+F#4"},
        {SYNTH_HARP, 0.5, 0.26, -0.3, "E3 B3 E4 G4 B4 - - - | D3 A3 D4 F#4 A4 - D5 -"}}}},
    {"travel_1", {BPM, 16, TAIL_S, {
        {SYNTH_STRINGS, 4, 0.10, 0, "E3+B3+G4 | C3+G3+E4 | G2+B3+D4 | D3+A3+F#4"},
        {SYNTH_HARP, 1, 0.24, -0.3, "E3 B3 E4 B3 | C3 G3 C4 G3 | G2 D3 B3 D3 | D3 A3 D4 A3"},
        {SYNTH_FLUTE, 1, 0.20, 0.2, "B4 - E5 F#5 | G5 - - E5 | D5 - B4 G4 | A4 - - ."}}}},
    {"travel_2", {BPM, 16, TAIL_S, {
        {SYNTH_STRINGS, 4, 0.10, 0, "C3+G3+E4 | G2+B3+D4 | A2+C4+E4 | B2+B3+F#4"},
        {SYNTH_HARP, 0.5, 0.26, 0.3,
         "C4 E4 G4 C5 E5 - C5 - | G3 D4 G4 B4 D5 - B4 - | "
         "A3 E4 A4 B4 C5 - A4 - | B3 F#4 B4 - D5 - F#5 -"}}}},
    {"travel_3", {BPM, 16, TAIL_S, {
        {SYNTH_STRINGS, 4, 0.10, 0, "A2+C4+E4 | E3+B3+G4 | C3+G3+E4 | D3+A3+F#4"},
        {SYNTH_HARP, 1, 0.24, -0.3, "A2 E3 C4 E3 | E3 B3 E4 B3 | C3 G3 C4 G3 | D3 A3 D4 A3"},
        {SYNTH_FLUTE, 1, 0.20, 0.2, "C5 - B4 A4 | B4 - - G4 | E5 - G5 E5 | F#5 - D5 ."}}}},
    {"alarm", {BPM, 4, TAIL_S, {
        {SYNTH_STRINGS, 4, 0.11, 0, "B2+F#3+D#4"},
        {SYNTH_HORN, 1, 0.18, 0.2, "B3 C4 D#4 F#4"},
        {SYNTH_DRUMS, 0.25, 0.34, 0, "K+T . . T . . T . K+T . T T S S S S"}}}},
    {"battle_bass", {BPM, 16, 0, {
        {SYNTH_STRINGS, 4, 0.08, 0, "E3+B3+G4 | E3+C4+G4 | E3+C4+A4 | D#3+B3+F#4"},
        {SYNTH_BASS, 0.5, 0.26, 0,
         "E2 E2 E3 E2 E2 E3 E2 D3 | C2 C2 C3 C2 C2 C3 C2 B2 | "
         "A1 A1 A2 A1 A1 A2 A1 A2 | B1 B1 B2 B1 B1 B2 B1 D#3"}}}},
    {"battle_drums", {BPM, 16, 0, {
        {SYNTH_DRUMS, 0.25, 0.38, 0,
         "K . H H S . H K . K H H S . H H | K . H H S . H K . K T T S . T T"}}}},
    {"battle_horns", {BPM, 16, 0, {
        {SYNTH_HORN, 0.5, 0.15, 0.1,
         "E4+B4 - - E4+B4 - - G4+E5 - | G4+E5 - - - E4+C5 - . . | "
         "E4+A4 - - E4+C5 - - A4+E5 - | F#4+D#5 - - - F#4+B4 - . ."}}}},
    /* These two begin with a pickup of one beat. */
    {"fanfare", {BPM, 5, TAIL_S, {
        {SYNTH_HORN, 0.25, 0.15, 0.1, "D4 . D4 D4 | G4+B4 - - - - - A4+C5 . B4+D5 - - - - - - -"},
        {SYNTH_STRINGS, 1, 0.11, 0, ". | G2+D3+B3 - - -"},
        {SYNTH_DRUMS, 1, 0.36, 0, "T | K+X . . ."}}}},
    {"ending", {BPM, 9, TAIL_S, {
        {SYNTH_HARP, 0.25, 0.24, -0.3,
         "G3 B3 D4 G4 | C5 - - - . . . . A4 - - - . . . . | E3+B3+G#4 - - - - - - - - - - - - - - -"},
        {SYNTH_STRINGS, 1, 0.10, 0, ". | C3+G3+E4 - D3+A3+F#4 - | E2+B3+G#4 - - -"},
        {SYNTH_FLUTE, 1, 0.20, 0.2, ". | E5 - F#5 - | E5 - - -"}}}},
    {"treasure", {BPM, 2, TAIL_S, {
        {SYNTH_HARP, 0.25, 0.24, 0.3, "E5 G5 B5 D6 E6 - - -"}}}},
};
/* clang-format on */

void make_adaptive(studio *at) {
    for (size_t i = 0; i < G_N_ELEMENTS(PIECES); i++) {
        studio_save(at, synth_perform(&PIECES[i].piece), "music/%s.wav", PIECES[i].name);
    }
}
