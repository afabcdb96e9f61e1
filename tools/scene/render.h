/* Turns a scene into a WAV file and a trace, with no device and no threads. */
#ifndef EAR_TOOLS_RENDER_H
#define EAR_TOOLS_RENDER_H

#include "scene/audio.h"
#include "scene/scene.h"

#define RENDER_MAX_BLOCK_FRAMES 65536

/* All zero is the default. */
typedef struct render_options {
    uint64_t seed;
    uint32_t block_frames; /* the most that one ear_pull asks for; 0 for the usual */
    double io_delay_s;
    ear_simd simd;
} render_options;

/* Writes both files and the scene's saves whole, or else none and an error. `trace_path` may be
 * NULL. Plays that are refused give warnings. One thread at a time may use `audio`. */
bool render_to_files(const audio_bank *audio, const scene *script, render_options options,
                     const char *wav_path, const char *trace_path, diagnostics *list);

#endif
