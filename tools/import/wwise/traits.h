/* What a node does to all that is below it: its levels, curves and timing. Wwise spreads these over
 * a hierarchy, and they are gathered onto as few nodes as will mean the same. */
#ifndef EAR_TOOLS_WWISE_TRAITS_H
#define EAR_TOOLS_WWISE_TRAITS_H

#include "import/wwise/conversion.h"

#define FOREVER UINT32_MAX
#define DISTANCE_PARAMETER "distance"

typedef enum tone_kind {
    TONE_VOLUME, /* in decibels */
    TONE_PITCH,  /* in semitones */
    TONE_LOWPASS,
    TONE_HIGHPASS, /* both in Wwise's units: from 0, which is open, to 100 */
    TONE_PAN,
    TONE_COUNT
} tone_kind;

typedef struct curve_point {
    double x;
    double y;
} curve_point;

typedef struct tone_curve {
    const char *parameter;
    tone_kind tone;
    GArray *points; /* curve_point, in order of x; never empty */
} tone_curve;

/* All zero for none. */
typedef struct node_traits {
    span amounts[TONE_COUNT];
    GPtrArray *curves; /* tone_curve, or NULL. It is shared, and so never changed */
    span delay_s;
    span fade_in_s;
    uint32_t plays; /* 0 for once */
    double length_s;
    double bars; /* the same length, if that is a whole number of them */
    double pickup_s;
    const char *timeline;
    struct tree_node *needs; /* or NULL */
} node_traits;

node_traits traits_of_curve(conversion *job, const tone_curve *curve);
bool traits_are_none(const node_traits *traits);

/* Adds `inner` to `outer`, unless one node could not say both. */
bool traits_merge(conversion *job, node_traits *outer, const node_traits *inner);

/* Sets their keys in a node's map, but for `needs`. Returns how many points its curves have. */
size_t traits_describe(const node_traits *traits, json_t *map);

/* New references. `offset` is added to each point. */
json_t *tone_value(tone_kind tone, double amount);
json_t *curve_value(const tone_curve *curve, double offset);

#endif
