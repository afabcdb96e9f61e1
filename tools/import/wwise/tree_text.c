/* Turns trees into YAML values, within the limits of a project. */
#include "import/wwise/tree.h"

#include <string.h>

#define MAX_LEVELS 64U
#define MAX_EVENT_NODES 100000U
/* Some way under the project's own, to leave room for switches, buses and the user's events. */
#define MAX_WRITTEN_NODES 900000U
#define MAX_WRITTEN_KEYS 1700000U
#define MAX_EXPANDED_NODES 9500000U

typedef struct written_tree {
    const char *name;
    uint32_t levels;
    size_t expanded_count; /* through `event:` */
    size_t node_count;     /* as written, with points and commands */
    /* The cooker stores each case's path of values, and counts that with the nodes. */
    size_t case_count;
    size_t value_count;
} written_tree;

typedef struct tree_writer {
    conversion *job;
    const tree_node *top; /* is spelt out even if it is shared */
    written_tree size;
} tree_writer;

static size_t count_keys(json_t *value) {
    size_t count = json_object_size(value);
    for (void *entry = json_object_iter(value); entry;
         entry = json_object_iter_next(value, entry)) {
        count += count_keys(json_object_iter_value(entry));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        count += count_keys(json_array_get(value, i));
    }
    return count;
}

typedef struct inheritance {
    const char *values[HERITAGE_COUNT];
    uint32_t level;
    uint32_t switch_depth;
} inheritance;

static const char *const KIND_KEYS[] = {
    [TREE_FILE] = "file",         [TREE_SILENCE] = "silence", [TREE_DO] = "do",
    [TREE_RANDOM] = "random",     [TREE_SHUFFLE] = "shuffle", [TREE_CYCLE] = "cycle",
    [TREE_SEQUENCE] = "sequence", [TREE_LAYERS] = "layers",   [TREE_SCATTER] = "scatter",
    [TREE_SWITCH] = "switch",     [TREE_WRAP] = "sequence"};

static tree_node *only_child(const tree_node *wrap) {
    return g_array_index(wrap->links, tree_link, 0).node;
}

/* A lone file reads better each time than a name for it would. */
static bool is_worth_a_name(const tree_node *node) {
    for (; node->kind == TREE_WRAP; node = only_child(node)) {
        if (node->traits.curves) {
            return true;
        }
    }
    return node->links->len > 0;
}

void tree_count_uses(tree_node *tree) {
    if (tree && ++tree->use_count == 1) {
        tree_count_uses(tree->traits.needs);
        for (guint i = 0; i < tree->links->len; i++) {
            tree_count_uses(g_array_index(tree->links, tree_link, i).node);
        }
    }
}

static bool is_shared(const tree_writer *writer, const tree_node *node) {
    return node->kind == TREE_EVENT ||
           (node != writer->top && node->use_count > 1 && is_worth_a_name(node));
}

json_t *tree_shorthand(json_t *map) {
    json_t *path = json_object_get(map, "file");
    bool is_bare = g_strcmp0(json_string_value(json_object_get(map, "silence")), "0s") == 0;
    if (json_object_size(map) != 1 || (!path && !is_bare)) {
        return map;
    }
    json_t *word = path ? json_incref(path) : json_string("silence");
    json_decref(map);
    return word;
}

static json_t *describe_node(tree_writer *writer, tree_node *node, inheritance above);

/* The limit that what has been described passes, or NULL. */
static const char *limit_passed(const tree_writer *writer, size_t key_count) {
    const written_tree *size = &writer->size;
    if (size->levels > MAX_LEVELS || size->expanded_count > MAX_EVENT_NODES) {
        return "it has more than the 64 levels or 100,000 nodes that an event may";
    }
    const conversion *job = writer->job;
    bool fits =
        job->node_count + size->node_count <= MAX_WRITTEN_NODES &&
        job->key_count + key_count <= MAX_WRITTEN_KEYS &&
        job->expanded_count + size->expanded_count + size->value_count <= MAX_EXPANDED_NODES;
    return fits ? NULL : "the project has as many nodes as it may";
}

