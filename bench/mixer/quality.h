/* How cleanly a whole engine plays one tone from a 16-bit file at 44.1 kHz. */
#ifndef EAR_BENCH_QUALITY_H
#define EAR_BENCH_QUALITY_H

#include "contender.h"

typedef struct quality {
    double thd_n_db;        /* the worst, for tones of 1 to 15 kHz at pitches of 0.5 to 1.25 */
    double treble_thd_n_db; /* the same for a tone of 18 kHz */
    double alias_2_db;      /* what is left of a 15 kHz tone at a pitch of 2 */
    double alias_4_db;
} quality;

quality measure_quality(const contender *engine);

#endif
