/* Wwise's transition rules, which name objects, as Earshot's, which name a switch's values. */
#include "import/wwise/converters.h"

#include <math.h>

enum {
    AT_ONCE,
    AT_GRID,
    AT_BAR,
    AT_BEAT,
    AT_EXIT_CUE = 7
};

typedef enum match {
    MATCH_NONE,
    MATCH_PART,
    MATCH_WHOLE
} match;

static bool read_side(conversion *job, const element *rule, const char *end, rule_side *side) {
    g_autofree char *type = g_strconcat(end, "ContextType", NULL);
    g_autofree char *link = g_strconcat(end, "ContextObject", NULL);
    const element *reference = reference_of(rule, link);
    int scope = choice_of(rule, type, RULE_ANY);
    side->scope = scope == RULE_ANY || scope == RULE_NOTHING ? (rule_scope)scope : RULE_OBJECT;
    side->object = side->scope == RULE_OBJECT ? follow(job, reference) : NULL;
    return side->scope != RULE_OBJECT || side->object;
}

static void collect_rules(conversion *job, const element *item, GArray *rules) {
    g_autoptr(GPtrArray) members = members_of(item);
    for (guint i = members->len; i > 0; i--) {
        collect_rules(job, members->pdata[i - 1], rules);
    }
    music_rule rule = {.origin = item};
    if (members->len == 0 && !flag_of(item, "IsFolder", false) &&
        read_side(job, item, "Source", &rule.from) &&
        read_side(job, item, "Destination", &rule.to)) {
        g_array_append_val(rules, rule);
    }
}

/* Wwise looks from the bottom of its list to the top. */
GArray *read_rules(conversion *job, const element *container) {
    GArray *rules = arena_array(job->storage, sizeof(music_rule));
    g_autoptr(GPtrArray) roots = parts_of(container, "MusicTransition");
    for (guint i = roots->len; i > 0; i--) {
        collect_rules(job, roots->pdata[i - 1], rules);
    }
    guint count = 0;
    while (count < rules->len && (g_array_index(rules, music_rule, count).from.scope != RULE_ANY ||
                                  g_array_index(rules, music_rule, count).to.scope != RULE_ANY)) {
        count++;
    }
    return g_array_set_size(rules, count + 1); /* a new one is all zero: from any to any */
}

const char *sync_word(conversion *job, const element *item, int point) {
    enum {
        GRID_ONE_BAR = 52,
        GRID_ONE_BEAT = 53
    };
    const element *music = item;
    while (is_a(music, "MusicTransition") || is_a(music, "MusicStinger")) {
        music = owner_of(music);
    }
    int grid = choice_of(overrider_of(music, "OverrideClockSettings"), "GridFrequencyPreset", 0);
    switch (point) {
    case AT_ONCE:
        return "now";
    case AT_BEAT:
        return "beat";
    case AT_BAR:
        return "bar";
    case AT_EXIT_CUE:
        return "end";
    case AT_GRID:
        if (grid != GRID_ONE_BAR && grid != GRID_ONE_BEAT) {
            APPROXIMATE(job, item, "it waits for a bar or a beat, in place of the grid");
        }
        return grid >= GRID_ONE_BEAT ? "beat" : "bar";
    default:
        APPROXIMATE(job, item, "it waits for the next bar, in place of a cue");
        return "bar";
    }
}

static void describe_fade(conversion *job, const element *rule, const char *tag, const char *key,
                          json_t *map) {
    g_autofree char *flag = g_strconcat("Enable", tag, NULL);
    const element *fade = part_of(part_of(rule, tag), "MusicFade");
    double time_s = flag_of(rule, flag, false) ? number_of(fade, "FadeTime", 0) : 0;
    if (time_s > 0) {
        json_object_set_new(map, key, yaml_time(time_s));
        /* An offset says where a fade-out ends, and where a fade-in begins. */
        double ours_s = g_str_equal(key, "fade_out") ? time_s : 0;
        if (fabs(number_of(fade, "FadeOffset", 0) - ours_s) > 0.001 &&
            choice_of(rule, "ExitSourceAt", AT_EXIT_CUE) != AT_ONCE) {
            APPROXIMATE(job, rule, "its %s begins at the sync point", key);
        }
    }
}

static const char *position_of(conversion *job, const element *rule) {
    enum {
        SYNC_TO_ENTRY,
        SYNC_TO_SAME_TIME,
        SYNC_TO_LAST_EXIT = 4,
        JUMP_TO_START = 0,
        JUMP_TO_LAST_PLAYED = 2
    };
    int sync = choice_of(rule, "DestinationJumpPositionPreset", SYNC_TO_ENTRY);
    int jump = choice_of(rule, "DestinationPlaylistJumpTo", JUMP_TO_START);
    if (sync == SYNC_TO_SAME_TIME) {
        return "same";
    }
    if (sync == SYNC_TO_LAST_EXIT) {
        return "resume";
    }
    if (jump == JUMP_TO_LAST_PLAYED) {
        APPROXIMATE(job, rule, "it resumes within the last segment, and not at its entry cue");
        return "resume";
    }
    if (sync != SYNC_TO_ENTRY || jump != JUMP_TO_START) {
        APPROXIMATE(job, rule, "its destination starts from the top");
    }
    return NULL;
}