/* A new map, which is a bare silence if the tree is too large. */
static json_t *describe_top(tree_writer *writer, tree_node *tree, const element *origin) {
    conversion *job = writer->job;
    json_t *map = describe_node(writer, tree, (inheritance){{[HERITAGE_BUS] = "master"}, 0, 0});
    written_tree *size = &writer->size;
    size_t key_count = 1 + count_keys(map);
    const char *fault = limit_passed(writer, key_count);
    if (fault) {
        problem_about(job->problems, PROBLEM_LIMIT, origin, "it is left silent, as %s", fault);
        json_decref(map);
        map = json_pack("{ss}", "silence", "0s");
        *size = (written_tree){.levels = 1, .expanded_count = 1, .node_count = 1};
    }
    job->node_count += size->node_count;
    job->key_count += fault ? 2 : key_count;
    job->expanded_count += size->expanded_count + size->value_count;
    return map;
}

static const written_tree *write_shared(conversion *job, tree_node *node) {
    if (!node->shared) {
        tree_writer writer = {job, node, {0}};
        json_t *map = describe_top(&writer, node, node->origin);
        if (node->has_switch) {
            json_object_set_new(map, "loading", json_string("on_reference"));
        }
        node->shared = arena_keep(job->storage, g_memdup2(&writer.size, sizeof writer.size));
        node->shared->name = claim_name(job, job->taken[SECTION_EVENTS],
                                        keep_text(job, "shared.%s", node->origin->name));
        project_entry *entry = add_project_entry(job, SECTION_EVENTS, node->origin,
                                                 node->shared->name, tree_shorthand(map));
        entry->is_shared_tree = true;
    }
    return node->shared;
}

static void describe_rule(tree_writer *writer, json_t *map, const tree_link *link, json_t *via) {
    json_t *rule = json_copy(link->rule);
    json_t *from = json_object_get(rule, "from");
    json_t *to = json_object_get(rule, "to");
    size_t pair_count = MAX(json_array_size(from), 1) * MAX(json_array_size(to), 1);
    writer->size.node_count += 1 + pair_count + json_array_size(from) + json_array_size(to);
    if (via) {
        json_object_set_new(rule, "via", via);
    }
    if (!from && !to) {
        json_object_set_new(map, "transition", rule);
        return;
    }
    if (!json_object_get(map, "transitions")) {
        json_object_set_new(map, "transitions", json_array());
    }
    json_array_append_new(json_object_get(map, "transitions"), rule);
}

/* A new list, or for a switch a map. A switch's rules go straight into `map`. */
static json_t *describe_links(tree_writer *writer, const tree_node *node, inheritance inner,
                              json_t *map) {
    json_t *children = node->kind == TREE_SWITCH ? json_object() : json_array();
    for (guint i = 0; i < node->links->len && writer->size.expanded_count <= MAX_EVENT_NODES; i++) {
        const tree_link *link = &g_array_index(node->links, tree_link, i);
        json_t *child = link->node ? describe_node(writer, link->node, inner) : NULL;
        if (link->weight > 0) {
            json_object_set_new(child, "weight", yaml_number(link->weight));
        }
        child = child ? tree_shorthand(child) : NULL;
        if (link->rule) {
            describe_rule(writer, map, link, child);
        } else if (link->label) {
            json_object_set_new(children, link->label, child);
        } else {
            json_array_append_new(children, child);
        }
    }
    if (node->kind == TREE_SWITCH && node->is_accompanied && !node->has_every_case &&
        !json_object_get(children, OTHER_LABEL)) {
        json_object_set_new(children, OTHER_LABEL, json_string("silence"));
        writer->size.node_count++;
        writer->size.expanded_count++;
    }
    return children;
}

static void describe_heritage(const tree_node *node, bool takes_files, inheritance *below,
                              json_t *map) {
    for (heritage kind = 0; kind < HERITAGE_COUNT; kind++) {
        const char *value = node->heritage[kind];
        if (!value || !*value || g_strcmp0(value, below->values[kind]) == 0 ||
            (kind == HERITAGE_STREAM && !takes_files)) {
            continue;
        }
        below->values[kind] = value;
        if (kind != HERITAGE_TEMPO) {
            json_object_set_new(map, kind == HERITAGE_BUS ? "bus" : "stream", json_string(value));
            continue;
        }
        const char *meter = strchr(value, ' ') + 1;
        json_object_set_new(map, "tempo", json_stringn(value, (size_t)(meter - 1 - value)));
        if (!g_str_equal(meter, "4/4")) {
            json_object_set_new(map, "meter", json_string(meter));
        }
    }
}

