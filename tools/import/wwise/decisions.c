/* Music switches and dialogue events, which choose by several groups at once, as nested switches.
 */
#include "common/order.h"
#include "import/wwise/converters.h"

#define MAX_GROUPS 32U
#define MAX_OWN_STEPS 3000000U
#define SWITCH_STEPS 50 /* what making a switch costs, against looking at an entry */

typedef struct decision_entry {
    const char *labels[MAX_GROUPS]; /* NULL for a wildcard */
    const element *object;          /* or NULL */
    tree_node *tree;
    guint order;
} decision_entry;

typedef struct decision_tree {
    conversion *job;
    const element *container;
    GPtrArray *groups;
    const GArray *rules; /* NULL for a dialogue event */
} decision_tree;

/* False if it names a value that is gone. A path that stops short ends in wildcards. */
static bool read_path(const decision_tree *tree, const element *given, decision_entry *entry) {
    g_autoptr(GPtrArray) path = path_of_entry(given);
    for (guint i = 0; i < MIN(path->len, tree->groups->len); i++) {
        const element *step = path->pdata[i];
        const element *group = tree->groups->pdata[i];
        if (step && !g_str_equal(step->id, group->id) &&
            !(entry->labels[i] = follow_to_value(tree->job, step, group))) {
            return false;
        }
    }
    return true;
}

/* A named value beats a wildcard, earlier groups first. */
static int by_best_match(const void *a, const void *b) {
    const decision_entry *left = *(decision_entry *const *)a;
    const decision_entry *right = *(decision_entry *const *)b;
    for (guint i = 0; i < MAX_GROUPS; i++) {
        if (!left->labels[i] != !right->labels[i]) {
            return left->labels[i] ? -1 : 1;
        }
    }
    return ORDER_OF(left->order, right->order);
}

static GPtrArray *read_entries(const decision_tree *tree) {
    conversion *job = tree->job;
    GPtrArray *entries = arena_list(job->storage);
    g_autoptr(GPtrArray) all = entries_of(tree->container);
    for (guint i = 0; i < all->len; i++) {
        const element *given = all->pdata[i];
        decision_entry *entry = ARENA_NEW(job->storage, decision_entry);
        if (read_path(tree, given, entry)) {
            const element *link = reference_of(given, "AudioNode");
            entry->object = follow(job, link ? link : part_of(given, "AudioNodeRef"));
            entry->tree = tree_below(job, entry->object, tree->container);
            entry->order = i;
            g_ptr_array_add(entries, entry);
        }
    }
    g_ptr_array_sort(entries, by_best_match);
    return entries;
}

/* Whether, from that group on, `better` matches all that `worse` does. */
static bool covers(const decision_entry *better, const decision_entry *worse, guint level,
                   guint group_count) {
    for (guint i = level; i < group_count; i++) {
        if (better->labels[i] && better->labels[i] != worse->labels[i]) {
            return false;
        }
    }
    return true;
}

/* Those that can still win once a group has that value, or any other for NULL. */
static GPtrArray *narrow(const decision_tree *tree, const GPtrArray *named, const GPtrArray *wild,
                         guint level) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    if (named) {
        g_ptr_array_extend(all, (GPtrArray *)named, NULL, NULL);
    }
    g_ptr_array_extend(all, (GPtrArray *)wild, NULL, NULL);
    g_ptr_array_sort(all, by_best_match);
    GPtrArray *left = g_ptr_array_new();
    for (guint i = 0; i < all->len && tree->job->steps++ <= tree->job->step_limit; i++) {
        const decision_entry *entry = all->pdata[i];
        /* Only an entry with a wildcard can be beaten by one that differs from it. */
        bool is_beaten = false;
        for (guint j = 0; !entry->labels[level] && j < left->len && !is_beaten; j++) {
            is_beaten = covers(left->pdata[j], entry, level + 1, tree->groups->len);
            tree->job->steps += j % 16 == 0;
        }
        if (!is_beaten) {
            g_ptr_array_add(left, (void *)entry);
        }
    }
    return left;
}

static tree_node *decide(const decision_tree *tree, const GPtrArray *entries, guint level,
                         GPtrArray *reached);

typedef struct open_switch {
    tree_node *node;
    GPtrArray *wild;    /* the entries with a wildcard for its group */
    GPtrArray *reached; /* for each case, a list of objects */
} open_switch;

