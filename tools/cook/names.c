/* The index from ids to records. Two names that a game could not tell apart are refused. */
#include "common/order.h"
#include "cook/cooker.h"

#include <string.h>

typedef struct name_entry {
    ear_bank_name record;
    const char *name;
    text_place place;
} name_entry;

static void add_name(GArray *entries, uint32_t scope, uint32_t index, const char *name,
                     text_place place) {
    table_add(entries, &(name_entry){{ear_id_of(name), scope, index}, name, place});
}

static void add_switch_names(const cooker *cook, GArray *entries, const model_switch *subject) {
    add_name(entries, EAR_SCOPE_SWITCH, subject->index, subject->name, subject->place);
    for (uint32_t i = 0; i < subject->values->len; i++) {
        add_name(entries, EAR_SCOPE_VALUES + subject->index, cooker_value(cook, subject, i),
                 subject->values->pdata[i], subject->place);
    }
}

static void add_event_names(GArray *entries, const model_event *event) {
    add_name(entries, EAR_SCOPE_EVENT, event->index, event->name, event->place);
    if (event->number != EAR_NONE) {
        ear_bank_name record = {event->number, EAR_SCOPE_EVENT, event->index};
        table_add(entries, &(name_entry){record, event->name, event->place});
    }
}

static void add_mix_names(const project_model *model, GArray *entries) {
    for (uint32_t i = 0; i < model->buses->len; i++) {
        const model_bus *bus = model->buses->pdata[i];
        add_name(entries, EAR_SCOPE_BUS, i, bus->name, bus->place);
    }
    for (uint32_t i = EAR_DISTANCE_PARAMETER + 1; i < model->parameters->len; i++) {
        const model_parameter *parameter = model->parameters->pdata[i];
        if (!parameter->when_switch) {
            add_name(entries, EAR_SCOPE_PARAMETER, i, parameter->name, parameter->place);
        }
    }
    for (uint32_t i = 0; i < model->snapshots->len; i++) {
        const model_snapshot *snapshot = model->snapshots->pdata[i];
        add_name(entries, EAR_SCOPE_SNAPSHOT, i, snapshot->name, snapshot->place);
    }
}

static GArray *gather_names(const cooker *cook) {
    const project_model *model = cook->model;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(name_entry));
    for (uint32_t i = 0; i < model->events->len; i++) {
        add_event_names(entries, model->events->pdata[i]);
    }
    for (uint32_t i = 0; i < model->groups->len; i++) {
        const model_group *group = model->groups->pdata[i];
        add_name(entries, EAR_SCOPE_GROUP, i, group->name, group->place);
    }
    for (uint32_t i = 0; i < model->signals->len; i++) {
        const model_signal *signal = model->signals->pdata[i];
        if (!strchr(signal->name, '*')) {
            add_name(entries, EAR_SCOPE_SIGNAL, signal->event->index, signal->name, signal->place);
        }
    }
    add_mix_names(model, entries);
    for (uint32_t i = 0; i < model->switches->len; i++) {
        add_switch_names(cook, entries, model->switches->pdata[i]);
    }
    return entries;
}

static int by_scope_and_id(const void *a, const void *b) {
    const ear_bank_name *left = a;
    const ear_bank_name *right = b;
    int order = ORDER_OF(left->scope, right->scope);
    return order ? order : ORDER_OF(left->id, right->id);
}

/* `load` takes an event or a group, and `set` a switch or a parameter, so their ids must differ
 * too. */
static int by_clash(const void *a, const void *b) {
    ear_bank_name pair[] = {((const name_entry *)a)->record, ((const name_entry *)b)->record};
    for (size_t i = 0; i < EAR_COUNT_OF(pair); i++) {
        if (pair[i].scope == EAR_SCOPE_GROUP) {
            pair[i].scope = EAR_SCOPE_EVENT;
        } else if (pair[i].scope == EAR_SCOPE_PARAMETER) {
            pair[i].scope = EAR_SCOPE_SWITCH;
        }
    }
    return by_scope_and_id(&pair[0], &pair[1]);
}

static void refuse_clashes(diagnostics *list, GArray *entries) {
    g_array_sort(entries, by_clash);
    for (uint32_t i = 0; i < entries->len; i++) {
        const name_entry *entry = &g_array_index(entries, name_entry, i);
        if (entry->record.id == EAR_NO_ID) {
            diagnose_error(list, entry->place, "the id of '%s' is reserved; rename it",
                           entry->name);
        } else if (i > 0 && by_clash(entry - 1, entry) == 0 &&
                   strcmp(entry[-1].name, entry->name) != 0) {
            diagnose_error(list, entry->place,
                           "'%s' has the same id as '%s' (%s:%u:%u); change one of them",
                           entry->name, entry[-1].name, entry[-1].place.file, entry[-1].place.line,
                           entry[-1].place.column);
        }
    }
}

void cook_names(cooker *cook) {
    g_autoptr(GArray) entries = gather_names(cook);
    refuse_clashes(cook->list, entries);
    for (uint32_t i = 0; i < entries->len; i++) {
        table_add(cook->tables.names, &g_array_index(entries, name_entry, i).record);
    }
    g_array_sort(cook->tables.names, by_scope_and_id);
}
