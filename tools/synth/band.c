#include "synth/band.h"

#include "base/maths.h"
#include "synth/parts.h"

#include <string.h>

#define ECHO_BEATS 0.75

/* Two sawtooths, a little out of tune, through a low-pass that closes as the note goes on. */
typedef struct patch {
    double attack_s;
    double decay_s; /* to fall by 60 dB while it is held */
    double release_s;
    double opening; /* the corner at first, in harmonics */
    double settled; /* and in the end */
    double closing_s;
    double detune;
    double vibrato;
    double echo;
} patch;

/* clang-format off */
static const patch PATCHES[] = {
    /*                 attack decay release opening settled closing detune  vibrato echo */
    [SYNTH_STRINGS] = {0.25,  60,   0.6,    3,      4,      1,      0.006,  0,      0.4},
    [SYNTH_HARP] =    {0.003, 1.6,  0.5,    8,      1.2,    0.07,   0.001,  0,      0.3},
    [SYNTH_BASS] =    {0.005, 4,    0.06,   12,     2.5,    0.08,   0,      0,      0},
    [SYNTH_FLUTE] =   {0.05,  14,   0.15,   1.6,    1.1,    0.1,    0,      0.005,  0.3},
    [SYNTH_HORN] =    {0.03,  10,   0.15,   7,      3.5,    0.2,    0.002,  0.003,  0.25},
    [SYNTH_LEAD] =    {0.003, 5,    0.12,   11,     3.5,    0.12,   0.003,  0.004,  0.25},
};
/* clang-format on */

static int note_of(const char *name) {
    static const char scale[] = "C.D.EF.G.A.B";
    int accidental = (name[1] == '#') - (name[1] == 'b');
    int octave = name[accidental ? 2 : 1] - '0';
    return 12 * (octave + 1) + (int)(strchr(scale, name[0]) - scale) + accidental;
}

static synth_sound *tone_of(const patch *voice, double hz, double length_s) {
    synth_sound *tone = synth_silence(length_s + voice->release_s, 1);
    double fall = ear_exp2(-10 / (voice->decay_s * SYNTH_RATE_HZ));
    double level = 1;
    double harmonics = voice->opening;
    double turns[] = {0.5, 0.6};
    double bent_hz = hz;
    double corner = 0;
    synth_filter filter = {0};
    for (size_t i = 0; i < tone->frames; i++) {
        double time_s = (double)i / SYNTH_RATE_HZ;
        if (i % 32 == 0) {
            bent_hz = hz * (1 + voice->vibrato * MIN(2 * time_s, 1) * ear_sin_turns(5.2 * time_s));
            corner = 2 * ear_sin_turns(MIN(hz * harmonics, 6500) / (2 * SYNTH_RATE_HZ));
            harmonics += (voice->settled - harmonics) * 32 / (voice->closing_s * SYNTH_RATE_HZ);
        }
        double saws = 0.65 * synth_saw(&turns[0], bent_hz * (1 - voice->detune / 2)) +
                      0.35 * synth_saw(&turns[1], bent_hz * (1 + voice->detune));
        filter.low += corner * filter.band;
        filter.band += corner * (saws - filter.low - 1.2 * filter.band);
        double left = MIN((length_s + voice->release_s - time_s) / voice->release_s, 1);
        tone->samples[i] =
            (float)(filter.low * level * MIN(time_s / voice->attack_s, 1) * left * left);
        level *= fall;
    }
    return tone;
}

static void hit_drum(synth_sound *sound, char drum, double at_s, double level) {
    uint32_t seed = (uint32_t)synth_frames(at_s);
    if (drum == 'K') {
        synth_strike(sound, at_s, (synth_partial){62, level, 0.002, 0.4, -0.4, 0});
        synth_strike(sound, at_s, (synth_partial){190, level / 2, 0.001, 0.06, -0.8, 0});
    } else if (drum == 'S') {
        synth_strike(sound, at_s, (synth_partial){200, level / 2, 0.001, 0.16, -0.2, 0});
        synth_hiss(sound, at_s, (synth_noise){2600, 0.9, level, 0.001, 0.28, 0, -0.1}, seed);
    } else if (drum == 'H') {
        synth_hiss(sound, at_s, (synth_noise){6800, 1.5, level / 4, 0.001, 0.08, 0, 0.4}, seed);
    } else if (drum == 'T') {
        synth_strike(sound, at_s, (synth_partial){125, level * 0.7, 0.002, 0.5, -0.4, -0.3});
        synth_hiss(sound, at_s, (synth_noise){700, 1, level / 2, 0.001, 0.1, 0, -0.3}, seed);
    } else {
        synth_hiss(sound, at_s, (synth_noise){6500, 1.2, level / 4, 0.003, 1.5, 0, -0.7}, seed);
        synth_hiss(sound, at_s, (synth_noise){5200, 1.2, level / 4, 0.003, 1.5, 0, 0.7}, seed + 1);
    }
}

void synth_play(synth_sound *sound, const synth_part *part, const char *word, double at_s,
                double length_s, double beat_s) {
    g_auto(GStrv) names = g_strsplit(word, "+", -1);
    for (size_t i = 0; names[i]; i++) {
        if (part->instrument == SYNTH_DRUMS) {
            hit_drum(sound, names[i][0], at_s, part->level);
            continue;
        }
        const patch *voice = &PATCHES[part->instrument];
        g_autofree synth_sound *tone = tone_of(voice, synth_hz_of(note_of(names[i])), length_s);
        double spread = i % 2 ? 0.4 : -0.4;
        double pan = part->pan + (i > 0 ? spread : 0);
        synth_add(sound, at_s, tone, part->level, pan);
        if (voice->echo > 0) {
            synth_add(sound, at_s + ECHO_BEATS * beat_s, tone, part->level * voice->echo,
                      pan > 0 ? -0.8 : 0.8);
        }
    }
}

static void play_part(synth_sound *sound, const synth_piece *piece, const synth_part *part) {
    g_auto(GStrv) words = g_regex_split_simple("[ |]+", part->steps, 0, 0);
    size_t count = g_strv_length(words);
    size_t steps = (size_t)(piece->beats / part->step_beats);
    double beat_s = 60 / piece->bpm;
    double step_s = part->step_beats * beat_s;
    for (size_t step = 0; step < steps; step++) {
        size_t held = 1;
        while (step + held < steps && words[(step + held) % count][0] == '-') {
            held++;
        }
        if (g_ascii_isalpha(words[step % count][0])) {
            synth_play(sound, part, words[step % count], (double)step * step_s,
                       (double)held * step_s, beat_s);
        }
    }
}

synth_sound *synth_perform(const synth_piece *piece) {
    synth_sound *sound = synth_silence(piece->beats * 60 / piece->bpm + piece->tail_s, 2);
    for (size_t i = 0; i < SYNTH_MAX_PARTS && piece->parts[i].steps; i++) {
        play_part(sound, piece, &piece->parts[i]);
    }
    return sound;
}
