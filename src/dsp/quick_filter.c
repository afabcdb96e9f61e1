#include "dsp/quick_filter.h"

#include <math.h>

enum {
    ROWS = 1 << EAR_QUICK_PHASE_BITS,
    PLACES = 1 << EAR_QUICK_PLACE_BITS,
};

/* The line that strays least from a gentle curve meets it this far on either side of the middle,
 * as a part of its length: 1 over the root of 12. */
#define CROSSING 0.28867513459481288

static const ear_sinc_shape shape = {.taps = EAR_TAP_GROUP, .cutoff = 0.44, .beta = 8.4};

static void fit_line(ear_quick_lines *lines, size_t line, int32_t row_sum) {
    double early[EAR_TAP_GROUP];
    double late[EAR_TAP_GROUP];
    ear_sinc_weights(&shape, ((double)line + 0.5 - CROSSING) * PLACES / ROWS, early);
    ear_sinc_weights(&shape, ((double)line + 0.5 + CROSSING) * PLACES / ROWS, late);
    for (size_t tap = 0; tap < EAR_TAP_GROUP; tap++) {
        bool is_level = ear_quick_pair_is_level(tap / 2);
        double rise = is_level ? 0 : round((late[tap] - early[tap]) * row_sum / (2 * CROSSING));
        double middle = (early[tap] + late[tap]) / 2 * row_sum;
        lines->rises[tap / 2][line][tap % 2] = (int16_t)rise;
        lines->starts[tap / 2][line][tap % 2] =
            (int16_t)round(middle - rise * (PLACES - 1) / (2 * PLACES));
    }
}

static void draw_rows(const ear_quick_lines *lines, int16_t *rows) {
    for (size_t row = 0; row < ROWS / 2; row++) {
        for (size_t tap = 0; tap < EAR_TAP_GROUP; tap++) {
            int32_t start = lines->starts[tap / 2][row / PLACES][tap % 2];
            int32_t risen = lines->rises[tap / 2][row / PLACES][tap % 2] * (int32_t)(row % PLACES);
            int16_t weight = (int16_t)(start + ((risen + PLACES / 2) >> EAR_QUICK_PLACE_BITS));
            rows[row * EAR_TAP_GROUP + tap] = weight;
            rows[(ROWS - row) * EAR_TAP_GROUP - 1 - tap] = weight;
        }
    }
}

void ear_quick_filter_build(ear_sinc_filter *filter, ear_arena *arena) {
    ear_quick_lines *lines = EAR_NEW_ALIGNED(arena, ear_quick_lines, 1);
    int16_t *rows = EAR_NEW_ALIGNED(arena, int16_t, (size_t)ROWS * EAR_TAP_GROUP);
    if (arena->failed) {
        return;
    }
    double scratch[EAR_TAP_GROUP];
    int32_t row_sum = ear_sinc_row_sum(&shape, scratch);
    for (size_t line = 0; line < EAR_QUICK_LINES; line++) {
        fit_line(lines, line, row_sum);
    }
    draw_rows(lines, rows);
    *filter = (ear_sinc_filter){.rows = rows,
                                .lines = lines,
                                .taps = EAR_TAP_GROUP,
                                .phases = ROWS,
                                .scale = 1.0F / (float)row_sum};
}