static void add_case(const decision_tree *tree, open_switch *open, const char *label,
                     const GPtrArray *named, guint level) {
    g_autoptr(GPtrArray) entries = narrow(tree, named, open->wild, level);
    GPtrArray *reached = g_ptr_array_new();
    g_ptr_array_add(open->reached, reached);
    tree_node *child = decide(tree, entries, level + 1, reached);
    child = child ? child : tree_silence(tree->job, tree->container, (span){0});
    tree_link_to(open->node, (tree_link){.node = child, .label = label});
}

static bool has_rule_for_nothing(const GArray *rules) {
    for (guint i = 0; rules && i < rules->len; i++) {
        const music_rule *rule = &g_array_index(rules, music_rule, i);
        if (rule->from.scope == RULE_NOTHING || rule->to.scope == RULE_NOTHING) {
            return true;
        }
    }
    return false;
}

static void add_cases(const decision_tree *tree, open_switch *open, const GPtrArray *entries,
                      guint level) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GHashTable) by_label =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < entries->len; i++) {
        const decision_entry *entry = entries->pdata[i];
        void *label = (void *)entry->labels[level];
        if (label && !g_hash_table_contains(by_label, label)) {
            g_hash_table_insert(by_label, label, g_ptr_array_new());
            g_ptr_array_add(labels, label);
        }
        g_ptr_array_add(label ? g_hash_table_lookup(by_label, label) : open->wild, (void *)entry);
    }
    for (guint i = 0; i < labels->len && spend_steps(tree->job, 1, tree->container); i++) {
        add_case(tree, open, labels->pdata[i], g_hash_table_lookup(by_label, labels->pdata[i]),
                 level);
    }
    if (open->wild->len > 0 || has_rule_for_nothing(tree->rules)) {
        add_case(tree, open, OTHER_LABEL, NULL, level);
    }
}

static bool names_a_value(const GPtrArray *entries, guint level) {
    for (guint i = 0; i < entries->len; i++) {
        if (((const decision_entry *)entries->pdata[i])->labels[level]) {
            return true;
        }
    }
    return false;
}

/* `entries` are those that match the groups before `level`, the best first. The objects that they
 * can lead to are added to `reached`. */
static tree_node *decide(const decision_tree *tree, const GPtrArray *entries, guint level,
                         GPtrArray *reached) {
    conversion *job = tree->job;
    while (level < tree->groups->len && !names_a_value(entries, level)) {
        level++;
    }
    if (level == tree->groups->len) {
        const decision_entry *best = entries->len > 0 ? entries->pdata[0] : NULL;
        g_ptr_array_add(reached, best ? (void *)best->object : NULL);
        return best ? best->tree : NULL;
    }
    if (!spend_steps(job, entries->len + SWITCH_STEPS, tree->container)) {
        return NULL;
    }
    const element *group = tree->groups->pdata[level];
    g_autoptr(GPtrArray) wild = g_ptr_array_new();
    g_autoptr(GPtrArray) by_case =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    open_switch open = {switch_on(job, group, tree->container), wild, by_case};
    add_cases(tree, &open, entries, level);
    if (tree->rules) {
        add_rules(job, open.node, tree->rules, by_case);
    }
    for (guint i = 0; i < by_case->len; i++) {
        g_ptr_array_extend(reached, by_case->pdata[i], NULL, NULL);
    }
    return close_switch(job, open.node, group);
}

tree_node *convert_decisions(conversion *job, const element *container) {
    g_autoptr(GPtrArray) groups = arguments_of(container);
    if (groups->len > MAX_GROUPS) {
        problem_about(job->problems, PROBLEM_LIMIT, container,
                      "it is left out, as it has more than %u groups", MAX_GROUPS);
        return NULL;
    }
    for (guint i = 0; i < groups->len; i++) {
        groups->pdata[i] = (void *)follow_to_group(job, groups->pdata[i]);
        if (!groups->pdata[i]) {
            problem_about(job->problems, PROBLEM_MISSING, container,
                          "it lacks one of its groups, and so plays nothing");
            return NULL;
        }
    }
    if (choice_of(container, "Mode", 0) != 0) {
        APPROXIMATE(job, container, "it takes the best match, and not one by weight");
    }
    bool is_music = is_a(container, "MusicSwitchContainer");
    decision_tree tree = {job, container, groups, is_music ? read_rules(job, container) : NULL};
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    const GPtrArray *entries = read_entries(&tree);
    size_t project_limit = job->step_limit;
    job->step_limit = MIN(project_limit, job->steps + MAX_OWN_STEPS);
    tree_node *root = decide(&tree, entries, 0, reached);
    bool is_whole = spend_steps(job, 0, container);
    job->step_limit = project_limit;
    return is_whole ? keep_bridges(job, root, container) : NULL;
}