/* The children come last, so that what is said of them all stands at the top. */
static void describe_core(tree_writer *writer, tree_node *core, inheritance inner, json_t *map) {
    if (core->kind == TREE_WRAP) {
        json_object_set_new(map, KIND_KEYS[TREE_WRAP],
                            json_pack("[o]", tree_shorthand(describe_node(writer, core, inner))));
    } else if (core->links->len > 0) {
        json_t *children = describe_links(writer, core, inner, map);
        json_object_set_new(map, core->kind == TREE_SWITCH ? "cases" : KIND_KEYS[core->kind],
                            children);
    }
    writer->size.node_count += json_array_size(core->content);
}

/* A switch on the language has a case for each, whichever of them are written. */
static void count_cases(tree_writer *writer, const tree_node *core, inheritance *inner) {
    const char *content = json_is_string(core->content) ? json_string_value(core->content) : "";
    bool is_by_language =
        core->kind == TREE_SWITCH ? g_str_equal(content, "language") : strchr(content, '{') != NULL;
    if (core->kind != TREE_SWITCH && !is_by_language) {
        return;
    }
    size_t count = is_by_language ? writer->job->languages->len : core->links->len;
    writer->size.case_count += count;
    writer->size.value_count += count * ++inner->switch_depth;
    if (is_by_language) {
        writer->size.node_count += count;
        writer->size.expanded_count += 2 * count;
    }
}

/* It is never heard, so it gives way to a limit before the event does. */
static void describe_needs(tree_writer *writer, tree_node *needs, inheritance inner, json_t *map) {
    if (!needs || limit_passed(writer, 0)) {
        return;
    }
    written_tree before = writer->size;
    inheritance apart = {{[HERITAGE_BUS] = "master"}, inner.level, inner.switch_depth};
    json_object_set_new(map, "needs", tree_shorthand(describe_node(writer, needs, apart)));
    if (limit_passed(writer, 0)) {
        problem_about(writer->job->problems, PROBLEM_LIMIT, needs->origin,
                      "it is left out of the leaves of what needs it, which would be too large");
        json_object_del(map, "needs");
        writer->size = before;
    }
}

static json_t *describe_node(tree_writer *writer, tree_node *node, inheritance above) {
    node_traits traits = {0};
    tree_node *core = node;
    while (core->kind == TREE_WRAP && !is_shared(writer, core) &&
           traits_merge(writer->job, &traits, &core->traits)) {
        core = only_child(core);
    }
    const written_tree *shared = is_shared(writer, core) ? write_shared(writer->job, core) : NULL;
    json_t *map = json_object();
    if (shared) {
        json_object_set_new(map, "event", json_string(shared->name));
    } else if (core->content) {
        json_object_set(map, KIND_KEYS[core->kind], core->content);
    }
    if (!shared && core->details) {
        json_object_update(map, core->details);
    }
    inheritance inner = above;
    inner.level++;
    if (!shared || traits.length_s > 0) {
        describe_heritage(node, !shared, &inner, map);
    }
    written_tree *size = &writer->size;
    size->node_count += 1 + traits_describe(&traits, map);
    size->expanded_count += 1 + (shared ? shared->expanded_count : 0);
    size->levels = MAX(size->levels, inner.level + (shared ? shared->levels : 0));
    if (shared) {
        size->case_count += shared->case_count;
        size->value_count += shared->value_count + shared->case_count * inner.switch_depth;
    } else {
        count_cases(writer, core, &inner);
        describe_core(writer, core, inner, map);
    }
    describe_needs(writer, traits.needs, inner, map);
    return map;
}

json_t *tree_describe(conversion *job, tree_node *tree, tree_node *mention) {
    tree_writer writer = {job, NULL, {0}};
    json_t *map = describe_top(&writer, tree ? tree : tree_silence(job, mention->origin, (span){0}),
                               mention->origin);
    mention->shared = arena_keep(job->storage, g_memdup2(&writer.size, sizeof writer.size));
    mention->shared->name = name_of(job, mention->origin);
    return map;
}