static void add_rule(conversion *job, tree_node *node, const music_rule *rule, json_t *map,
                     bool has_medley) {
    const element *given = rule->origin;
    const char *sync = sync_word(job, given, choice_of(given, "ExitSourceAt", AT_EXIT_CUE));
    json_object_set_new(map, "sync",
                        json_string(has_medley && g_str_equal(sync, "end") ? "item" : sync));
    describe_fade(job, given, "SourceFadeOut", "fade_out", map);
    describe_fade(job, given, "DestinationFadeIn", "fade_in", map);
    const char *position = position_of(job, given);
    if (position) {
        json_object_set_new(map, "position", json_string(position));
    }
    if (!flag_of(given, "PlaySourcePostExit", true) ||
        !flag_of(given, "PlayDestinationPreEntry", true)) {
        APPROXIMATE(job, given, "it plays any pre-entry, and at an exit cue any post-exit");
    }
    tree_link_to(node, (tree_link){.node = rule_bridge(job, given, node->origin),
                                   .rule = keep_value(job, json_incref(map))});
}

static match match_of(rule_side side, const GPtrArray *objects) {
    guint whole_count = 0;
    bool touches = false;
    for (guint i = 0; i < objects->len; i++) {
        const element *object = objects->pdata[i];
        whole_count += side.scope == RULE_NOTHING ? !object : is_within(object, side.object);
        touches |= object && is_within(side.object, object);
    }
    if (whole_count == objects->len) {
        return MATCH_WHOLE;
    }
    return whole_count > 0 || touches ? MATCH_PART : MATCH_NONE;
}

/* Sets `key` to the values whose cases that side matches, and returns the loosest match. */
static match describe_side(conversion *job, const tree_node *node, rule_side side,
                           const GPtrArray *reached, const char *key, json_t *map) {
    if (side.scope == RULE_ANY) {
        return MATCH_WHOLE;
    }
    g_autoptr(json_t) labels = json_array();
    match loosest = MATCH_WHOLE;
    for (guint i = 0; i < reached->len; i++) {
        match found = match_of(side, reached->pdata[i]);
        job->steps += ((const GPtrArray *)reached->pdata[i])->len;
        if (found != MATCH_NONE) {
            json_array_append_new(labels,
                                  json_string(g_array_index(node->links, tree_link, i).label));
            loosest = MIN(loosest, found);
        }
    }
    json_object_set(map, key, json_array_size(labels) == 1 ? json_array_get(labels, 0) : labels);
    return json_array_size(labels) > 0 ? loosest : MATCH_NONE;
}

/* `earlier` has the sides of the rules before it, and takes this one's. */
static bool can_never_apply(json_t *map, match fit, json_t *earlier) {
    json_t *from = json_object_get(map, "from");
    /* Such a rule is for a change within those cases, which an inner switch has. */
    bool stays =
        json_equal(from, json_object_get(map, "to")) && (json_is_string(from) || fit == MATCH_PART);
    char *sides = json_dumps(map, JSON_COMPACT);
    bool is_beaten = json_object_get(earlier, sides) != NULL;
    json_object_set_new(earlier, sides, json_true());
    free(sides);
    return stays || is_beaten;
}

void add_rules(conversion *job, tree_node *node, const GArray *rules, const GPtrArray *reached) {
    bool has_medley = false;
    for (guint i = 0; i < node->links->len; i++) {
        has_medley |= g_array_index(node->links, tree_link, i).node->has_medley;
    }
    g_autoptr(json_t) earlier = json_object();
    /* A rule that fits only some of what a case leads to gives way to any that fits it all. */
    for (match wanted = MATCH_WHOLE; wanted != MATCH_NONE; wanted--) {
        for (guint i = 0; i + 1 < rules->len && spend_steps(job, 1, node->origin); i++) {
            const music_rule *rule = &g_array_index(rules, music_rule, i);
            g_autoptr(json_t) map = json_object();
            match from = describe_side(job, node, rule->from, reached, "from", map);
            match to = describe_side(job, node, rule->to, reached, "to", map);
            if (MIN(from, to) != wanted || can_never_apply(map, wanted, earlier)) {
                continue;
            }
            if (wanted == MATCH_PART) {
                APPROXIMATE(job, rule->origin,
                            "when '%s' changes, it applies to more than it names",
                            json_string_value(node->content));
            }
            add_rule(job, node, rule, map, has_medley);
        }
    }
    g_autoptr(json_t) plain = json_object();
    add_rule(job, node, &g_array_index(rules, music_rule, rules->len - 1), plain, has_medley);
}
