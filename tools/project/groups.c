#include "project/nodes.h"
#include "project/sections.h"
#include "project/switches.h"
#include "project/values.h"

#include <string.h>

typedef struct grouping {
    project_reader *reader;
    GPtrArray *member_names; /* of events, then groups: what a misspelt member may have meant */
    GHashTable *holders;     /* for an event or the name of a value, the last group to take it */
    size_t member_count;
} grouping;

static bool spend_members(grouping *state, size_t count, text_place place) {
    bool had_room = state->member_count <= MAX_EXPANSION;
    state->member_count += count;
    if (had_room && state->member_count > MAX_EXPANSION) {
        diagnose_error(state->reader->list, place, "groups have more than 10,000,000 members");
    }
    return state->member_count <= MAX_EXPANSION;
}

static void read_value_member(project_reader *reader, model_group *group, const doc_value *item) {
    const char *value_name = strchr(item->text, '=') + 1;
    g_autofree char *switch_name = g_strndup(item->text, strcspn(item->text, "="));
    const definition *named = names_find(&reader->switches, switch_name);
    if (named && switch_is_language(((const known_switch *)named->item)->model)) {
        diagnose_error(reader->list, item->place,
                       "a group cannot hold a language: the one that is set is always loaded");
        return;
    }
    const known_switch *owner = switch_resolve(reader, switch_name, item->place);
    const definition *value =
        owner ? names_resolve(reader, &owner->values, value_name, item->place) : NULL;
    if (value) {
        model_value member = {owner->model, value->index};
        g_array_append_val(group->values, member);
    }
}

static void read_member(grouping *state, definition *name, const doc_value *item) {
    project_reader *reader = state->reader;
    model_group *group = name->item;
    const definition *event = names_find(&reader->events, item->text);
    const definition *inner = names_find(&reader->groups, item->text);
    const GPtrArray *family = g_hash_table_lookup(reader->families, item->text);
    if (strchr(item->text, '=')) {
        read_value_member(reader, group, item);
    } else if (event) {
        g_ptr_array_add(group->events, ((const known_event *)event->item)->model);
    } else if (family) {
        if (spend_members(state, family->len, item->place)) {
            g_ptr_array_extend(group->events, (GPtrArray *)family, NULL, NULL);
        }
    } else if (inner) {
        names_refer(reader, name, (reference){.target = inner, .place = item->place});
    } else if (!g_hash_table_contains(reader->unread_words, item->text)) {
        diagnose_unknown(reader->list, item->place, "event or group", item->text,
                         (const char *const *)state->member_names->pdata, state->member_names->len);
    }
}

static void read_group(grouping *state, definition *name) {
    project_model *model = state->reader->model;
    model_group *group = name->item = ARENA_NEW(model->storage, model_group);
    *group = (model_group){name->name, name->place, name->index, arena_list(model->storage),
                           arena_array(model->storage, sizeof(model_value))};
    g_ptr_array_add(model->groups, group);
    guint count = doc_item_count(name->body);
    for (guint i = 0; i < count && spend_members(state, 1, name->place); i++) {
        const doc_value *item = doc_item(name->body, i);
        if (expect_text(state->reader, item, "an event, a group or SWITCH=VALUE")) {
            read_member(state, name, item);
        }
    }
}

static bool is_new_member(grouping *state, model_group *group, void *member) {
    bool is_new = g_hash_table_lookup(state->holders, member) != group;
    g_hash_table_insert(state->holders, member, group);
    return is_new;
}

static void drop_repeats(grouping *state, model_group *group) {
    guint kept = 0;
    for (guint i = 0; i < group->events->len; i++) {
        if (is_new_member(state, group, group->events->pdata[i])) {
            group->events->pdata[kept++] = group->events->pdata[i];
        }
    }
    g_ptr_array_set_size(group->events, (gint)kept);
    kept = 0;
    for (guint i = 0; i < group->values->len; i++) {
        model_value member = g_array_index(group->values, model_value, i);
        if (is_new_member(state, group, member.owner->values->pdata[member.value])) {
            g_array_index(group->values, model_value, kept++) = member;
        }
    }
    g_array_set_size(group->values, kept);
}

/* The groups inside it are flat already. */
static void flatten(grouping *state, const definition *name) {
    model_group *group = name->item;
    for (guint i = 0; i < reference_count(name); i++) {
        const reference *link = reference_at(name, i);
        const model_group *inner = link->target ? link->target->item : NULL;
        if (inner && spend_members(state, inner->events->len + inner->values->len, link->place)) {
            g_ptr_array_extend(group->events, inner->events, NULL, NULL);
            g_array_append_vals(group->values, inner->values->data, inner->values->len);
        }
    }
    drop_repeats(state, group);
}

void read_groups(project_reader *reader, const section_fields *sections) {
    const doc_value *section = join_section(reader, sections->groups);
    for (guint i = 0; i < doc_count(section); i++) {
        names_define(reader, &reader->groups, doc_at(section, i));
    }
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    grouping state = {reader, arena_list(reader->scratch), holders, 0};
    g_ptr_array_extend(state.member_names, reader->events.names, NULL, NULL);
    g_ptr_array_extend(state.member_names, reader->groups.names, NULL, NULL);
    for (guint i = 0; i < reader->groups.definitions->len; i++) {
        read_group(&state, names_at(&reader->groups, i));
    }
    const GPtrArray *order = names_in_order(reader, &reader->groups, "");
    for (guint i = 0; i < order->len; i++) {
        flatten(&state, order->pdata[i]);
    }
}
