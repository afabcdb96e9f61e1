/* The sections of a project that become one record for each entry, in the model's order. */
#include "cook/cooker.h"

static void add_settings(cooker *cook) {
    const model_settings *settings = &cook->model->settings;
    ear_bank_settings record = {
        .voices = settings->voices,
        .instances = settings->instances,
        .memory_bytes = settings->memory_bytes,
        .keep_ticks = ear_ticks_of_seconds(settings->keep_s),
        .occlusion_db = -12,
        .occlusion_lowpass_octaves = (float)ear_log2(1000),
    };
    table_add(cook->tables.settings, &record);
    ear_bank_parameter distance = {.name = tables_add_text(&cook->tables, "distance")};
    table_add(cook->tables.parameters, &distance);
    ear_bank_extra plain = {
        .lowpass_octaves = {EAR_OPEN_LOWPASS_OCTAVES, EAR_OPEN_LOWPASS_OCTAVES},
        .timeline = EAR_NONE,
    };
    table_add(cook->tables.extras, &plain);
}

static void add_switch(bank_tables *tables, const model_switch *subject) {
    uint32_t first = tables->values->len;
    for (uint32_t i = 0; i < subject->values->len; i++) {
        g_autofree char *name = g_strconcat(subject->name, "=", subject->values->pdata[i], NULL);
        ear_bank_value value = {.name = tables_add_text(tables, name), .owner = subject->index};
        table_add(tables->values, &value);
    }
    bool has_default = subject->default_value != EAR_NONE;
    ear_bank_switch record = {
        .name = tables_add_text(tables, subject->name),
        .default_value = has_default ? first + subject->default_value : EAR_NONE,
        .values = table_since(tables->values, first),
    };
    table_add(tables->switches, &record);
}

static void add_bus(cooker *cook, const model_bus *bus) {
    ear_bank_bus record = {
        .name = tables_add_text(&cook->tables, bus->name),
        .parent = bus->parent ? bus->parent->index : EAR_NONE,
        .volume_db = (float)bus->volume_db,
        .lowpass_octaves = EAR_OPEN_LOWPASS_OCTAVES,
        .highpass_octaves = EAR_OPEN_HIGHPASS_OCTAVES,
    };
    table_add(cook->tables.buses, &record);
}

static void add_event(bank_tables *tables, const model_event *event) {
    ear_bank_event record = {
        .name = tables_add_text(tables, event->name),
        .flags = (event->preload ? EAR_EVENT_PRELOAD : 0U) |
                 (event->on_reference ? EAR_EVENT_ON_REFERENCE : 0U),
        .number = event->number,
        .priority = EAR_NONE,
        .cone = {-1, -1, 0, EAR_OPEN_LOWPASS_OCTAVES},
        .patience_ticks = ear_ticks_of_seconds(event->patience_s),
    };
    table_add(tables->events, &record);
}

/* `namesake` is the event that has the group's name, or NULL. */
static void add_group(cooker *cook, const model_group *group, const model_event *namesake) {
    GArray *indices = cook->tables.indices;
    ear_bank_group record = {.name = tables_add_text(&cook->tables, group->name)};

    uint32_t first = indices->len;
    for (uint32_t i = 0; i < group->events->len; i++) {
        table_add(indices, &((const model_event *)group->events->pdata[i])->index);
    }
    if (namesake && !g_ptr_array_find(group->events, namesake, NULL)) {
        table_add(indices, &namesake->index);
    }
    record.events = table_since(indices, first);

    first = indices->len;
    for (uint32_t i = 0; i < group->values->len; i++) {
        model_value member = g_array_index(group->values, model_value, i);
        uint32_t value = cooker_value(cook, member.owner, member.value);
        table_add(indices, &value);
    }
    record.values = table_since(indices, first);
    table_add(cook->tables.groups, &record);
}

void cook_sections(cooker *cook) {
    const project_model *model = cook->model;
    add_settings(cook);
    for (uint32_t i = 0; i < model->switches->len; i++) {
        add_switch(&cook->tables, model->switches->pdata[i]);
    }
    for (uint32_t i = 0; i < model->buses->len; i++) {
        add_bus(cook, model->buses->pdata[i]);
    }
    g_autoptr(GHashTable) events = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < model->events->len; i++) {
        model_event *event = model->events->pdata[i];
        add_event(&cook->tables, event);
        g_hash_table_insert(events, (void *)event->name, event);
    }
    for (uint32_t i = 0; i < model->groups->len; i++) {
        const model_group *group = model->groups->pdata[i];
        add_group(cook, group, g_hash_table_lookup(events, group->name));
    }
}
