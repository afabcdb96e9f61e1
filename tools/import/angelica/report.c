#include "import/angelica/report.h"

static void set_by_id(json_t *object, uint32_t id, json_t *value) {
    char key[16];
    g_snprintf(key, sizeof key, "%u", id);
    json_object_set_new(object, key, value);
}

static json_t *describe_rows(sound_table *table) {
    json_t *rows = json_object();
    for (GTreeNode *node = g_tree_node_first(table); node; node = g_tree_node_next(node)) {
        const table_row *row = g_tree_node_value(node);
        g_autofree char *address = table_row_address(row);
        set_by_id(rows, row->id, json_pack("{ss?}", "address", address));
    }
    return rows;
}

static void append_once(json_t *array, GHashTable *seen, const char *text) {
    if (text && g_hash_table_add(seen, g_strdup(text))) {
        json_array_append_new(array, json_string(text));
    }
}

static json_t *describe_stage(const skill_stage *stage) {
    json_t *all = json_array();
    g_autoptr(json_t) audio_events = json_array();
    g_autoptr(GHashTable) seen_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen_events =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) sounds = gfx_all_sounds(stage->effect);
    for (guint i = 0; i < sounds->len; i++) {
        const gfx_sound *sound = sounds->pdata[i];
        for (guint j = 0; j < sound->paths->len; j++) {
            g_autofree char *name = sfx_name(g_array_index(sound->paths, sound_path, j).path);
            append_once(all, seen_paths, name);
        }
        append_once(audio_events, seen_events, sound->audio_event);
    }
    g_autofree char *first = stage_sfx_name(stage);
    return json_pack("{ss ss so sO*}", "gfx", stage->gfx_path, "sfx", first, "all", all,
                     "audio_events", *stage->gfx_path ? audio_events : NULL);
}

static json_t *describe_skills(skill_list *skills) {
    json_t *object = json_object();
    for (GTreeNode *node = g_tree_node_first(skills); node; node = g_tree_node_next(node)) {
        const skill *entry = g_tree_node_value(node);
        json_t *stages = json_object();
        for (size_t i = 0; i < STAGE_COUNT; i++) {
            json_object_set_new(stages, STAGE_NAMES[i], describe_stage(&entry->stages[i]));
        }
        set_by_id(object, entry->id, stages);
    }
    return object;
}

void report_write(sound_table *table, skill_list *skills, const problem_list *problems, FILE *to) {
    g_autoptr(json_t) report =
        json_pack("{so so so}", "sounds", describe_rows(table), "skills", describe_skills(skills),
                  "problems", problems_to_json(problems));
    json_dumpf(report, to, JSON_INDENT(2));
    fputc('\n', to);
}
