#include "project/effects.h"

#include "project/amounts.h"
#include "project/names.h"
#include "project/values.h"

#include <string.h>

#define MAX_BUS_EFFECTS 16U
#define MAX_CUSTOM_SETTINGS 64U

/* Each setting is read into the one that suits it. */
typedef struct effect_fields {
    model_range amounts[EAR_MAX_EFFECT_SETTINGS];
    uint32_t words[EAR_MAX_EFFECT_SETTINGS];
} effect_fields;

static field field_of(const ear_setting_info *setting, size_t index) {
    static const ear_quantity quantities[] = {
        [EAR_SETTING_NUMBER] = EAR_QUANTITY_NUMBER,
        [EAR_SETTING_SECONDS] = EAR_QUANTITY_SECONDS,
        [EAR_SETTING_DECIBELS] = EAR_QUANTITY_DECIBELS,
        [EAR_SETTING_HERTZ] = EAR_QUANTITY_HERTZ,
    };
    if (setting->unit == EAR_SETTING_WORD) {
        return (field){.name = setting->name,
                       .type = VALUE_WORD,
                       .offset = offsetof(effect_fields, words) + index * sizeof(uint32_t),
                       .words = setting->words};
    }
    return (field){.name = setting->name,
                   .type = VALUE_AMOUNT,
                   .offset = offsetof(effect_fields, amounts) + index * sizeof(model_range),
                   .quantity = quantities[setting->unit],
                   .least = setting->least,
                   .most = setting->most};
}

field_table effect_settings(const ear_effect_info *info, field keys[EAR_MAX_EFFECT_SETTINGS]) {
    for (uint32_t i = 0; i < info->setting_count; i++) {
        keys[i] = field_of(&info->settings[i], i);
        keys[i].description = info->settings[i].description;
        keys[i].stands_alone = i == 0;
    }
    return (field_table){"setting", keys, info->setting_count};
}

/* `settings` is a map, the first setting alone, or NULL. */
static void read_settings_of(project_reader *reader, const doc_value *settings,
                             model_effect *effect) {
    const ear_effect_info *info = ear_effect_info_of(effect->kind);
    field keys[EAR_MAX_EFFECT_SETTINGS] = {0};
    field_table table = effect_settings(info, keys);
    effect_fields fields = {0};
    for (uint32_t i = 0; i < info->setting_count; i++) {
        fields.words[i] = EAR_NONE;
        fields.amounts[i].low = info->settings[i].default_value;
    }
    if (settings && settings->kind == DOC_TEXT && !doc_is_blank(settings)) {
        read_field_value(reader, &keys[0], settings, (char *)&fields + keys[0].offset);
    } else if (settings) {
        read_fields(reader, settings, &table, SCOPE_ANYWHERE, &fields);
    }
    for (uint32_t i = 0; i < info->setting_count; i++) {
        model_effect_setting setting = {
            keys[i].name, fields.words[i] != EAR_NONE ? fields.words[i] : fields.amounts[i].low};
        g_array_append_val(effect->settings, setting);
    }
}

static bool read_built_in(project_reader *reader, const doc_value *name, const doc_value *settings,
                          model_effect *effect) {
    if (!expect_text(reader, name, "an effect, such as reverb")) {
        return false;
    }
    const char *words[EAR_EFFECT_KIND_COUNT + 2] = {[EAR_EFFECT_KIND_COUNT] = CUSTOM_EFFECT};
    for (uint32_t kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        words[kind] = ear_effect_info_of(kind)->word;
    }
    if (!read_word(reader, "effect", words, name, &effect->kind)) {
        return false;
    }
    if (effect->kind == EAR_EFFECT_KIND_COUNT) {
        diagnose_error(reader->list, name->place, "name the game's effect, as in {custom: NAME}");
        return false;
    }
    effect->name = words[effect->kind];
    read_settings_of(reader, settings, effect);
    return true;
}

static bool read_custom(project_reader *reader, const doc_value *map, const doc_value *name,
                        model_effect *effect) {
    static const field number = {.quantity = EAR_QUANTITY_NUMBER};
    if (doc_count(map) > MAX_CUSTOM_SETTINGS + 1) {
        diagnose_error(reader->list, map->place, "an effect has %u settings at most",
                       MAX_CUSTOM_SETTINGS);
        return false;
    }
    for (guint i = 0; i < doc_count(map); i++) {
        doc_entry entry = doc_at(map, i);
        if (strcmp(entry.key->text, CUSTOM_EFFECT) == 0) {
            continue;
        }
        model_effect_setting setting = {read_outside_name(reader, entry.key, "setting"), 0};
        if (read_amount(reader, &number, entry.value, &setting.value) && setting.name) {
            g_array_append_val(effect->settings, setting);
        }
    }
    effect->name = read_outside_name(reader, name, "effect");
    return effect->name != NULL;
}

static bool read_effect(project_reader *reader, const doc_value *item, model_effect *effect) {
    if (item->kind != DOC_MAP) {
        return read_built_in(reader, item, NULL, effect);
    }
    const doc_value *custom = doc_find(item, CUSTOM_EFFECT);
    if (custom) {
        return read_custom(reader, item, custom, effect);
    }
    if (doc_count(item) != 1) {
        diagnose_error(reader->list, item->place,
                       "an effect is one kind with its settings inside it, as in [{reverb: {decay: "
                       "2s}}, delay]");
        return false;
    }
    return read_built_in(reader, doc_at(item, 0).key, doc_at(item, 0).value, effect);
}

void read_effects(project_reader *reader, const doc_value *list, GArray *effects) {
    if (doc_item_count(list) > MAX_BUS_EFFECTS) {
        diagnose_error(reader->list, list->place, "a bus has %u effects at most", MAX_BUS_EFFECTS);
        return;
    }
    for (guint i = 0; i < doc_item_count(list); i++) {
        const doc_value *item = doc_item(list, i);
        model_effect effect = {item->place, EAR_NONE, NULL,
                               arena_array(reader->model->storage, sizeof(model_effect_setting))};
        if (read_effect(reader, item, &effect)) {
            g_array_append_val(effects, effect);
        }
    }
}
