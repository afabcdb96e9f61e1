#include "import/wwise/tree.h"

/* Spaces whose curves are on the nodes already. */
static const sound_space UNPANNED = {.has_unpanned_part = true};
static const sound_space PANNED = {.is_panned = true};
static const sound_space PARTLY_PANNED = {.is_panned = true, .has_unpanned_part = true};

static tree_link *link_at(const tree_node *node, guint index) {
    return &g_array_index(node->links, tree_link, index);
}

tree_node *tree_new(conversion *job, tree_kind kind, const element *origin) {
    tree_node *node = ARENA_NEW(job->storage, tree_node);
    *node = (tree_node){
        .kind = kind, .origin = origin, .links = arena_array(job->storage, sizeof(tree_link))};
    return node;
}

tree_node *tree_silence(conversion *job, const element *origin, span length_s) {
    tree_node *node = tree_new(job, TREE_SILENCE, origin);
    node->content = keep_value(job, yaml_time_range(length_s));
    node->heritage[HERITAGE_TEMPO] = length_s.high > 0 ? "" : NULL;
    return node;
}

tree_node *tree_copy_file(conversion *job, const tree_node *file) {
    tree_node *copy = arena_keep(job->storage, g_memdup2(file, sizeof *file));
    copy->details = keep_value(job, json_copy(file->details));
    copy->use_count = 0;
    return copy;
}

void tree_link_to(tree_node *parent, tree_link link) {
    if (link.node || link.rule) {
        g_array_append_val(parent->links, link);
    }
}

void tree_add(tree_node *parent, tree_node *child) {
    tree_link_to(parent, (tree_link){.node = child});
}

static void take_from_child(tree_node *parent, const tree_node *child) {
    for (heritage kind = 0; kind < HERITAGE_COUNT; kind++) {
        const char *own = parent->heritage[kind];
        const char *given = child->heritage[kind];
        if (given) {
            parent->heritage[kind] = !own || g_str_equal(own, given) ? given : "";
        }
    }
    parent->height = MAX(parent->height, child->height + 1);
    parent->has_switch |= child->has_switch;
    parent->has_medley |= child->has_medley;
}

tree_node *tree_wrap(conversion *job, tree_node *child, node_traits traits) {
    if (!child || traits_are_none(&traits)) {
        return child;
    }
    tree_node *wrap = tree_new(job, TREE_WRAP, child->origin);
    wrap->traits = traits;
    wrap->space = child->space;
    tree_add(wrap, child);
    take_from_child(wrap, child);
    if (traits.needs) {
        wrap->height = MAX(wrap->height, traits.needs->height + 1);
        wrap->has_switch |= traits.needs->has_switch;
    }
    return wrap;
}

tree_node *tree_wrap_in_space(conversion *job, tree_node *tree, bool with_rolloff) {
    const sound_space *space = tree ? tree->space : NULL;
    if (space && space->rolloff && with_rolloff) {
        tree = tree_wrap(job, tree, traits_of_curve(job, space->rolloff));
    }
    return space ? tree_wrap(job, tree, (node_traits){.curves = space->filters}) : tree;
}

/* An event has one `distance`, so where children differ each takes its own curves. */
static void settle_space(conversion *job, tree_node *container) {
    bool differs = false;
    sound_space all = {0};
    for (guint i = 0; i < container->links->len; i++) {
        const tree_node *child = link_at(container, i)->node;
        if (child && child->space) {
            differs |= container->space && container->space != child->space;
            container->space = child->space;
            all.is_panned |= child->space->is_panned;
            all.has_unpanned_part |= child->space->has_unpanned_part;
        }
    }
    for (guint i = 0; differs && i < container->links->len; i++) {
        link_at(container, i)->node = tree_wrap_in_space(job, link_at(container, i)->node, true);
    }
    if (differs) {
        const sound_space *panned = all.has_unpanned_part ? &PARTLY_PANNED : &PANNED;
        container->space = all.is_panned ? panned : &UNPANNED;
    }
}

static void mark_accompanied(tree_node *node) {
    if (node && node->has_switch && !node->is_accompanied) {
        node->is_accompanied = true;
        for (guint i = 0; i < node->links->len; i++) {
            mark_accompanied(link_at(node, i)->node);
        }
    }
}

tree_node *tree_close(conversion *job, tree_node *container) {
    tree_kind kind = container->kind;
    if (container->links->len == 0) {
        return NULL;
    }
    if (container->links->len == 1 && kind != TREE_SWITCH && kind != TREE_SCATTER) {
        return link_at(container, 0)->node;
    }
    settle_space(job, container);
    for (guint i = 0; i < container->links->len; i++) {
        if (link_at(container, i)->node) {
            take_from_child(container, link_at(container, i)->node);
        }
    }
    if (kind == TREE_LAYERS) {
        /* With a tempo they would count bars from their own start, and not each segment's. */
        container->heritage[HERITAGE_TEMPO] = "";
    }
    if (kind == TREE_LAYERS || kind == TREE_SEQUENCE) {
        mark_accompanied(container);
    }
    return container;
}
