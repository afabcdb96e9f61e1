/* Transition segments. Wwise loads all of a container's with it, whichever rules can apply. */
#include "import/wwise/converters.h"

tree_node *rule_bridge(conversion *job, const element *rule, const element *container) {
    const element *link =
        flag_of(rule, "UseTransitionObject", false) ? part_of(rule, "TransitionObjectRef") : NULL;
    return tree_below(job, follow(job, link), container);
}

/* Adds the origins of the nodes that lie below no switch value. */
static void collect_unconditional(const tree_node *node, GHashTable *seen) {
    if (!node || !g_hash_table_add(seen, (void *)node)) {
        return;
    }
    g_hash_table_add(seen, (void *)node->origin);
    for (guint i = 0; i < node->links->len; i++) {
        const tree_link *link = &g_array_index(node->links, tree_link, i);
        if (!link->label || g_str_equal(link->label, OTHER_LABEL)) {
            collect_unconditional(link->node, seen);
        }
    }
}

tree_node *keep_bridges(conversion *job, tree_node *tree, const element *container) {
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    tree_node *absent = tree_new(job, TREE_LAYERS, container);
    g_autoptr(GPtrArray) rules = parts_of(container, "MusicTransition");
    for (guint i = 0; i < rules->len; i++) {
        g_ptr_array_extend_and_steal(rules, members_of(rules->pdata[i]));
        tree_node *bridge = rule_bridge(job, rules->pdata[i], container);
        if (bridge) {
            collect_unconditional(tree, present);
            tree_add(absent, g_hash_table_add(present, (void *)bridge->origin) ? bridge : NULL);
        }
    }
    return tree_wrap(job, tree, (node_traits){.needs = tree_close(job, absent)});
}
