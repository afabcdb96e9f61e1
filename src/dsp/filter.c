#include "dsp/filter_kernel.h"

#include <string.h>

#define BLOCK EAR_FILTER_BLOCK

/* (1 + turn)^2 - 1. Leaving the 1 out keeps the precision of a low corner. */
static void double_turn(float turn[2][2]) {
    float across = turn[0][1] * turn[1][0];
    float sum = 2 + (turn[0][0] + turn[1][1]);
    turn[0][0] = turn[0][0] * (2 + turn[0][0]) + across;
    turn[1][1] = turn[1][1] * (2 + turn[1][1]) + across;
    turn[0][1] *= sum;
    turn[1][0] *= sum;
}

void ear_filter_unroll(ear_filter_block *restrict block, const ear_filter_shape *restrict shape) {
    float(*turn)[2] = block->turn;
    float(*from)[BLOCK] = block->from_state;
    float(*to)[BLOCK] = block->to_state;
    memcpy(turn, shape->turn, sizeof block->turn);
    for (size_t k = 0; k < 2; k++) {
        from[k][0] = shape->from_state[k];
        to[k][BLOCK - 1] = shape->to_state[k];
    }
#pragma GCC unroll 4
    for (size_t known = 1; known < BLOCK; known *= 2) {
#pragma GCC unroll 4
        for (size_t i = 0; i < known; i++) {
            size_t j = BLOCK - 1 - i;
            for (size_t k = 0; k < 2; k++) {
                from[k][i + known] =
                    from[k][i] + (from[0][i] * turn[0][k] + from[1][i] * turn[1][k]);
                to[k][j - known] = to[k][j] + (turn[k][0] * to[0][j] + turn[k][1] * to[1][j]);
            }
        }
        double_turn(turn);
    }
    memset(block->response, 0, BLOCK * sizeof(float));
    block->response[BLOCK] = shape->direct;
    for (size_t i = 0; i < BLOCK - 1; i++) {
        block->response[BLOCK + 1 + i] =
            from[0][i] * shape->to_state[0] + from[1][i] * shape->to_state[1];
    }
}

static inline float dot(const float *a, const float *b) {
    float pairs[BLOCK / 2];
#pragma GCC unroll 1
    for (size_t i = 0; i < BLOCK / 2; i++) {
        pairs[i] = a[i] * b[i] + a[i + BLOCK / 2] * b[i + BLOCK / 2];
    }
    return (pairs[0] + pairs[2]) + (pairs[1] + pairs[3]);
}

static void run_blocks(const ear_filter_block *restrict block, float state[2], const float *in,
                       float *out, size_t frames) {
    float band = state[0];
    float low = state[1];
    for (size_t frame = 0; frame < frames; frame += BLOCK) {
        float x[BLOCK];
        memcpy(x, in + frame, sizeof x);
        /* Left as a loop, compilers vectorise this for any processor. */
#pragma GCC unroll 1
        for (size_t i = 0; i < BLOCK; i++) {
            float sum = ear_response_to(block, 0)[i] * x[0];
#pragma GCC unroll 8
            for (size_t j = 1; j < BLOCK; j++) {
                sum += ear_response_to(block, j)[i] * x[j];
            }
            out[frame + i] = sum + (block->from_state[0][i] * band + block->from_state[1][i] * low);
        }
        float old_band = band;
        band =
            band + dot(block->to_state[0], x) + block->turn[0][0] * band + block->turn[0][1] * low;
        low = low + dot(block->to_state[1], x) + block->turn[1][1] * low +
              block->turn[1][0] * old_band;
    }
    state[0] = band;
    state[1] = low;
}

static void run_blocks_with(ear_simd simd, const ear_filter_block *block, float state[2],
                            const float *in, float *out, size_t frames) {
#ifdef EAR_X86_KERNELS
    if (simd == EAR_SIMD_AVX512 && frames % EAR_AVX512_FRAMES == 0) {
        ear_filter_blocks_avx512(block, state, in, out, frames);
        return;
    }
    if (simd >= EAR_SIMD_AVX2) {
        ear_filter_blocks_avx2(block, state, in, out, frames);
        return;
    }
#else
    (void)simd;
#endif
    run_blocks(block, state, in, out, frames);
}

static float run_frame(const ear_filter_shape *shape, float state[2], float in) {
    float band = state[0];
    float low = state[1];
    for (size_t k = 0; k < 2; k++) {
        state[k] += shape->turn[k][0] * band + shape->turn[k][1] * low + shape->to_state[k] * in;
    }
    return shape->direct * in + (shape->from_state[0] * band + shape->from_state[1] * low);
}

void ear_filter_run_unrolled(ear_filter *filter, const ear_filter_block *block, ear_simd simd,
                             float *const in[2], float *const out[2], uint32_t frames) {
    size_t whole = frames - frames % BLOCK;
    for (size_t side = 0; side < 2 && in[side]; side++) {
        float *state = filter->states[side];
        run_blocks_with(simd, block, state, in[side], out[side], whole);
        for (size_t i = whole; i < frames; i++) {
            out[side][i] = run_frame(&filter->shape, state, in[side][i]);
        }
        for (size_t k = 0; k < 2; k++) {
            state[k] = isfinite(state[k]) ? ear_flush(state[k]) : 0;
        }
    }
}

void ear_filter_run(ear_filter *filter, ear_simd simd, float *const in[2], float *const out[2],
                    uint32_t frames) {
    ear_filter_block block;
    ear_filter_unroll(&block, &filter->shape);
    ear_filter_run_unrolled(filter, &block, simd, in, out, frames);
}

bool ear_filter_rings(const ear_filter *filter) {
    const float(*states)[2] = filter->states;
    return fabsf(states[0][0]) + fabsf(states[0][1]) + fabsf(states[1][0]) + fabsf(states[1][1]) >
           EAR_QUIET;
}

void ear_filter_clear(ear_filter *filter) {
    memset(filter->states, 0, sizeof filter->states);
}
