#include "import/angelica/arrangement.h"

#include <math.h>

/* Effects nested deeper than this are spliced in, with their delays added up. */
#define MAX_LEVELS 12
#define MAX_NESTING 1000
#define MAX_STAGE_NODES 2000
#define MAX_STAGE_VISITS 20000

/* Past half of either, stages get a small allowance, so that a few wild ones cannot fill it. */
#define MAX_PROJECT_NODES 300000
#define MAX_PROJECT_PLAYED_NODES 8000000
#define SMALL_STAGE_NODES 16

struct arranger {
    problem_list *problems;
    GHashTable *whole; /* the set of those that are not cut, by effect and speed */
    GHashTable *cut;   /* those that are, for stages, by effect */
    GHashTable *open;  /* the set of effects that are being arranged */
    bool met_limit;
    int64_t nodes_left;
    int64_t visits_left;
    size_t written_nodes;
    size_t played_nodes;
};

static void free_arrangement(void *item) {
    g_array_unref(((arrangement *)item)->layers);
    g_free(item);
}

static guint hash_arrangement(const void *item) {
    const arrangement *plan = item;
    return g_direct_hash(plan->effect) ^ (guint)(plan->speed * 1000);
}

static gboolean is_same_arrangement(const void *left, const void *right) {
    const arrangement *a = left;
    const arrangement *b = right;
    return a->effect == b->effect && a->speed == b->speed;
}

arranger *arranger_new(problem_list *problems) {
    arranger *maker = g_new(arranger, 1);
    *maker = (arranger){
        .problems = problems,
        .whole =
            g_hash_table_new_full(hash_arrangement, is_same_arrangement, free_arrangement, NULL),
        .cut = g_hash_table_new_full(NULL, NULL, NULL, free_arrangement),
        .open = g_hash_table_new(NULL, NULL),
    };
    return maker;
}

void arranger_free(arranger *maker) {
    g_hash_table_unref(maker->open);
    g_hash_table_unref(maker->cut);
    g_hash_table_unref(maker->whole);
    g_free(maker);
}

static const arrangement *find_whole(const arranger *maker, const gfx_effect *effect,
                                     double speed) {
    arrangement key = {.effect = effect, .speed = 1};
    const arrangement *plain = g_hash_table_lookup(maker->whole, &key);
    key.speed = speed;
    return plain && !plain->has_delays ? plain : g_hash_table_lookup(maker->whole, &key);
}

static void cut_at_limit(arranger *maker, arrangement *plan) {
    maker->met_limit = plan->is_cut = true;
}

static uint32_t nodes_of(layer item) {
    return 1 + (item.sound ? item.sound->paths->len : item.nested->nodes);
}

static void add_layer(arrangement *plan, layer item) {
    g_array_append_val(plan->layers, item);
    plan->nodes += nodes_of(item);
    plan->has_delays |= item.delay_ms > 0 || (item.nested && item.nested->has_delays);
    plan->levels = MAX(plan->levels, item.nested ? item.nested->levels + 1 : 0);
}

static void add_nested(arrangement *plan, const arrangement *inner, double delay_ms) {
    if (!inner->is_cut && inner->levels < MAX_LEVELS && inner->layers->len > 0) {
        add_layer(plan, (layer){NULL, inner, plan->effect, delay_ms});
        return;
    }
    for (guint i = 0; i < inner->layers->len; i++) {
        layer item = g_array_index(inner->layers, layer, i);
        item.delay_ms += delay_ms;
        add_layer(plan, item);
    }
    plan->is_cut |= inner->is_cut;
}

static const arrangement *build(arranger *maker, const gfx_effect *effect, double speed);

