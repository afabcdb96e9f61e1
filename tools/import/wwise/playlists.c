/* Music playlists. */
#include "import/wwise/converters.h"

enum {
    SEQUENCE_CONTINUOUS,
    SEQUENCE_STEP,
    RANDOM_CONTINUOUS,
    RANDOM_STEP
};

typedef struct playlist_reader {
    conversion *job;
    const element *container;
    const GArray *rules;
} playlist_reader;

static const element *segment_reference(const element *item) {
    const element *reference = reference_of(item, "Segment");
    return reference ? reference : child_of(item, "SegmentRef", NULL);
}

static bool side_is(rule_side side, const element *segment) {
    return side.scope == RULE_ANY || (side.scope == RULE_OBJECT && is_within(segment, side.object));
}

/* The segment that the playlist's rules put between two of its items, or NULL. */
static tree_node *bridge_between(const playlist_reader *reader, const element *from_item,
                                 const element *to_item) {
    const element *from = follow(reader->job, segment_reference(from_item));
    const element *to = follow(reader->job, segment_reference(to_item));
    if (!from || !to || !spend_steps(reader->job, reader->rules->len, reader->container)) {
        return NULL;
    }
    const music_rule *rule = &g_array_index(reader->rules, music_rule, 0);
    while (!side_is(rule->from, from) || !side_is(rule->to, to)) {
        rule++;
    }
    return rule_bridge(reader->job, rule->origin, reader->container);
}

static tree_node *convert_item(const playlist_reader *reader, const element *item);

static tree_node *convert_group(const playlist_reader *reader, const element *item,
                                uint32_t rounds) {
    conversion *job = reader->job;
    int mode = choice_of(item, "PlayMode", SEQUENCE_CONTINUOUS);
    bool is_random = mode == RANDOM_CONTINUOUS || mode == RANDOM_STEP;
    bool is_in_order = !is_random && mode != SEQUENCE_STEP;
    tree_node *group = tree_new(job, is_in_order ? TREE_SEQUENCE : TREE_CYCLE, reader->container);
    g_autoptr(GPtrArray) children = members_of(item);
    for (guint i = 0; i < children->len; i++) {
        const element *child = children->pdata[i];
        tree_link_to(group, (tree_link){.node = convert_item(reader, child),
                                        .weight = is_random ? weight_of(child) : 0});
        if (is_in_order && (i + 1 < children->len || rounds == FOREVER)) {
            tree_add(group,
                     bridge_between(reader, child, children->pdata[(i + 1) % children->len]));
        }
    }
    group->has_medley = group->links->len > 1 && is_in_order;
    node_traits loop = {
        .plays = mode == RANDOM_CONTINUOUS ? plays_in_rounds(rounds, group->links->len) : rounds};
    return tree_wrap(job, is_random ? choose_among(job, group, item) : tree_close(job, group),
                     loop);
}

static tree_node *convert_item(const playlist_reader *reader, const element *item) {
    conversion *job = reader->job;
    int count = choice_of(item, "LoopCount", 1);
    uint32_t rounds = count == 0 ? FOREVER : (uint32_t)MAX(count, 1);
    if (!segment_reference(item)) {
        return convert_group(reader, item, rounds);
    }
    const element *segment =
        follow_to(job, segment_reference(item), (const char *[]){"MusicSegment", NULL});
    return tree_wrap(job, tree_below(job, segment, reader->container),
                     (node_traits){.plays = rounds});
}

tree_node *convert_playlist(conversion *job, const element *container) {
    playlist_reader reader = {job, container, read_rules(job, container)};
    for (guint i = 0; i < reader.rules->len; i++) {
        const element *rule = g_array_index(reader.rules, music_rule, i).origin;
        if (flag_of(rule, "EnableSourceFadeOut", false) ||
            flag_of(rule, "EnableDestinationFadeIn", false)) {
            APPROXIMATE(job, container, "its segments join without the fades of its rules");
        }
        if (flag_of(rule, "UseTransitionObject", false)) {
            APPROXIMATE(
                job, container,
                "its transition segments play only between segments that are listed in a row");
        }
    }
    const element *root = part_of(container, "MusicPlaylistItem");
    return keep_bridges(job, root ? convert_item(&reader, root) : NULL, container);
}
