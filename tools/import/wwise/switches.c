/* Switch containers and blend containers. */
#include "import/wwise/converters.h"

#include <math.h>

#define MAX_FADE_RULES 256U

/* The children that one value plays, and their longest fades. */
typedef struct switch_case {
    const char *label;
    tree_node *layers;
    double fade_in_s;
    double fade_out_s;
} switch_case;

static GHashTable *behaviours_by_id(const element *container) {
    GHashTable *behaviours = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all = parts_of(container, "GroupingBehavior");
    for (guint i = 0; i < all->len; i++) {
        const element *item = child_of(all->pdata[i], "ItemRef", NULL);
        if (item) {
            g_hash_table_insert(behaviours, (void *)item->id, all->pdata[i]);
        }
    }
    return behaviours;
}

static GPtrArray *read_cases(conversion *job, const element *container, const element *group) {
    GPtrArray *cases = arena_list(job->storage);
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) behaviours = behaviours_by_id(container);
    g_autoptr(GPtrArray) groupings = parts_of(container, "Grouping");
    for (guint i = 0; i < groupings->len; i++) {
        const element *grouping = groupings->pdata[i];
        const char *label = follow_to_value(job, child_of(grouping, "SwitchRef", NULL), group);
        FOR_EACH_CHILD(item, label ? child_of(grouping, "ItemList", NULL) : NULL) {
            switch_case *found = g_hash_table_lookup(by_label, label);
            if (!found) {
                found = ARENA_NEW(job->storage, switch_case);
                *found = (switch_case){label, tree_new(job, TREE_LAYERS, container), 0, 0};
                g_hash_table_insert(by_label, (void *)label, found);
                g_ptr_array_add(cases, found);
            }
            tree_add(found->layers, tree_below(job, follow(job, item), container));
            const element *behaviour = g_hash_table_lookup(behaviours, item->id);
            found->fade_in_s = fmax(found->fade_in_s, number_of(behaviour, "FadeInTime", 0));
            found->fade_out_s = fmax(found->fade_out_s, number_of(behaviour, "FadeOutTime", 0));
        }
    }
    return cases;
}

/* A new map from each length of fade to the values that have it. */
static json_t *values_by_fade(const GPtrArray *cases, bool is_out) {
    json_t *classes = json_object();
    for (guint i = 0; i < cases->len; i++) {
        const switch_case *item = cases->pdata[i];
        g_autoptr(json_t) time = yaml_time(is_out ? item->fade_out_s : item->fade_in_s);
        if (!json_object_get(classes, json_string_value(time))) {
            json_object_set_new(classes, json_string_value(time), json_array());
        }
        json_array_append_new(json_object_get(classes, json_string_value(time)),
                              json_string(item->label));
    }
    return classes;
}

static void add_fade_rule(conversion *job, tree_node *node, json_t *from, json_t *to,
                          const char *fade_out, const char *fade_in) {
    json_t *rule = json_pack("{sO* sO* ss ss* ss*}", "from", from, "to", to, "sync", "now",
                             "fade_out", g_str_equal(fade_out, "0s") ? NULL : fade_out, "fade_in",
                             g_str_equal(fade_in, "0s") ? NULL : fade_in);
    tree_link_to(node, (tree_link){.rule = keep_value(job, rule)});
}

/* Wwise gives each child its fades, and Earshot each pair of values. The first case's are the
 * rule for all that no other names. */
static void add_fades(conversion *job, tree_node *node, const GPtrArray *cases) {
    g_autoptr(json_t) outs = values_by_fade(cases, true);
    g_autoptr(json_t) ins = values_by_fade(cases, false);
    const char *usual_out = json_object_iter_key(json_object_iter(outs));
    const char *usual_in = json_object_iter_key(json_object_iter(ins));
    if (json_object_size(outs) * json_object_size(ins) > MAX_FADE_RULES) {
        APPROXIMATE(job, node->origin, "all of its children take the fades of the first");
        add_fade_rule(job, node, NULL, NULL, usual_out, usual_in);
        return;
    }
    const char *fade_out = NULL;
    const char *fade_in = NULL;
    json_t *from = NULL;
    json_t *to = NULL;
    json_object_foreach(ins, fade_in, to) {
        json_object_foreach(outs, fade_out, from) {
            if (fade_out != usual_out && fade_in != usual_in) {
                add_fade_rule(job, node, from, to, fade_out, fade_in);
            }
        }
        if (fade_in != usual_in) {
            add_fade_rule(job, node, NULL, to, usual_out, fade_in);
        }
    }
    json_object_foreach(outs, fade_out, from) {
        if (fade_out != usual_out) {
            add_fade_rule(job, node, from, NULL, fade_out, usual_in);
        }
    }
    add_fade_rule(job, node, NULL, NULL, usual_out, usual_in);
}

