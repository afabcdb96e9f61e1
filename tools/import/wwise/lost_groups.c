#include "import/wwise/lost_groups.h"

#include "project/arena.h"

typedef struct recovery {
    authoring *project;
    problem_list *problems;
    GHashTable *last_values; /* for each group that was recovered; NULL while it has none */
} recovery;

static bool is_lost(const recovery *state, const element *link) {
    return link && *link->name && *link->id && !g_str_equal(link->id, NO_GUID) &&
           !g_hash_table_contains(state->project->by_id, link->id);
}

/* It stands where `link` does, and has its name and GUID. */
static element *new_object(recovery *state, const element *link, const char *tag) {
    element *object = ARENA_NEW(link->unit->storage, element);
    *object = (element){.tag = tag,
                        .name = link->name,
                        .id = link->id,
                        .text = "",
                        .line = link->line,
                        .unit = link->unit};
    g_hash_table_insert(state->project->by_id, (void *)object->id, object);
    g_ptr_array_add(state->project->objects, object);
    return object;
}

/* NULL unless the group is one that was lost. */
static element *lost_group(recovery *state, const element *link, bool is_state) {
    if (is_lost(state, link)) {
        element *group = new_object(state, link, is_state ? "StateGroup" : "SwitchGroup");
        group->first_child = ARENA_NEW(link->unit->storage, element);
        *group->first_child = (element){.tag = "ChildrenList",
                                        .name = "",
                                        .id = "",
                                        .text = "",
                                        .unit = link->unit,
                                        .parent = group};
        g_hash_table_insert(state->last_values, group, NULL);
        problem_about(
            state->problems, PROBLEM_RECOVERED, link,
            "its group '%s' is missing, and is rebuilt from the values that containers name",
            link->name);
    }
    element *group = link ? g_hash_table_lookup(state->project->by_id, link->id) : NULL;
    return g_hash_table_contains(state->last_values, group) ? group : NULL;
}

static void recover_value(recovery *state, element *group, const element *link) {
    if (group && is_lost(state, link)) {
        element *value = new_object(state, link, is_a(group, "StateGroup") ? "State" : "Switch");
        element *last = g_hash_table_lookup(state->last_values, group);
        value->parent = group->first_child;
        *(last ? &last->next : &value->parent->first_child) = value;
        g_hash_table_insert(state->last_values, group, value);
    }
}

static void recover_for_switch(recovery *state, const element *container) {
    element *group = lost_group(state, reference_of(container, "SwitchGroupOrStateGroup"), false);
    g_autoptr(GPtrArray) groupings = parts_of(group ? container : NULL, "Grouping");
    for (guint i = 0; i < groupings->len; i++) {
        recover_value(state, group, child_of(groupings->pdata[i], "SwitchRef", NULL));
    }
    recover_value(state, group, reference_of(container, "DefaultSwitchOrState"));
}

static void recover_for_decisions(recovery *state, const element *container) {
    g_autoptr(GPtrArray) groups = arguments_of(container);
    for (guint i = 0; i < groups->len; i++) {
        groups->pdata[i] = lost_group(state, groups->pdata[i], true);
    }
    g_autoptr(GPtrArray) entries = entries_of(container);
    for (guint i = 0; i < entries->len; i++) {
        g_autoptr(GPtrArray) path = path_of_entry(entries->pdata[i]);
        for (guint step = 0; step < MIN(path->len, groups->len); step++) {
            recover_value(state, groups->pdata[step], path->pdata[step]);
        }
    }
}

void recover_lost_groups(authoring *project, problem_list *problems) {
    g_autoptr(GHashTable) last_values = g_hash_table_new(NULL, NULL);
    recovery state = {project, problems, last_values};
    g_autoptr(GPtrArray) containers =
        authoring_objects(project, (const char *[]){"SwitchContainer", "MusicSwitchContainer",
                                                    "DialogueEvent", NULL});
    for (guint i = 0; i < containers->len; i++) {
        if (is_a(containers->pdata[i], "SwitchContainer")) {
            recover_for_switch(&state, containers->pdata[i]);
        } else {
            recover_for_decisions(&state, containers->pdata[i]);
        }
    }
}
