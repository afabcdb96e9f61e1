/* Random and sequence containers. */
#include "import/wwise/converters.h"

#define USUAL_WEIGHT 50
#define SHORTEST_RATE_S 0.01

typedef enum join_kind {
    JOIN_CROSSFADE,
    JOIN_DELAY,
    JOIN_SAMPLE_ACCURATE,
    JOIN_TRIGGER_RATE,
    JOIN_POWER_CROSSFADE,
} join_kind;

/* How a continuous container goes from one child to the next. */
typedef struct child_join {
    join_kind kind;
    span time_s;
} child_join;

/* Returns whether any are left. */
static bool drop_equal_weights(tree_node *items) {
    bool differ = false;
    for (guint i = 1; i < items->links->len; i++) {
        const tree_link *link = &g_array_index(items->links, tree_link, i);
        differ |= link->weight != link[-1].weight;
    }
    for (guint i = 0; !differ && i < items->links->len; i++) {
        g_array_index(items->links, tree_link, i).weight = 0;
    }
    return differ;
}

static void set_weights(tree_node *items, double weight) {
    for (guint i = 0; i < items->links->len; i++) {
        g_array_index(items->links, tree_link, i).weight = weight;
    }
}

double weight_of(const element *item) {
    double weight = number_of(item, "Weight", USUAL_WEIGHT);
    return CLAMP(weight, 0.001, 1e6);
}

tree_node *choose_among(conversion *job, tree_node *items, const element *object) {
    bool is_weighted = drop_equal_weights(items);
    int avoided = flag_of(object, "RandomAvoidRepeating", true)
                      ? choice_of(object, "RandomAvoidRepeatingCount", 1)
                      : 0;
    bool shuffles = choice_of(object, "NormalOrShuffle", 1) == 0;
    bool avoids_more = avoided > 1 && items->links->len > 2;
    items->kind = shuffles || (avoids_more && !is_weighted) ? TREE_SHUFFLE : TREE_RANDOM;
    if (shuffles && is_weighted) {
        APPROXIMATE(job, object, "it shuffles without its weights");
        set_weights(items, 0);
    } else if (is_weighted && avoided > 0) {
        APPROXIMATE(job, object, "it keeps its weights, and so may repeat a child");
    } else if (!shuffles && avoids_more) {
        APPROXIMATE(job, object, "it shuffles, in place of avoiding the last %d", avoided);
    } else if (!shuffles && !is_weighted && avoided <= 0) {
        set_weights(items, 1); /* which allows repeats */
    }
    return tree_close(job, items);
}

/* A sequence's order, where a child may come twice. The caller frees the list. */
static GPtrArray *listed_children(conversion *job, const element *container) {
    const element *playlist = list_of(container, "Playlist");
    playlist = playlist ? playlist : child_of(container, "Playlist", NULL);
    if (!first_child_of(playlist)) {
        return members_of(container);
    }
    GPtrArray *children = g_ptr_array_new();
    FOR_EACH_CHILD(item, playlist) {
        const element *child = follow(job, listed_reference(item, "PlaylistObject"));
        if (child) {
            g_ptr_array_add(children, (void *)child);
        }
    }
    return children;
}

static child_join join_of(const conversion *job, const element *container) {
    if (!flag_of(container, "PlayMechanismSpecialTransitions", false)) {
        return (child_join){.kind = JOIN_SAMPLE_ACCURATE};
    }
    int kind = choice_of(container, "PlayMechanismSpecialTransitionsType", JOIN_CROSSFADE);
    span time_s = span_of(job, container, "PlayMechanismSpecialTransitionsValue", 1);
    double least_s = kind == JOIN_TRIGGER_RATE ? SHORTEST_RATE_S : 0;
    return (child_join){(join_kind)kind, {MAX(time_s.low, least_s), MAX(time_s.high, least_s)}};
}

/* A copy that fades at both ends and lets the next begin early. NULL unless it is one file that
 * plays once, since only then is its length known. */
static tree_node *overlapping(conversion *job, const tree_node *child, child_join join) {
    if (child->kind == TREE_WRAP) {
        return tree_wrap(job,
                         overlapping(job, g_array_index(child->links, tree_link, 0).node, join),
                         child->traits);
    }
    if (child->duration_s < SHORTEST_RATE_S) {
        return NULL;
    }
    double fade_s = MIN((join.time_s.low + join.time_s.high) / 2, child->duration_s / 2);
    tree_node *file = tree_copy_file(job, child);
    file->duration_s = 0;
    json_object_set_new(file->details, "fade_end", yaml_time(fade_s));
    if (join.kind == JOIN_POWER_CROSSFADE) {
        json_object_set_new(file->details, "fade_shape", json_string("power"));
    }
    return tree_wrap(
        job, file,
        (node_traits){.fade_in_s = {fade_s, fade_s}, .length_s = child->duration_s - fade_s});
}

