/* The song: a bar to count in, four bars that go round four times, and a last chord. */
#include "recipes.h"

#include "synth/band.h"
#include "synth/parts.h"

#define BPM 120
#define BEAT_S (60.0 / BPM)
#define SONG_BEATS 72
#define TAIL_S 1.5

/* clang-format off */
static const synth_piece COUNT = {BPM, 4, 0, {{SYNTH_DRUMS, 1, 0.4, 0, "T+H"}}};

static const synth_piece GROOVE = {BPM, 16, TAIL_S, {
    {SYNTH_STRINGS, 4, 0.07, 0, "A3+C4+E4 | A3+C4+F4 | G3+C4+E4 | G3+B3+D4"},
    {SYNTH_BASS, 0.5, 0.22, 0,
     "A1 A2 A1 A2 A1 A2 A1 A2 | F1 F2 F1 F2 F1 F2 F1 F2 | "
     "C2 C3 C2 C3 C2 C3 C2 C3 | G1 G2 G1 G2 G1 G2 G1 B2"},
    {SYNTH_DRUMS, 0.5, 0.3, 0, "K H K+S H"},
    {SYNTH_DRUMS, 16, 0.3, 0, "X"}}};

static const synth_piece LAST_CHORD = {BPM, 4, TAIL_S, {
    {SYNTH_STRINGS, 4, 0.08, 0, "A3+C4+E4"},
    {SYNTH_BASS, 4, 0.22, 0, "A1"},
    {SYNTH_DRUMS, 4, 0.3, 0, "K+X"}}};
/* clang-format on */

/* The melody is played from the chart, so the two always agree. */
static synth_sound *melody_of(const GArray *chart) {
    static const synth_part lead = {.instrument = SYNTH_LEAD, .level = 0.26, .pan = 0.1};
    synth_sound *sound = synth_silence(SONG_BEATS * BEAT_S + TAIL_S, 2);
    for (size_t i = 0; i < chart->len; i++) {
        const written_cue *note = &g_array_index(chart, written_cue, i);
        synth_play(sound, &lead, note->data, note->at * BEAT_S, MAX(note->length, 0.4) * BEAT_S,
                   BEAT_S);
    }
    return sound;
}

static synth_sound *tick(void) {
    synth_sound *sound = synth_silence(0.1, 1);
    synth_strike(sound, 0, (synth_partial){1050, 0.5, 0.0005, 0.09, 0, 0});
    synth_strike(sound, 0, (synth_partial){2650, 0.2, 0.0005, 0.04, 0, 0});
    return sound;
}

void make_rhythm(studio *at) {
    g_autoptr(GArray) chart = studio_read_cues(at, "chart.yaml");
    studio_save(at, melody_of(chart), "song/melody.wav");
    studio_save(at, synth_perform(&COUNT), "song/count.wav");
    studio_save(at, synth_perform(&GROOVE), "song/groove.wav");
    studio_save(at, synth_perform(&LAST_CHORD), "song/last_chord.wav");
    studio_save(at, tick(), "tick.wav");
}
