#include "import/wwise/project_text.h"

#include "import/shared/path_text.h"
#include "import/shared/yaml_text.h"

#include <string.h>

static const char *const SECTION_KEYS[SECTION_COUNT] = {"switches",  "parameters", "buses",
                                                        "snapshots", "groups",     "events"};

static void append_remark(GString *yaml, const char *remark) {
    g_auto(GStrv) lines = g_strsplit_set(remark, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line)) {
            yaml_append_comment(g_string_append(yaml, "  "), "%s", *line);
        }
    }
}

/* An entry of several lines has a blank one on each side. */
static void append_section(GString *yaml, const GPtrArray *entries, section place) {
    bool has_heading = false;
    bool was_tall = false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        const project_entry *entry = entries->pdata[i];
        if (entry->place != place) {
            continue;
        }
        append_remark(g_string_truncate(text, 0), entry->remark ? entry->remark : "");
        yaml_append_entry(text, 2, entry->name, entry->body);
        bool is_tall = strchr(text->str, '\n')[1] != '\0';
        if (!has_heading) {
            g_string_append_printf(yaml, "\n%s:\n", SECTION_KEYS[place]);
        } else if (is_tall || was_tall) {
            g_string_append_c(yaml, '\n');
        }
        g_string_append_len(yaml, text->str, (gssize)text->len);
        has_heading = true;
        was_tall = is_tall;
    }
}

/* Returns the file's path. */
static const char *add_unit(conversion *job, const work_unit *unit, const GPtrArray *entries,
                            destination *project) {
    g_autoptr(GString) yaml = g_string_new(NULL);
    yaml_append_comment(yaml, "Imported from %s.", unit->path);
    for (section place = 0; place < SECTION_COUNT; place++) {
        append_section(yaml, entries, place);
    }
    const char *name = path_last_part(unit->path);
    g_autofree char *folder =
        g_strndup(unit->path, name > unit->path ? (size_t)(name - unit->path) - 1 : 0);
    g_autofree char *stem = g_strndup(name, strlen(name) - strlen(".wwu"));
    const char *path = claim_file(job, *folder ? folder : "units", stem);
    destination_add_text(project, path, yaml);
    return path;
}

static void add_timelines(const conversion *job, destination *project) {
    const char *path = NULL;
    json_t *cues = NULL;
    json_object_foreach(job->timelines, path, cues) {
        g_autoptr(GString) yaml = g_string_new("cues:\n");
        for (size_t i = 0; i < json_array_size(cues); i++) {
            json_t *cue = json_array_get(cues, i);
            const char *key = json_string_value(json_object_get(cue, "key"));
            g_string_append_printf(yaml, "  - {at: %s",
                                   json_string_value(json_object_get(cue, "at")));
            if (key) {
                yaml_append_text(g_string_append(yaml, ", key: "), key);
            }
            g_string_append(yaml, "}\n");
        }
        destination_add_text(project, path, yaml);
    }
}

void add_wwise_files(conversion *job, destination *project) {
    add_timelines(job, project);
    GHashTable *by_unit = arena_pointer_table(job->storage);
    for (guint i = 0; i < job->entries->len; i++) {
        const project_entry *entry = job->entries->pdata[i];
        add_to_list(job, by_unit, entry->origin->unit, entry);
    }
    g_autoptr(json_t) paths = json_array();
    for (guint i = 0; i < job->source->units->len; i++) {
        const work_unit *unit = job->source->units->pdata[i];
        const GPtrArray *entries = g_hash_table_lookup(by_unit, unit);
        if (entries) {
            json_array_append_new(paths, json_string(add_unit(job, unit, entries, project)));
        }
    }
    g_autoptr(GString) yaml = g_string_new("# Imported from Wwise: a file for each work unit.\n");
    if (json_array_size(job->language_names) > 0) {
        yaml_append_entry(yaml, 0, "languages", job->language_names);
    }
    yaml_append_entry(yaml, 0, "include", paths);
    destination_add_text(project, IMPORTER_FOLDER "/project.yaml", yaml);
}

json_t *describe_import(const conversion *job) {
    json_t *report = json_object();
    for (section place = 0; place < SECTION_COUNT; place++) {
        json_object_set_new(report, SECTION_KEYS[place], json_object());
    }
    json_object_set_new(report, "shared_trees", json_object());
    for (guint i = 0; i < job->entries->len; i++) {
        const project_entry *entry = job->entries->pdata[i];
        g_autofree char *path = path_in_wwise(entry->origin);
        const char *key = entry->is_shared_tree ? "shared_trees" : SECTION_KEYS[entry->place];
        json_object_set_new(json_object_get(report, key), entry->name, json_string(path));
    }
    json_object_set(report, "languages", job->language_names);
    json_object_set_new(report, "problems", problems_to_json(job->problems));
    return report;
}
