/* The sections of a project that become one record for each entry, in the model's order. */
#include "cook/units.h"

#include <string.h>

static void add_settings(cooker *cook) {
    const model_settings *settings = &cook->model->settings;
    ear_bank_settings record = {
        .voices = settings->voices,
        .instances = settings->instances,
        .memory_bytes = settings->memory_bytes,
        .keep_ticks = ear_ticks_of_seconds(settings->keep_s),
        .occlusion_db = (float)settings->occlusion_db,
        .occlusion_lowpass_octaves = octaves_of(settings->occlusion_lowpass_hz),
    };
    table_add(cook->tables.settings, &record);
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

static void add_parameter(cooker *cook, const model_parameter *parameter) {
    bank_tables *tables = &cook->tables;
    ear_bank_parameter record = {
        .name = tables_add_text(tables, parameter->name),
        .default_value = (float)parameter->default_value,
        .range = {(float)parameter->low, (float)parameter->high},
        .glide_ticks = ear_ticks_of_seconds(parameter->glide_s),
        .when = parameter->when_switch
                    ? cooker_value(cook, parameter->when_switch, parameter->when_value)
                    : EAR_NONE,
    };
    table_add(tables->parameters, &record);
}

/* A signal with an exact name needs only its entry in the index of names. */
static void add_patterns(bank_tables *tables, const GPtrArray *signals) {
    for (uint32_t i = 0; i < signals->len; i++) {
        const model_signal *signal = signals->pdata[i];
        if (strchr(signal->name, '*')) {
            ear_bank_pattern record = {tables_add_text(tables, signal->name), signal->event->index};
            table_add(tables->patterns, &record);
        }
    }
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
    for (uint32_t i = 0; i < model->parameters->len; i++) {
        add_parameter(cook, model->parameters->pdata[i]);
    }
    add_patterns(&cook->tables, model->signals);
    g_autoptr(GHashTable) events = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < model->events->len; i++) {
        model_event *event = model->events->pdata[i];
        g_hash_table_insert(events, (void *)event->name, event);
    }
    for (uint32_t i = 0; i < model->groups->len; i++) {
        const model_group *group = model->groups->pdata[i];
        add_group(cook, group, g_hash_table_lookup(events, group->name));
    }
}