static void add_child(arranger *maker, arrangement *plan, const gfx_child *child, double speed) {
    if (g_hash_table_contains(maker->open, child->effect)) {
        problem_add(maker->problems, PROBLEM_CYCLE,
                    (text_place){plan->effect->file->location, child->line, 0},
                    "it nests %s, which leads back here; the cycle is cut",
                    child->effect->file->path);
        plan->is_cut = true;
        return;
    }
    double inner_speed = round(CLAMP(speed * child->speed, MIN_SPEED, MAX_SPEED) * 1e6) / 1e6;
    const arrangement *inner = find_whole(maker, child->effect, inner_speed);
    if (inner && (inner->layers->len == 0 || inner->nodes < maker->nodes_left)) {
        maker->nodes_left -= inner->layers->len > 0 ? inner->nodes + 1 : 0;
    } else if (inner || maker->nodes_left <= 0 || --maker->visits_left < 0 ||
               g_hash_table_size(maker->open) >= MAX_NESTING) {
        cut_at_limit(maker, plan);
        return;
    } else {
        inner = build(maker, child->effect, inner_speed);
    }
    add_nested(plan, inner, child->delay_ms / speed);
    if (inner->is_cut) {
        free_arrangement((void *)inner);
    }
}

static void count_nodes(arranger *maker, const arrangement *plan) {
    for (guint i = 0; i < plan->layers->len; i++) {
        layer item = g_array_index(plan->layers, layer, i);
        maker->written_nodes += item.sound ? nodes_of(item) : 1;
    }
    maker->written_nodes++;
    maker->played_nodes += plan->nodes;
}

static const arrangement *keep_whole(arranger *maker, arrangement *plan) {
    plan->speed = plan->has_delays ? plan->speed : 1;
    g_hash_table_add(maker->whole, plan);
    count_nodes(maker, plan);
    return plan;
}

/* The caller owns the result if it is cut. */
static const arrangement *build(arranger *maker, const gfx_effect *effect, double speed) {
    arrangement *plan = g_new(arrangement, 1);
    *plan = (arrangement){.effect = effect,
                          .speed = speed,
                          .layers = g_array_new(false, false, sizeof(layer)),
                          .nodes = 1};
    double own_speed = speed * effect->speed;
    for (guint i = 0; i < effect->sounds->len; i++) {
        const gfx_sound *sound = &g_array_index(effect->sounds, gfx_sound, i);
        layer item = {sound, NULL, effect, sound->delay_ms / own_speed};
        if (sound->paths->len > 0 && nodes_of(item) > maker->nodes_left) {
            cut_at_limit(maker, plan);
        } else if (sound->paths->len > 0) {
            maker->nodes_left -= nodes_of(item);
            add_layer(plan, item);
        }
    }
    g_hash_table_add(maker->open, (void *)effect);
    for (guint i = 0; i < effect->children->len; i++) {
        const gfx_child *child = &g_array_index(effect->children, gfx_child, i);
        if (child->effect) {
            add_child(maker, plan, child, own_speed);
        }
    }
    g_hash_table_remove(maker->open, effect);
    return plan->is_cut ? plan : keep_whole(maker, plan);
}

static bool has_filled(const arranger *maker, size_t halves) {
    return maker->written_nodes > MAX_PROJECT_NODES / 2 * halves ||
           maker->played_nodes > MAX_PROJECT_PLAYED_NODES / 2 * halves;
}

const arrangement *arrange(arranger *maker, const gfx_effect *effect) {
    if (has_filled(maker, 2)) {
        problem_add(maker->problems, PROBLEM_LIMIT, (text_place){effect->file->location, 0, 0},
                    "the project has no room for more nodes, so a skill is left without it");
        return NULL;
    }
    const arrangement *plan = g_hash_table_lookup(maker->cut, effect);
    plan = plan ? plan : find_whole(maker, effect, 1);
    if (!plan) {
        maker->met_limit = false;
        maker->nodes_left = has_filled(maker, 1) ? SMALL_STAGE_NODES : MAX_STAGE_NODES;
        maker->visits_left = MAX_STAGE_VISITS;
        plan = build(maker, effect, 1);
        if (maker->met_limit) {
            problem_add(maker->problems, PROBLEM_LIMIT, (text_place){effect->file->location, 0, 0},
                        "it holds or nests too much, and only its first sounds are imported");
        }
        if (plan->is_cut) {
            g_hash_table_insert(maker->cut, (void *)effect, (void *)plan);
            count_nodes(maker, plan);
        }
    }
    maker->written_nodes++;
    maker->played_nodes += plan->nodes + 1;
    return plan;
}
