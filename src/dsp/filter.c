#include "dsp/filter_kernel.h"

#include "base/maths.h"

#include <string.h>

#define PLAIN_LANES 4

static inline void run_frame(ear_filter_group *restrict group, float samples[PLAIN_LANES]) {
    /* Left as a loop, compilers vectorise this for any processor. */
#pragma GCC unroll 1
    for (size_t lane = 0; lane < PLAIN_LANES; lane++) {
        float in = samples[lane];
        float band = group->band[lane];
        float low = group->low[lane];
        samples[lane] = group->direct[lane] * in +
                        (group->from_band[lane] * band + group->from_low[lane] * low);
        group->band[lane] = (band - group->damping[lane] * band) + group->across[lane] * (in - low);
        group->low[lane] = (low + group->across[lane] * band) + group->pull[lane] * (in - low);
    }
}

static void run_plain(ear_filter_group *group, size_t frames) {
    for (size_t first = 0; first < frames; first += EAR_FILTER_RUN_FRAMES) {
        size_t count = (size_t)ear_min((int64_t)(frames - first), EAR_FILTER_RUN_FRAMES);
        float run[EAR_FILTER_RUN_FRAMES][PLAIN_LANES];
        for (size_t i = 0; i < count; i++) {
            for (size_t lane = 0; lane < PLAIN_LANES; lane++) {
                run[i][lane] = group->in[lane][first + i];
            }
        }
        for (size_t i = 0; i < count; i++) {
            run_frame(group, run[i]);
        }
        for (size_t lane = 0; lane < PLAIN_LANES; lane++) {
            for (size_t i = 0; i < count; i++) {
                group->out[lane][first + i] = run[i][lane];
            }
            group->band[lane] = ear_flush(group->band[lane]);
            group->low[lane] = ear_flush(group->low[lane]);
        }
    }
}

typedef struct kernel {
    size_t lanes;
    void (*run)(ear_filter_group *group, size_t frames);
} kernel;

static kernel choose_kernel(ear_simd simd, size_t lanes, uint32_t frames) {
    bool has_whole_runs = frames % EAR_FILTER_RUN_FRAMES == 0;
#ifdef EAR_X86_KERNELS
    if (has_whole_runs && simd == EAR_SIMD_AVX512 && lanes > 8) {
        return (kernel){16, ear_filter_group_avx512};
    }
    if (has_whole_runs && simd >= EAR_SIMD_AVX2) {
        return (kernel){8, ear_filter_group_avx2};
    }
#elif defined(EAR_NEON_KERNELS)
    if (has_whole_runs && simd == EAR_SIMD_NEON) {
        return lanes > 4 ? (kernel){8, ear_filter_group_neon_twice}
                         : (kernel){4, ear_filter_group_neon};
    }
#else
    (void)simd;
    (void)lanes;
    (void)has_whole_runs;
#endif
    return (kernel){PLAIN_LANES, run_plain};
}

static void put_lane(ear_filter_group *group, size_t place, const ear_filter_lane *lane) {
    group->direct[place] = lane->shape->direct;
    group->from_band[place] = lane->shape->from_band;
    group->from_low[place] = lane->shape->from_low;
    group->damping[place] = lane->shape->damping;
    group->across[place] = lane->shape->across;
    group->pull[place] = lane->shape->pull;
    group->band[place] = lane->state->band;
    group->low[place] = lane->state->low;
    group->in[place] = lane->in;
    group->out[place] = lane->out;
}

void ear_filter_run_lanes(ear_simd simd, const ear_filter_lane *lanes, size_t count,
                          uint32_t frames) {
    for (size_t first = 0; first < count;) {
        kernel chosen = choose_kernel(simd, count - first, frames);
        ear_filter_group group;
        /* A lane that is left over does the last one's work again. */
        for (size_t place = 0; place < chosen.lanes; place++) {
            put_lane(&group, place, &lanes[first + place < count ? first + place : count - 1]);
        }
        chosen.run(&group, frames);
        for (size_t place = 0; place < chosen.lanes && first < count; place++, first++) {
            ear_filter_state state = {group.band[place], group.low[place]};
            bool is_finite = isfinite(state.band) && isfinite(state.low);
            *lanes[first].state = is_finite ? state : (ear_filter_state){0};
        }
    }
}

void ear_filter_run(ear_filter *filter, ear_simd simd, float *const in[2], float *const out[2],
                    uint32_t frames) {
    ear_filter_lane lanes[2] = {{&filter->shape, &filter->states[0], in[0], out[0]},
                                {&filter->shape, &filter->states[1], in[1], out[1]}};
    ear_filter_run_lanes(simd, lanes, in[1] ? 2 : 1, frames);
}

bool ear_filter_rings(const ear_filter *filter) {
    const ear_filter_state *states = filter->states;
    return fabsf(states[0].band) + fabsf(states[0].low) + fabsf(states[1].band) +
               fabsf(states[1].low) >
           EAR_QUIET;
}

void ear_filter_clear(ear_filter *filter) {
    memset(filter->states, 0, sizeof filter->states);
}
