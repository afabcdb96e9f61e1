#include "import/shared/event_set.h"

#include "import/shared/problems.h"
#include "import/shared/yaml_text.h"
#include "project/folders.h"

#include <string.h>

#define RECORD_FILE "record.json"

static void free_event(void *item) {
    event_text *event = item;
    g_ptr_array_unref(event->files);
    g_ptr_array_unref(event->events);
    g_string_free(event->yaml, TRUE);
    g_free(event->name);
    g_free(event);
}

event_set *event_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_event);
}

event_text *event_set_add(event_set *set, const char *name) {
    event_text *event = g_new(event_text, 1);
    *event =
        (event_text){g_strdup(name), g_string_new(NULL), g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(g_free)};
    g_hash_table_replace(set, event->name, event);
    return event;
}

void event_append_file(event_text *event, const char *path) {
    yaml_append_text(event->yaml, path);
    g_ptr_array_add(event->files, g_strdup(path));
}

void event_append_event(event_text *event, const char *name) {
    yaml_append_text(event->yaml, name);
    g_ptr_array_add(event->events, g_strdup(name));
}

static int compare_events(const void *left, const void *right) {
    const char *a = (*(event_text *const *)left)->name;
    const char *b = (*(event_text *const *)right)->name;
    int order = compare_naturally(a, b);
    return order != 0 ? order : strcmp(a, b);
}

GPtrArray *event_set_sorted(event_set *set, const char *prefix) {
    GPtrArray *sorted = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, set);
    for (void *name = NULL, *event = NULL; g_hash_table_iter_next(&each, &name, &event);) {
        if (g_str_has_prefix(name, prefix)) {
            g_ptr_array_add(sorted, event);
        }
    }
    g_ptr_array_sort(sorted, compare_events);
    return sorted;
}

static bool read_texts(const json_t *array, GPtrArray *texts) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (!text) {
            return false;
        }
        g_ptr_array_add(texts, g_strdup(text));
    }
    return json_is_array(array);
}

static bool read_record(json_t *record, event_set *set) {
    for (size_t i = 0; i < json_array_size(record); i++) {
        const char *name = NULL;
        const char *yaml = NULL;
        json_t *events = NULL;
        json_t *files = NULL;
        if (json_unpack(json_array_get(record, i), "[ssoo]", &name, &yaml, &events, &files) != 0) {
            return false;
        }
        event_text *event = event_set_add(set, name);
        g_string_assign(event->yaml, yaml);
        if (!read_texts(events, event->events) || !read_texts(files, event->files)) {
            return false;
        }
    }
    return json_is_array(record);
}

static bool has_imported_yaml(const destination *project) {
    for (GTreeNode *node = g_tree_node_first(project->earlier); node;
         node = g_tree_node_next(node)) {
        g_autofree char *path = g_build_filename(project->folder, g_tree_node_key(node), NULL);
        if (g_str_has_suffix(path, ".yaml") && g_file_test(path, G_FILE_TEST_EXISTS)) {
            return true;
        }
    }
    return false;
}

event_set *event_set_recall(destination *project) {
    g_autofree char *path = g_build_filename(project->folder, project->importer, RECORD_FILE, NULL);
    g_autoptr(GHashTable) set = event_set_new();
    bool exists = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (!exists && !has_imported_yaml(project)) {
        return g_steal_pointer(&set);
    }
    g_autoptr(json_t) record = exists ? json_load_file(path, 0, NULL) : NULL;
    if (!read_record(record, set)) {
        diagnose_error(project->list, (text_place){path, 0, 0},
                       "the record of the last import is missing or damaged; restore it, or keep "
                       "only what this import makes with --prune --force");
        return NULL;
    }
    return g_steal_pointer(&set);
}

void event_set_carry_over(event_set *set, event_set *earlier, const char *name,
                          destination *project) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, (void *)name);
    for (guint next = 0; next < waiting->len; next++) {
        const event_text *old = g_hash_table_lookup(earlier, waiting->pdata[next]);
        if (!old || g_hash_table_contains(set, old->name)) {
            continue;
        }
        event_text *event = event_set_add(set, old->name);
        g_string_assign(event->yaml, old->yaml->str);
        for (guint i = 0; i < old->files->len; i++) {
            g_ptr_array_add(event->files, g_strdup(old->files->pdata[i]));
            destination_keep(project, old->files->pdata[i]);
        }
        for (guint i = 0; i < old->events->len; i++) {
            g_ptr_array_add(event->events, g_strdup(old->events->pdata[i]));
            g_ptr_array_add(waiting, old->events->pdata[i]);
        }
    }
}

void event_set_write(event_set *set, const char *prefix, const char *file, const char *heading,
                     destination *project) {
    g_autoptr(GPtrArray) events = event_set_sorted(set, prefix);
    if (events->len == 0) {
        return;
    }
    g_autoptr(GString) text = g_string_new(heading);
    g_string_append(text, "\nevents:\n");
    for (guint i = 0; i < events->len; i++) {
        const GString *yaml = ((const event_text *)events->pdata[i])->yaml;
        bool has_several_lines = strcspn(yaml->str, "\n") + 1 < yaml->len;
        g_string_append(text, i > 0 && has_several_lines ? "\n" : "");
        g_string_append(text, yaml->str);
    }
    g_autofree char *path = g_build_filename(project->importer, file, NULL);
    destination_add_text(project, path, text);
}

static json_t *texts_as_json(const GPtrArray *texts) {
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++) {
        json_array_append_new(array, json_string(texts->pdata[i]));
    }
    return array;
}

static int append_json(const char *bytes, size_t length, void *text) {
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

/* One event a line, so that the record merges in version control. */
void event_set_record(event_set *set, destination *project) {
    g_autoptr(GPtrArray) events = event_set_sorted(set, "");
    g_autoptr(GString) text = g_string_new("[");
    for (guint i = 0; i < events->len; i++) {
        const event_text *event = events->pdata[i];
        g_autoptr(json_t) line =
            json_pack("[ssoo]", event->name, event->yaml->str, texts_as_json(event->events),
                      texts_as_json(event->files));
        g_string_append(text, i > 0 ? ",\n" : "\n");
        json_dump_callback(line, append_json, text, JSON_COMPACT);
    }
    g_string_append(text, "\n]\n");
    g_autofree char *path = g_build_filename(project->importer, RECORD_FILE, NULL);
    destination_add_text(project, path, text);
}
