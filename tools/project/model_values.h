/* The values that the parts of a model are made of. */
#ifndef EAR_TOOLS_MODEL_VALUES_H
#define EAR_TOOLS_MODEL_VALUES_H

#include "bank/layout.h"
#include "common/diagnostics.h"

/* A fixed value has low == high. One that is not given has both 0. */
typedef struct model_range {
    bool given;
    text_place place;
    double low;
    double high;
} model_range;

/* The sum of its parts, none of which is negative. Only a tempo can resolve beats and bars. */
typedef struct model_time {
    double seconds;
    double beats;
    double bars;
    bool is_musical; /* it is written in beats or bars, even if it is 0 */
} model_time;

/* As model_range, but if an end is musical, `low` may turn out to be the higher. */
typedef struct model_time_range {
    bool given;
    text_place place;
    model_time low;
    model_time high;
} model_time_range;

static inline bool model_time_is_zero(model_time time) {
    return time.seconds == 0 && time.beats == 0 && time.bars == 0;
}

typedef enum model_choice {
    MODEL_UNSAID,
    MODEL_NO,
    MODEL_YES
} model_choice;

/* `encode: pcm`, `encode: vorbis` or `encode: {vorbis: QUALITY}`. */
typedef struct model_encoding {
    model_choice vorbis;
    double quality; /* 0 to 10, as in oggenc */
} model_encoding;

#endif
