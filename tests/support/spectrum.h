/* Frequency, level and distortion of a steady tone. Give these a few dozen cycles at least, cut
 * clear of any start or end with sound_part. */
#ifndef EAR_TESTS_SPECTRUM_H
#define EAR_TESTS_SPECTRUM_H

#include "support/sound.h"

typedef struct spectrum_tone {
    double hz;
    double level_db;    /* of its peak, against full scale: sound_tone gives -6.02 */
    double phase_turns; /* at the first frame, from -0.5 to 0.5: sound_tone gives 0 */
    double thdn_db;     /* everything else in the channel, against the tone */
} spectrum_tone;

/* The sine that best fits one channel, at a frequency that is known exactly. */
spectrum_tone spectrum_at(sound audio, uint32_t channel, double hz);

/* The same, at the frequency of the channel's strongest tone. */
spectrum_tone spectrum_strongest(sound audio, uint32_t channel);

/* An amplitude ratio in decibels, and -300 at the least. */
double spectrum_db(double ratio);

/* These print the value when they fail, and fail on NaN. */
void expect_between_at(double got, double low, double high, const char *what, const char *file,
                       int line);
#define assert_between(got, low, high) expect_between_at(got, low, high, #got, __FILE__, __LINE__)
#define assert_at_most(got, high) assert_between(got, -G_MAXDOUBLE, high)

#endif
