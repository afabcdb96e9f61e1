/* The diffuser is stages of delays and mixing with no feedback, so it turns a click into thousands
 * of echoes and cannot ring. The network behind it keeps them going. Its mixing turns slowly, which
 * smears resonances as moving delays would, but loses no energy and so leaves the decay exact.
 *
 * Each loop runs along a chunk of one or two lines, which compilers vectorise. */
#include "dsp/reverb.h"

#include "base/maths.h"
#include "dsp/wide.h"

#include <string.h>

#define CHUNK EAR_REVERB_CHUNK
_Static_assert(EAR_STEP_FRAMES % CHUNK == 0, "a step is a whole number of chunks");

typedef float chunk[CHUNK];

static size_t frames_to_seam(const ear_reverb_line *line, size_t most) {
    return (size_t)ear_min(line->frames - line->position, (int64_t)most);
}

static void advance(ear_reverb_line *line, size_t frames) {
    line->position += (uint32_t)frames;
    line->position = line->position < line->frames ? line->position : 0;
}

/* For a line of any length. */
static void pass_through(ear_reverb_line *line, float *restrict samples) {
    float gain = line->gain;
    for (size_t done = 0; done < CHUNK;) {
        size_t frames = frames_to_seam(line, CHUNK - done);
        float *restrict ring = line->ring + line->position;
        for (size_t i = 0; i < frames; i++) {
            float oldest = ring[i];
            ring[i] = samples[done + i];
            samples[done + i] = oldest * gain;
        }
        advance(line, frames);
        done += frames;
    }
}

static void read_line(const ear_reverb_line *line, float *samples) {
    size_t frames = frames_to_seam(line, CHUNK);
    memcpy(samples, line->ring + line->position, frames * sizeof *samples);
    memcpy(samples + frames, line->ring, (CHUNK - frames) * sizeof *samples);
}

static void write_line(ear_reverb_line *line, const float *restrict samples) {
    for (size_t done = 0; done < CHUNK;) {
        size_t frames = frames_to_seam(line, CHUNK - done);
        float *restrict ring = line->ring + line->position;
        for (size_t i = 0; i < frames; i++) {
            ring[i] = ear_flush(samples[done + i]);
        }
        advance(line, frames);
        done += frames;
    }
}

static void sum_and_difference(float *restrict a, float *restrict b) {
    for (size_t i = 0; i < CHUNK; i++) {
        float sum = a[i] + b[i];
        b[i] = a[i] - b[i];
        a[i] = sum;
    }
}

/* A Hadamard matrix: every line gets all the others. The lines' gains make up for its growth. */
static void mix_lines(chunk *lines, size_t count) {
    for (size_t apart = 1; apart < count; apart *= 2) {
        for (size_t i = 0; i < count; i++) {
            if (!(i & apart)) {
                sum_and_difference(lines[i], lines[i + apart]);
            }
        }
    }
}

static void diffuse(ear_reverb *reverb, size_t first) {
    for (size_t i = 0; i < EAR_DIFFUSER_LINES; i++) {
        memcpy(reverb->diffused[i], reverb->input.sides[i % 2] + first, sizeof(chunk));
    }
    for (size_t stage = 0; stage < EAR_DIFFUSER_STAGES; stage++) {
        for (size_t i = 0; i < EAR_DIFFUSER_LINES; i++) {
            pass_through(&reverb->diffuser[stage][i], reverb->diffused[i]);
        }
        mix_lines(reverb->diffused, EAR_DIFFUSER_LINES);
    }
}

/* Several lines go together, so that none waits for its own last result. */
static void damp_four(ear_reverb *reverb, size_t first) {
    float gains[4];
    float poles[4];
    float dulled[4];
    for (size_t k = 0; k < 4; k++) {
        gains[k] = reverb->lines[first + k].gain;
        poles[k] = reverb->poles[first + k];
        dulled[k] = reverb->dulled[first + k];
    }
    for (size_t i = 0; i < CHUNK; i++) {
        for (size_t k = 0; k < 4; k++) {
            /* The offset keeps it clear of denormals, and is too small to be written to a line. */
            dulled[k] = (reverb->mixed[first + k][i] * gains[k] + 1e-25F) + dulled[k] * poles[k];
            reverb->mixed[first + k][i] = dulled[k];
        }
    }
    memcpy(reverb->dulled + first, dulled, sizeof dulled);
}

