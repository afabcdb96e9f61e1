/* Sounds made from arithmetic, for `earshot init` and the examples. Equal arguments give equal
 * samples. Any thread. Each sound is one allocation, which the caller frees with g_free. */
#ifndef EAR_TOOLS_SYNTH_H
#define EAR_TOOLS_SYNTH_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct synth_sound {
    size_t frames; /* at 48 kHz */
    uint32_t channels;
    float samples[]; /* interleaved */
} synth_sound;

/* The names that synth_footstep knows, each NULL past the last. */
const char *synth_surface_name(size_t index);
const char *synth_shoe_name(size_t index);
const char *synth_weather_name(size_t index);

/* Heel and toe, in mono. Each take differs a little. */
synth_sound *synth_footstep(const char *surface_name, const char *shoe_name,
                            const char *weather_name, uint32_t take);

/* A button's two quick notes. */
synth_sound *synth_click(void);

/* These two loop without a seam. The tune is long enough to stream. */
synth_sound *synth_tune(void);
synth_sound *synth_wind(void);

/* Two layers of four bars, in the tune's time: 3/4 at 100 bpm. They loop likewise. */
synth_sound *synth_chase(void);
synth_sound *synth_chase_drums(void);

/* A call of a few notes, in mono. Each take is another bird. */
synth_sound *synth_bird(uint32_t take);

/* A four-cylinder engine, in mono. It loops without a seam if `rpm` is a multiple of 60. */
synth_sound *synth_engine(double rpm);

/* The parts of a clockwork gun, in mono. */
synth_sound *synth_gun_wind_up(void);
synth_sound *synth_gun_shot(uint32_t take);
synth_sound *synth_gun_tail(void);

/* Writes 16-bit PCM to an empty file. False if that fails. */
bool synth_write_wav(const synth_sound *sound, FILE *to);

#endif
