/* Settings, buses, effects and snapshots. */
#include "bank/checks.h"
#include "dsp/effect_kinds.h"

static bool settings_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_settings *settings = &bank->settings[index];
    return settings->voices >= 1 && settings->voices <= EAR_MAX_VOICES &&
           settings->instances >= 1 && settings->instances <= EAR_MAX_INSTANCES &&
           time_ok(settings->keep_ticks) && gain_ok(settings->occlusion_db) &&
           corner_ok(settings->occlusion_lowpass_octaves);
}

static bool send_ok(const ear_bank *bank, uint32_t index) {
    return bank->sends[index].bus < COUNT(buses) && gain_ok(bank->sends[index].volume_db);
}

static bool duck_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_duck *duck = &bank->ducks[index];
    return duck->by_bus < COUNT(buses) && gain_ok(duck->volume_db) && time_ok(duck->attack_ticks) &&
           time_ok(duck->release_ticks);
}

static bool effect_setting_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_effect_setting *setting = &bank->effect_settings[index];
    return setting->name < COUNT(text) && between(setting->value, -FLT_MAX, FLT_MAX);
}

static bool built_in_ok(const ear_bank *bank, const ear_bank_effect *effect) {
    const ear_effect_info *info = ear_effect_info_of(effect->kind);
    if (!info || effect->settings.count != info->setting_count) {
        return false;
    }
    const ear_bank_effect_setting *settings = &bank->effect_settings[effect->settings.first];
    for (uint32_t i = 0; i < info->setting_count; i++) {
        if (!ear_setting_allows(&info->settings[i], settings[i].value)) {
            return false;
        }
    }
    return true;
}

static bool effect_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_effect *effect = &bank->effects[index];
    return effect->name < COUNT(text) && within(effect->settings, COUNT(effect_settings)) &&
           (effect->kind == EAR_NONE || built_in_ok(bank, effect));
}

static bool bus_curves_ok(const ear_bank *bank, ear_span curves) {
    for (uint32_t i = 0; i < curves.count; i++) {
        const ear_bank_curve *curve = &bank->curves[curves.first + i];
        if (curve->parameter == EAR_DISTANCE_PARAMETER || curve->target == EAR_CURVE_PITCH ||
            curve->target == EAR_CURVE_PAN) {
            return false;
        }
    }
    return true;
}

/* The mixer runs the buses from last to first. */
static bool routes_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_bus *bus = &bank->buses[index];
    for (uint32_t i = 0; i < bus->sends.count; i++) {
        if (bank->sends[bus->sends.first + i].bus >= index) {
            return false;
        }
    }
    return index == EAR_MASTER_BUS ? bus->parent == EAR_NONE : bus->parent < index;
}

static bool bus_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_bus *bus = &bank->buses[index];
    return bus->name < COUNT(text) && gain_ok(bus->volume_db) && corner_ok(bus->lowpass_octaves) &&
           corner_ok(bus->highpass_octaves) && limit_ok(bus->limit) &&
           within(bus->ducks, COUNT(ducks)) && within(bus->effects, COUNT(effects)) &&
           within(bus->curves, COUNT(curves)) && bus_curves_ok(bank, bus->curves) &&
           within(bus->sends, COUNT(sends)) && routes_ok(bank, index);
}

static bool bus_change_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_bus_change *change = &bank->bus_changes[index];
    return change->bus < COUNT(buses) && gain_ok(change->volume_db) &&
           corner_ok(change->lowpass_octaves) && corner_ok(change->highpass_octaves);
}

static bool snapshot_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_snapshot *snapshot = &bank->snapshots[index];
    return snapshot->name < COUNT(text) && within(snapshot->changes, COUNT(bus_changes));
}

bool ear_check_mix(const ear_bank *bank) {
    return COUNT(settings) == 1 && COUNT(buses) > 0 && COUNT(buses) <= EAR_MAX_BUSES &&
           all_ok(bank, COUNT(settings), settings_ok) && all_ok(bank, COUNT(sends), send_ok) &&
           all_ok(bank, COUNT(ducks), duck_ok) &&
           all_ok(bank, COUNT(effect_settings), effect_setting_ok) &&
           all_ok(bank, COUNT(effects), effect_ok) && all_ok(bank, COUNT(buses), bus_ok) &&
           all_ok(bank, COUNT(bus_changes), bus_change_ok) &&
           all_ok(bank, COUNT(snapshots), snapshot_ok);
}
