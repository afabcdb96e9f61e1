/* Buses, with what hangs from them, and snapshots. */
#include "cook/units.h"

static ear_span add_sends(bank_tables *tables, const GArray *sends) {
    uint32_t first = tables->sends->len;
    for (uint32_t i = 0; i < sends->len; i++) {
        const model_send *send = &g_array_index(sends, model_send, i);
        table_add(tables->sends, &(ear_bank_send){send->bus->index, (float)send->volume_db});
    }
    return table_since(tables->sends, first);
}

static ear_span add_ducks(bank_tables *tables, const GArray *ducks) {
    uint32_t first = tables->ducks->len;
    for (uint32_t i = 0; i < ducks->len; i++) {
        const model_duck *duck = &g_array_index(ducks, model_duck, i);
        ear_bank_duck record = {
            .by_bus = duck->by->index,
            .volume_db = (float)duck->volume_db,
            .attack_ticks = ear_ticks_of_seconds(duck->attack_s),
            .release_ticks = ear_ticks_of_seconds(duck->release_s),
        };
        table_add(tables->ducks, &record);
    }
    return table_since(tables->ducks, first);
}

static ear_span add_effect_settings(bank_tables *tables, const GArray *settings) {
    uint32_t first = tables->effect_settings->len;
    for (uint32_t i = 0; i < settings->len; i++) {
        const model_effect_setting *setting = &g_array_index(settings, model_effect_setting, i);
        ear_bank_effect_setting record = {tables_share_text(tables, setting->name),
                                          (float)setting->value};
        table_add(tables->effect_settings, &record);
    }
    return table_since(tables->effect_settings, first);
}

static ear_span add_effects(bank_tables *tables, const GArray *effects) {
    uint32_t first = tables->effects->len;
    for (uint32_t i = 0; i < effects->len; i++) {
        const model_effect *effect = &g_array_index(effects, model_effect, i);
        ear_bank_effect record = {effect->kind, tables_share_text(tables, effect->name), {0, 0}};
        record.settings = add_effect_settings(tables, effect->settings);
        table_add(tables->effects, &record);
    }
    return table_since(tables->effects, first);
}

static void add_bus(cooker *cook, const model_bus *bus) {
    bank_tables *tables = &cook->tables;
    ear_bank_bus record = {
        .name = tables_add_text(tables, bus->name),
        .parent = bus->parent ? bus->parent->index : EAR_NONE,
        .volume_db = (float)bus->sound.volume_db.low,
        .lowpass_octaves = lowpass_of(bus->sound.lowpass_hz).low,
        .highpass_octaves = highpass_of(bus->sound.highpass_hz).low,
        .curves = add_curves(tables, bus->sound.curves),
        .sends = add_sends(tables, bus->sends),
        .ducks = add_ducks(tables, bus->ducks),
        .limit = limit_of(bus->limit),
    };
    record.effects = add_effects(tables, bus->effects);
    table_add(tables->buses, &record);
}

static void add_snapshot(bank_tables *tables, const model_snapshot *snapshot) {
    uint32_t first = tables->bus_changes->len;
    for (uint32_t i = 0; i < snapshot->changes->len; i++) {
        const model_bus_change *change = &g_array_index(snapshot->changes, model_bus_change, i);
        ear_bank_bus_change record = {
            .bus = change->bus->index,
            .volume_db = (float)change->volume_db,
            .lowpass_octaves = lowpass_of(change->lowpass_hz).low,
            .highpass_octaves = highpass_of(change->highpass_hz).low,
        };
        table_add(tables->bus_changes, &record);
    }
    ear_bank_snapshot record = {tables_add_text(tables, snapshot->name),
                                table_since(tables->bus_changes, first)};
    table_add(tables->snapshots, &record);
}

void cook_mix(cooker *cook) {
    for (uint32_t i = 0; i < cook->model->buses->len; i++) {
        add_bus(cook, cook->model->buses->pdata[i]);
    }
    for (uint32_t i = 0; i < cook->model->snapshots->len; i++) {
        add_snapshot(&cook->tables, cook->model->snapshots->pdata[i]);
    }
}