static void rotate(ear_reverb_rotor *rotor, float *restrict a, float *restrict b) {
    rotor->turns += rotor->turns_per_chunk;
    float next_cosine = (float)ear_cos_turns(rotor->turns);
    float next_sine = (float)ear_sin_turns(rotor->turns);
    ear_slope cosines = ear_slope_between(rotor->cosine, next_cosine, CHUNK);
    ear_slope sines = ear_slope_between(rotor->sine, next_sine, CHUNK);
    for (int i = 0; i < CHUNK; i++) {
        float cosine = cosines.start + cosines.slope * (float)i;
        float sine = sines.start + sines.slope * (float)i;
        float turned = a[i] * cosine - b[i] * sine;
        b[i] = a[i] * sine + b[i] * cosine;
        a[i] = turned;
    }
    rotor->cosine = next_cosine;
    rotor->sine = next_sine;
}

static void circulate(ear_reverb *reverb, ear_simd simd) {
    chunk *mixed = reverb->mixed;
    for (size_t i = 0; i < EAR_REVERB_LINES; i++) {
        read_line(&reverb->lines[i], mixed[i]);
    }
    for (size_t i = 0; i < EAR_REVERB_LINES; i += 4) {
        damp_four(reverb, i);
    }
    for (size_t i = 0; i < EAR_REVERB_ROTORS; i++) {
        rotate(&reverb->rotors[i], mixed[4 * i], mixed[4 * i + 1]);
    }
    mix_lines(mixed, EAR_REVERB_LINES);
    for (size_t i = 0; i < EAR_REVERB_LINES; i++) {
        ear_slope share = {i < EAR_DIFFUSER_LINES ? 0.70710678F : -0.70710678F, 0};
        ear_add_scaled(simd, mixed[i], reverb->diffused[i % EAR_DIFFUSER_LINES], share, CHUNK);
        write_line(&reverb->lines[i], mixed[i]);
    }
}

static float peak_of(const ear_stereo_step *step) {
    return ear_step_peak(step->sides[0]) + ear_step_peak(step->sides[1]);
}

static bool process(ear_reverb *reverb, ear_simd simd, ear_stereo_step *step) {
    static const size_t output_lines[2] = {5, 10};

    ear_filter_run(&reverb->low_cut, simd, (float *[]){step->sides[0], step->sides[1]},
                   (float *[]){reverb->input.sides[0], reverb->input.sides[1]}, EAR_STEP_FRAMES);
    float peak = peak_of(&reverb->input);
    for (size_t first = 0; first < EAR_STEP_FRAMES; first += CHUNK) {
        diffuse(reverb, first);
        circulate(reverb, simd);
        for (size_t side = 0; side < 2; side++) {
            const float *own = reverb->mixed[output_lines[side]];
            const float *across = reverb->mixed[output_lines[1 - side]];
            float *out = step->sides[side] + first;
            for (size_t i = 0; i < CHUNK; i++) {
                float wet = own[i] * reverb->wet_own + across[i] * reverb->wet_across;
                out[i] = out[i] * reverb->dry + ear_flush(wet);
            }
        }
    }
    reverb->tail_frames = peak + peak_of(step) > EAR_QUIET
                              ? reverb->longest_path_frames
                              : ear_max(reverb->tail_frames - EAR_STEP_FRAMES, 0);
    return reverb->tail_frames > 0;
}

EAR_WIDE static bool process_wide(ear_reverb *reverb, ear_simd simd, ear_stereo_step *step) {
    return process(reverb, simd, step);
}

bool ear_reverb_process(ear_reverb *reverb, ear_simd simd, ear_stereo_step *step) {
    return (ear_is_wide(simd) ? process_wide : process)(reverb, simd, step);
}
