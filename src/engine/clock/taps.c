/* An offset from a player's taps. They are phases on a circle, so that those either side of half a
 * period are neighbours. */
#include "base/clock.h"

#include <earshot/clock.h>
#include <math.h>

/* A tap counts if it is within REACH standard deviations of the centre. */
#define REACH 3.0
#define LEAST_REACH_S 0.002
#define MOST_REACH_PERIODS 0.25
#define DEVIATIONS_PER_MEDIAN 1.4826 /* of the distance from the centre, in a normal spread */

/* Random taps within the widest reach spread by 0.14 of a period, and half of them lie there. */
#define RELIABLE_SPREAD_PERIODS 0.1
#define RELIABLE_SHARE 0.66
#define RELIABLE_UNCERTAINTY_S 0.015

enum {
    RELIABLE_TAPS = 8,
    ROUNDS = 4,
    HALVINGS = 16,
};

typedef struct tapping {
    const double *taps_s;
    size_t count;
    double period_s;
} tapping;

static double from_centre(const tapping *all, size_t tap, double centre_s) {
    return remainder(all->taps_s[tap] - centre_s, all->period_s);
}

/* The tap with the most others close to it. */
static double densest(const tapping *all) {
    double best_s = 0;
    double best_density = 0;
    for (size_t i = 0; i < all->count; i++) {
        double density = 0;
        for (size_t j = 0; j < all->count; j++) {
            density += fmax(all->period_s / 8 - fabs(from_centre(all, j, all->taps_s[i])), 0);
        }
        if (density > best_density) {
            best_density = density;
            best_s = all->taps_s[i];
        }
    }
    return best_s;
}

/* Then they come from a loop of one beat, and those of different beats look alike. */
static bool is_within_a_period(const tapping *all) {
    double low_s = all->taps_s[0];
    double high_s = low_s;
    for (size_t i = 1; i < all->count; i++) {
        low_s = fmin(low_s, all->taps_s[i]);
        high_s = fmax(high_s, all->taps_s[i]);
    }
    return high_s - low_s <= all->period_s;
}

/* A key that bounces, or a second finger, comes soon after the tap that was meant. Only the one
 * before it counts, because song time comes round again in a loop. */
static size_t drop_doubles(const tapping *all, double *kept_s) {
    bool can_tell = !is_within_a_period(all);
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        double after_s = i > 0 ? all->taps_s[i] - all->taps_s[i - 1] : -1;
        if (!can_tell || after_s < 0 || after_s >= all->period_s / 4) {
            kept_s[count++] = all->taps_s[i];
        }
    }
    return count;
}

static double median_distance(const tapping *all, double centre_s) {
    double low_s = 0;
    double high_s = all->period_s / 2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle_s = (low_s + high_s) / 2;
        size_t within = 0;
        for (size_t tap = 0; tap < all->count; tap++) {
            within += fabs(from_centre(all, tap, centre_s)) <= middle_s;
        }
        *(2 * within > all->count ? &high_s : &low_s) = middle_s;
    }
    return high_s;
}

/* The mean and the spread of the taps near a centre. */
static ear_tap_estimate refine(const tapping *all, double centre_s) {
    double reach_s =
        fmax(REACH * DEVIATIONS_PER_MEDIAN * median_distance(all, centre_s), LEAST_REACH_S);
    reach_s = fmin(reach_s, MOST_REACH_PERIODS * all->period_s);
    double sum_s = 0;
    double squares = 0;
    uint32_t used = 0;
    for (size_t tap = 0; tap < all->count; tap++) {
        double error_s = from_centre(all, tap, centre_s);
        if (fabs(error_s) <= reach_s) {
            sum_s += error_s;
            squares += error_s * error_s;
            used++;
        }
    }
    double mean_s = sum_s / fmax(used, 1);
    return (ear_tap_estimate){.offset_s = remainder(centre_s + mean_s, all->period_s),
                              .spread_s =
                                  sqrt(fmax(squares - sum_s * mean_s, 0) / fmax(used - 1.0, 1)),
                              .taps_used = used};
}

/* Close to Student's t for 95%, with a little more for the tails that were cut off. */
static double uncertainty_of(const ear_tap_estimate *estimate, double period_s) {
    double used = estimate->taps_used;
    return used < 3 ? period_s / 2 : (2.1 + 5 / (used - 1)) * estimate->spread_s / sqrt(used);
}

ear_result ear_estimate_offset(const double *taps_s, size_t count, double period_s,
                               ear_tap_estimate *estimate) {
    bool is_valid = taps_s && estimate && count > 0 && count <= EAR_MAX_TAPS && period_s > 0 &&
                    period_s <= EAR_MAX_TIME_S;
    for (size_t i = 0; is_valid && i < count; i++) {
        is_valid = isfinite(2 * taps_s[i]); /* and so is the difference of any two */
    }
    if (!is_valid) {
        return EAR_ERROR_ARGUMENT;
    }
    double kept_s[EAR_MAX_TAPS];
    tapping kept = {kept_s, drop_doubles(&(tapping){taps_s, count, period_s}, kept_s), period_s};
    *estimate = (ear_tap_estimate){.offset_s = densest(&kept)};
    for (int i = 0; i < ROUNDS; i++) {
        *estimate = refine(&kept, estimate->offset_s);
    }
    estimate->uncertainty_s = uncertainty_of(estimate, period_s);
    estimate->is_reliable = estimate->taps_used >= RELIABLE_TAPS &&
                            estimate->taps_used >= RELIABLE_SHARE * (double)kept.count &&
                            estimate->spread_s <= RELIABLE_SPREAD_PERIODS * period_s &&
                            estimate->uncertainty_s <= RELIABLE_UNCERTAINTY_S;
    return EAR_OK;
}