static void add_crossfades(conversion *job, tree_node *items, child_join join) {
    bool fades = join.kind == JOIN_CROSSFADE || join.kind == JOIN_POWER_CROSSFADE;
    for (guint i = 0; fades && i < items->links->len; i++) {
        tree_link *link = &g_array_index(items->links, tree_link, i);
        tree_node *faded = overlapping(job, link->node, join);
        link->node = faded ? faded : link->node;
        APPROXIMATE(job, items->origin, "%s",
                    faded ? "its crossfades also fade its start and its end"
                          : "a child that is not one plain file joins without a crossfade");
    }
}

/* Adds a child, with what keeps the next one waiting. */
static void add_joined(conversion *job, tree_node *sequence, tree_node *child, child_join join) {
    if (join.kind == JOIN_TRIGGER_RATE) {
        if (join.time_s.low != join.time_s.high) {
            APPROXIMATE(job, sequence->origin,
                        "its trigger rate is fixed at the middle of its range");
        }
        child = tree_wrap(job, child,
                          (node_traits){.length_s = (join.time_s.low + join.time_s.high) / 2});
    }
    tree_add(sequence, child);
    if (child && join.kind == JOIN_DELAY && join.time_s.high > 0) {
        tree_add(sequence, tree_silence(job, sequence->origin, join.time_s));
    }
}

static uint32_t rounds_of(const element *container) {
    if (!flag_of(container, "PlayMechanismLoop", false)) {
        return 1;
    }
    return flag_of(container, "PlayMechanismInfiniteOrNumberOfLoops", true)
               ? FOREVER
               : (uint32_t)MAX(choice_of(container, "PlayMechanismLoopCount", 2), 1);
}

uint32_t plays_in_rounds(uint32_t rounds, guint child_count) {
    return rounds == FOREVER ? FOREVER : (uint32_t)MIN((uint64_t)rounds * child_count, FOREVER - 1);
}

static tree_node *continuous_random(conversion *job, tree_node *items, const element *container) {
    child_join join = join_of(job, container);
    uint32_t plays = plays_in_rounds(rounds_of(container), items->links->len);
    if (join.kind == JOIN_TRIGGER_RATE && plays == FOREVER) {
        items->kind = TREE_SCATTER;
        items->details = keep_value(job, json_pack("{so}", "every", yaml_time_range(join.time_s)));
        drop_equal_weights(items);
        return tree_close(job, items);
    }
    tree_node *round = tree_new(job, TREE_SEQUENCE, container);
    add_joined(job, round, choose_among(job, items, container), join);
    return tree_wrap(job, tree_close(job, round), (node_traits){.plays = plays});
}

static tree_node *continuous_sequence(conversion *job, const tree_node *items,
                                      const element *container) {
    child_join join = join_of(job, container);
    uint32_t rounds = rounds_of(container);
    tree_node *round = tree_new(job, TREE_SEQUENCE, container);
    for (guint i = 0; i < items->links->len; i++) {
        bool is_last = rounds == 1 && i + 1 == items->links->len;
        add_joined(job, round, g_array_index(items->links, tree_link, i).node,
                   is_last ? (child_join){.kind = JOIN_SAMPLE_ACCURATE} : join);
    }
    return tree_wrap(job, tree_close(job, round), (node_traits){.plays = rounds});
}

tree_node *convert_random_or_sequence(conversion *job, const element *container) {
    bool is_random = choice_of(container, "RandomOrSequence", 1) != 0;
    bool is_continuous = choice_of(container, "PlayMechanismStepOrContinuous", 1) == 0;
    g_autoptr(GPtrArray) children =
        is_random ? members_of(container) : listed_children(job, container);
    bool turns_back = !is_random && choice_of(container, "RestartBeginningOrBackward", 1) == 0 &&
                      (!is_continuous || rounds_of(container) > 1);
    for (guint i = children->len; turns_back && i > 2; i--) {
        g_ptr_array_add(children, children->pdata[i - 2]);
    }
    tree_node *items = tree_new(job, TREE_CYCLE, container);
    for (guint i = 0; i < children->len; i++) {
        const element *child = children->pdata[i];
        tree_link_to(items, (tree_link){.node = tree_below(job, child, container),
                                        .weight = is_random ? weight_of(child) : 0});
    }
    if (is_continuous) {
        add_crossfades(job, items, join_of(job, container));
        return is_random ? continuous_random(job, items, container)
                         : continuous_sequence(job, items, container);
    }
    return is_random ? choose_among(job, items, container) : tree_close(job, items);
}
