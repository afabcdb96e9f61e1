#include "recipes.h"

#include "synth/band.h"
#include "synth/parts.h"
#include "synth/speech.h"

#define TAKES 3

static const synth_piece EXPLORE = {
    .bpm = 120,
    .beats = 32,
    .parts = {
        {SYNTH_STRINGS, 8, 0.11, 0, "D3+A3+F4 | Bb2+F3+D4 | F3+A3+C4 | C3+G3+E4"},
        {SYNTH_HARP, 1, 0.26, -0.3,
         "D3 A3 D4 E4 F4 E4 D4 A3 | Bb2 F3 Bb3 C4 D4 C4 Bb3 F3 | "
         "F3 C4 F4 G4 A4 G4 F4 C4 | C3 G3 C4 D4 E4 D4 C4 G3"},
        {SYNTH_FLUTE, 1, 0.2, 0.2,
         "A4 - - D5 E5 - F5 - | D5 - - - - - . . | C5 - - F5 G5 - A5 - | G5 - - - E5 - - ."},
    }};

static const synth_piece COMBAT = {
    .bpm = 120,
    .beats = 16,
    .parts = {
        {SYNTH_BASS, 0.5, 0.26, 0,
         "D2 D2 D3 D2 D2 D3 D2 C3 | Bb1 Bb1 Bb2 Bb1 Bb1 Bb2 Bb1 A2 | "
         "G1 G1 G2 G1 G1 G2 G1 G2 | A1 A1 A2 A1 A1 A2 A1 C#3"},
        {SYNTH_STRINGS, 4, 0.09, 0, "D3+A3+F4 | D3+Bb3+F4 | D3+Bb3+G4 | E3+A3+C#4"},
        {SYNTH_HORN, 0.5, 0.2, 0.2,
         "D4 - - A4 - - G4 A4 | Bb4 - - F4 - - . . | G4 - - Bb4 - - D5 - | C#5 - - A4 - - E4 -"},
        {SYNTH_DRUMS, 0.5, 0.4, 0, "K H T K+H S H T T | K H T K+H S H K S"},
    }};

static const struct {
    const char *name;
    synth_speaker voice;
    double length_s;
} CREATURES[] = {
    {"imp", {330, 0.7, 0.15, 0.4}, 0.5},
    {"brute", {75, 1.5, 0.2, 0.9}, 0.9},
};

static void make_creatures(studio *at) {
    static const char *const growls[TAKES] = {"gra ka", "hurr ga", "nyarr"};
    static const char *const cries[TAKES] = {"aaou", "iaarh", "waaum"};
    for (size_t i = 0; i < G_N_ELEMENTS(CREATURES); i++) {
        synth_speaker dying = CREATURES[i].voice;
        dying.hz *= 1.5;
        dying.fall = 0.6;
        for (size_t take = 0; take < TAKES; take++) {
            studio_save(at, synth_speech(growls[take], CREATURES[i].length_s, CREATURES[i].voice),
                        "enemies/%s_growl_%zu.wav", CREATURES[i].name, take + 1);
            studio_save(at, synth_speech(cries[take], CREATURES[i].length_s, dying),
                        "enemies/%s_death_%zu.wav", CREATURES[i].name, take + 1);
        }
    }
}

/* The actors read the subtitles, so the two always agree. */
static void make_line(studio *at, const char *language, const char *line) {
    static const synth_speaker mara = {205, 0.86, 0.2, 0.03};
    static const synth_speaker oren = {112, 1.02, 0.2, 0.1};
    g_autofree char *subtitles = g_strdup_printf("subtitles/%s/%s.yaml", language, line);
    g_autoptr(GArray) cues = studio_read_cues(at, subtitles);
    if (cues->len == 0) {
        return;
    }
    const written_cue *last = &g_array_index(cues, written_cue, cues->len - 1);
    synth_sound *sound = synth_silence(last->at + last->length + 0.25, 1);
    for (const written_cue *cue = &g_array_index(cues, written_cue, 0); cue <= last; cue++) {
        g_autofree synth_sound *said =
            synth_speech(cue->data, cue->length, g_str_equal(cue->key, "Mara") ? mara : oren);
        synth_add(sound, cue->at, said, 1, 0);
    }
    studio_save(at, sound, "voice/%s/%s.wav", language, line);
}

void make_rpg(studio *at) {
    static const char *const surfaces[] = {"grass", "gravel", "stone"};
    static const char *const lines[] = {"warning", "reply", "victory"};
    for (uint32_t take = 1; take <= TAKES; take++) {
        for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
            studio_save(at, synth_footstep(surfaces[i], "boots", "dry", take), "steps/%s_%u.wav",
                        surfaces[i], take);
        }
        studio_save(at, synth_gun_shot(take), "gun/shot_%u.wav", take);
        studio_save(at, synth_bird(take), "ambience/bird_%u.wav", take);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        make_line(at, "en", lines[i]);
        make_line(at, "de", lines[i]);
    }
    make_creatures(at);
    studio_save(at, synth_gun_wind_up(), "gun/wind_up.wav");
    studio_save(at, synth_gun_tail(), "gun/tail.wav");
    studio_save(at, synth_engine(900), "wagon/idle.wav");
    studio_save(at, synth_engine(2100), "wagon/low.wav");
    studio_save(at, synth_engine(4200), "wagon/high.wav");
    studio_save(at, synth_wind(), "ambience/wind.wav");
    studio_save(at, synth_click(), "ui/click.wav");
    studio_save(at, synth_perform(&EXPLORE), "music/explore.wav");
    studio_save(at, synth_perform(&COMBAT), "music/combat.wav");
}
