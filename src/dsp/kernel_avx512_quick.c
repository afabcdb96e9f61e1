/* The quick filter with a frame in each lane. Each lane works out its own row, a pair of taps at a
 * time, from lines that fit in registers. So no row is fetched, and no sum crosses a register. */
#include "dsp/kernel_avx512.h"

#ifdef EAR_X86_KERNELS

/* The bits of a fraction, from the top: which half, which line, and the place along it. */
#define LINE_SHIFT (EAR_FRACTION_BITS - EAR_QUICK_PHASE_BITS + EAR_QUICK_PLACE_BITS)
#define PHASE_MASK (-(1 << (EAR_FRACTION_BITS - EAR_QUICK_PHASE_BITS)))

#define PAIR(low, high) ((high)*65536 + (low))

/* How far each lane lies from the first. */
typedef struct lane_offsets {
    __m512i fractions;
    __m512i pairs; /* the whole frames, and those plus one */
} lane_offsets;

/* What each lane reads. One in the second half of the rows reads its window backwards instead. */
typedef struct reading {
    __m512i pairs; /* of samples, from a register or, past 32, from the one that mirrors it */
    __m512i lines;
    __m512i places; /* as 15-bit fractions, in both halves */
    __mmask32 needed;
} reading;

KERNEL_PART lane_offsets find_offsets(uint64_t step) {
    __m512i low = _mm512_mullo_epi32(lane_numbers(), _mm512_set1_epi32((uint16_t)step));
    __m512i high = _mm512_mullo_epi32(lane_numbers(), _mm512_set1_epi32((int32_t)(step >> 16)));
    __m512i whole = _mm512_srli_epi32(_mm512_add_epi32(high, _mm512_srli_epi32(low, 16)), 16);
    __m512i twice = _mm512_or_si512(whole, _mm512_slli_epi32(whole, 16));
    return (lane_offsets){_mm512_add_epi32(_mm512_slli_epi32(high, 16), low),
                          _mm512_add_epi32(twice, _mm512_set1_epi32(PAIR(0, 1)))};
}

KERNEL_PART reading plan_reading(lane_offsets offsets, uint32_t fraction, uint64_t step) {
    __m512i fractions = _mm512_add_epi32(offsets.fractions, _mm512_set1_epi32((int32_t)fraction));
    __m512i backwards = _mm512_srai_epi32(fractions, 31);
    __m512i phases =
        _mm512_and_si512(_mm512_xor_si512(fractions, backwards), _mm512_set1_epi32(PHASE_MASK));
    __m512i high_halves = _mm512_set4_epi32(0x0F0E0F0E, 0x0B0A0B0A, 0x07060706, 0x03020302);
    __m512i places =
        _mm512_slli_epi16(_mm512_shuffle_epi8(phases, high_halves), EAR_FRACTION_BITS - LINE_SHIFT);
    __mmask16 carries = _mm512_cmplt_epu32_mask(fractions, offsets.fractions);
    __m512i pairs =
        _mm512_mask_add_epi32(offsets.pairs, carries, offsets.pairs, _mm512_set1_epi32(PAIR(1, 1)));
    __m512i turn = _mm512_and_si512(backwards, _mm512_set1_epi32(PAIR(32 + 1, 32 - 1)));
    uint32_t last_whole = (uint32_t)((fraction + step * (LANES - 1)) >> EAR_FRACTION_BITS);
    return (reading){_mm512_add_epi32(pairs, turn), _mm512_srli_epi32(phases, LINE_SHIFT),
                     _mm512_srli_epi16(places, 1), (4U << last_whole) - 1};
}

KERNEL_PART __m512i look_up(const int16_t table[EAR_QUICK_LINES][2], __m512i lines) {
    return _mm512_permutex2var_epi32(_mm512_load_si512(table), lines,
                                     _mm512_load_si512(table + LANES));
}

KERNEL_PART __m512i weights_of(const ear_quick_lines *lines, const reading *read, size_t pair) {
    __m512i starts = look_up(lines->starts[pair], read->lines);
    if (ear_quick_pair_is_level(pair)) {
        return starts;
    }
    __m512i rises = look_up(lines->rises[pair], read->lines);
    return _mm512_add_epi16(starts, _mm512_mulhrs_epi16(rises, read->places));
}

KERNEL_PART __m512 read_frames(const ear_quick_lines *lines, const reading *read,
                               const int16_t *window) {
    __m512i sums[2] = {_mm512_setzero_si512(), _mm512_setzero_si512()};
#pragma GCC unroll 4
    for (size_t pair = 0; pair < EAR_QUICK_PAIRS / 2; pair++) {
        size_t mirror = EAR_QUICK_PAIRS - 1 - pair;
        __m512i early = _mm512_maskz_loadu_epi16(read->needed, window + 2 * pair);
        __m512i late = _mm512_maskz_loadu_epi16(read->needed, window + 2 * mirror);
        sums[0] = _mm512_dpwssd_epi32(sums[0], _mm512_permutex2var_epi16(early, read->pairs, late),
                                      weights_of(lines, read, pair));
        sums[1] = _mm512_dpwssd_epi32(sums[1], _mm512_permutex2var_epi16(late, read->pairs, early),
                                      weights_of(lines, read, mirror));
    }
    return _mm512_cvtepi32_ps(_mm512_add_epi32(sums[0], sums[1]));
}

KERNEL_PART void mix_planes(const ear_mix_job *job, bool stereo, uint32_t to) {
    const ear_quick_lines *lines = job->filter.lines;
    lane_offsets offsets = find_offsets(job->step);
    uint64_t position = job->position;
    gain_work work = gain_work_of(&job->gain);
    __m512 numbers = _mm512_cvtepi32_ps(lane_numbers());
    reading next = plan_reading(offsets, (uint32_t)position, job->step);
    for (size_t frame = 0; frame < to; frame += LANES) {
        /* Planning a round ahead keeps it out of the longest chain of operations. */
        reading read = next;
        next = plan_reading(offsets, (uint32_t)(position + job->step * LANES), job->step);
        __m512 left = read_frames(lines, &read, ear_window_at(job->planes[0], position));
        __m512 right =
            stereo ? read_frames(lines, &read, ear_window_at(job->planes[1], position)) : left;
        add_to_sides(job, work, frame, left, right, &numbers);
        ear_prefetch(job, job->planes[0], position, to);
        if (stereo) {
            ear_prefetch(job, job->planes[1], position, to);
        }
        position += job->step * LANES;
    }
}

EAR_TARGET(EAR_AVX512_TARGET) void ear_mix_avx512_quick(const ear_mix_job *job, uint32_t to) {
    /* Vector stores may alias anything, so only a copy of the job can stay in registers. */
    const ear_mix_job own = *job;
    if (own.planes[1]) {
        mix_planes(&own, true, to);
    } else {
        mix_planes(&own, false, to);
    }
}

#endif
