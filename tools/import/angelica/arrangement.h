/* What an effect plays and when, within the language's limits on depth and nodes. */
#ifndef EAR_TOOLS_ANGELICA_ARRANGEMENT_H
#define EAR_TOOLS_ANGELICA_ARRANGEMENT_H

#include "import/angelica/gfx.h"

/* A sound, or else a nested arrangement, which is never empty. */
typedef struct layer {
    const gfx_sound *sound;
    const struct arrangement *nested;
    const gfx_effect *owner; /* of the element */
    double delay_ms;
} layer;

typedef struct arrangement {
    const gfx_effect *effect;
    double speed;    /* of the effects around it; 1 if that makes no difference */
    GArray *layers;  /* layer */
    uint32_t nodes;  /* no fewer than its event has, counting `event:` */
    uint32_t levels; /* of nested arrangements */
    bool has_delays;
    bool is_cut; /* at a cycle or a limit, so that it holds only where it was made */
} arrangement;

/* It owns the arrangements. */
typedef struct arranger arranger;

arranger *arranger_new(problem_list *problems);
void arranger_free(arranger *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arranger, arranger_free)

/* The effect as one stage of one skill plays it. NULL, with a problem, once the project is full. */
const arrangement *arrange(arranger *maker, const gfx_effect *effect);

#endif