tree_node *convert_switch(conversion *job, const element *container) {
    const element *link = reference_of(container, "SwitchGroupOrStateGroup");
    const element *group = follow_to_group(job, link);
    if (!group) {
        problem_about(job->problems, PROBLEM_MISSING, container,
                      "it has no switch or state group, and so plays nothing");
        return NULL;
    }
    tree_node *node = switch_on(job, group, container);
    const GPtrArray *cases = read_cases(job, container, group);
    for (guint i = 0; i < cases->len; i++) {
        const switch_case *item = cases->pdata[i];
        tree_node *child = tree_close(job, item->layers);
        tree_link_to(node,
                     (tree_link){.node = child ? child : tree_silence(job, container, (span){0}),
                                 .label = item->label});
    }
    if (cases->len > 0 && choice_of(container, "SwitchBehavior", 0) != 0) {
        add_fades(job, node, cases);
    }
    return close_switch(job, node, group);
}

/* Where a child of a blend track is heard. An automatic fade spans its overlap with a neighbour. */
static span full_level_of(const element *own, const element *before, const element *after) {
    span edges = {number_in(own, "LeftEdgePos", 0), number_in(own, "RightEdgePos", 0)};
    span full = edges;
    if (g_str_equal(text_in(own, "LeftFadingMode"), "Manual")) {
        full.low = number_in(own, "LeftFadingPos", edges.low);
    } else if (!g_str_equal(text_in(own, "LeftFadingMode"), "None")) {
        full.low = number_in(before, "RightEdgePos", edges.low);
    }
    if (g_str_equal(text_in(own, "RightFadingMode"), "Manual")) {
        full.high = number_in(own, "RightFadingPos", edges.high);
    } else if (!g_str_equal(text_in(own, "RightFadingMode"), "None")) {
        full.high = number_in(after, "LeftEdgePos", edges.high);
    }
    full.low = fmax(fmin(full.low, edges.high), edges.low);
    return (span){full.low, fmax(fmin(full.high, edges.high), full.low)};
}

static node_traits crossfade_of(conversion *job, const element *parameter, const GPtrArray *items,
                                guint index) {
    const element *own = child_of(items->pdata[index], "CrossfadingInfo", NULL);
    const element *before = index > 0 ? items->pdata[index - 1] : NULL;
    const element *after = index + 1 < items->len ? items->pdata[index + 1] : NULL;
    span full = full_level_of(own, child_of(before, "CrossfadingInfo", NULL),
                              child_of(after, "CrossfadingInfo", NULL));
    double left = number_in(own, "LeftEdgePos", 0);
    double right = number_in(own, "RightEdgePos", 0);
    tone_curve *curve = new_curve(job, name_of(job, parameter), TONE_VOLUME);
    if (left < full.low || left > number_of(parameter, "Min", 0)) {
        extend_curve(curve, (curve_point){left, -200}, "");
    }
    extend_curve(curve, (curve_point){full.low, 0}, text_in(own, "LeftFadingSegmentShape"));
    if (full.high > full.low) {
        extend_curve(curve, (curve_point){full.high, 0}, "");
    }
    if (right > full.high || right < number_of(parameter, "Max", 100)) {
        extend_curve(curve, (curve_point){right, -200}, text_in(own, "RightFadingSegmentShape"));
    }
    return own ? traits_of_curve(job, curve) : (node_traits){0};
}

/* `trees` has each child's, and takes on the track's curves. */
static void apply_track(conversion *job, const element *track, GHashTable *trees) {
    const element *parameter = flag_of(track, "EnableCrossFading", false)
                                   ? follow(job, reference_of(track, "LayerCrossFadeControlInput"))
                                   : NULL;
    if (parameter && !(is_a(parameter, "GameParameter") && name_of(job, parameter))) {
        LEAVE_OUT(job, track, "its crossfades on the %s '%s' are left out", parameter->tag,
                  parameter->name);
        parameter = NULL;
    }
    g_autoptr(GPtrArray) items = parts_of(track, "BlendTrackAssoc");
    for (guint i = 0; i < items->len; i++) {
        const element *child = follow(job, child_of(items->pdata[i], "ItemRef", NULL));
        tree_node *tree = g_hash_table_lookup(trees, child);
        if (tree && tree->height <= MAX_TREE_HEIGHT) {
            tree = parameter ? tree_wrap(job, tree, crossfade_of(job, parameter, items, i)) : tree;
            g_hash_table_insert(trees, (void *)child, wrap_in_tones(job, tree, track));
        }
    }
}

tree_node *convert_blend(conversion *job, const element *container) {
    g_autoptr(GPtrArray) children = members_of(container);
    g_autoptr(GHashTable) trees = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < children->len; i++) {
        g_hash_table_insert(trees, children->pdata[i],
                            tree_below(job, children->pdata[i], container));
    }
    g_autoptr(GPtrArray) tracks = parts_of(container, "BlendTrack");
    for (guint i = 0; i < tracks->len; i++) {
        apply_track(job, tracks->pdata[i], trees);
    }
    tree_node *layers = tree_new(job, TREE_LAYERS, container);
    for (guint i = 0; i < children->len; i++) {
        tree_add(layers, g_hash_table_lookup(trees, children->pdata[i]));
    }
    return tree_close(job, layers);
}
