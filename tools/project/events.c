#include "project/bounds.h"
#include "project/event_properties.h"
#include "project/nodes.h"
#include "project/sections.h"

#include <string.h>

/* The events that one entry of the section defines: one, or as many as its `*` makes. */
typedef struct event_family {
    const doc_value *key;
    guint first;
    guint end;
} event_family;

static guint language_count(const project_reader *reader) {
    return ((const model_switch *)reader->model->switches->pdata[0])->values->len;
}

static known_event *add_event(project_reader *reader, definition *name) {
    known_event *event = name->item = ARENA_NEW(reader->scratch, known_event);
    event->model = ARENA_NEW(reader->model->storage, model_event);
    *event->model = (model_event){
        .name = name->name, .place = name->place, .index = name->index, .number = EAR_NONE};
    g_ptr_array_add(reader->model->events, event->model);
    return event;
}

static model_node *read_root(event_reading *reading, node_fields *fields) {
    const doc_value *body = reading->name->body;
    model_file_options unsaid = {0};
    model_node *root = read_node(reading, body, (node_context){&unsaid, 1, SCOPE_EVENT}, fields);
    if (reading->refused) {
        make_faulty(root);
        reading->name->references = NULL;
        reading->event->acts = NULL;
        reading->event->level_count = 1;
    }
    return root;
}

/* NULL if the event is too faulty to tell what its `*` matches. */
static const star_paths *survey(project_reader *reader, doc_entry entry, size_t *node_count) {
    star_paths *paths = ARENA_NEW(reader->scratch, star_paths);
    *paths = (star_paths){arena_list(reader->scratch), arena_list(reader->scratch)};
    definition name = {.name = entry.key->text, .place = entry.key->place, .body = entry.value};
    known_event event = {.stars = paths};
    g_autofree bool *lacks = g_new0(bool, language_count(reader));
    event_reading reading = {reader, &name, &event, .survey = paths, .lacks = lacks};
    size_t errors_before = diagnostics_error_count(reader->list);
    node_fields fields;
    read_root(&reading, &fields);
    *node_count = event.node_count;
    bool has_paths = paths->own->len + paths->lone->len > 0;
    bool is_sound = !reading.refused && reading.skipped_count == 0 &&
                    diagnostics_error_count(reader->list) == errors_before;
    if (!has_paths && is_sound) {
        diagnose_error(reader->list, name.place,
                       "the name '%s' holds *, so the event needs a path with *", name.name);
    }
    if (fields.id.given) {
        diagnose_error(reader->list, fields.id.place,
                       "the events that '%s' makes cannot share an id", name.name);
    }
    return has_paths && !reading.refused ? paths : NULL;
}

static int compare_stars(const void *left, const void *right) {
    return compare_naturally((*(const found_file *const *)left)->star,
                             (*(const found_file *const *)right)->star);
}

/* A file for each text that the `*` matches in any letter case, in natural order. */
static GPtrArray *distinct_stars(project_reader *reader, const star_paths *paths) {
    const GPtrArray *searches = paths->own->len > 0 ? paths->own : paths->lone;
    GPtrArray *files = g_ptr_array_new();
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < searches->len; i++) {
        const path_search *search = searches->pdata[i];
        guint count = g_hash_table_add(searched, searches->pdata[i]) ? search->files->len : 0;
        for (guint j = 0; j < count; j++) {
            found_file *file = search->files->pdata[j];
            if (g_hash_table_add(seen, (void *)file_name_of(reader->scratch, file->star).folded)) {
                g_ptr_array_add(files, file);
            }
        }
    }
    g_ptr_array_sort(files, compare_stars);
    return files;
}

static void define_family(project_reader *reader, doc_entry entry) {
    const doc_value *key = entry.key;
    g_auto(GStrv) ends = g_strsplit(key->text, "*", -1);
    const char *fault = ends[2] ? "it may hold one * at most" : name_fault(key->text, false);
    if (fault) {
        diagnose_error(reader->list, key->place, "bad event name '%s': %s", key->text, fault);
    }
    GPtrArray *made = arena_list(reader->scratch);
    g_hash_table_insert(reader->families, (void *)key->text, made);
    size_t nodes_each = 0;
    const star_paths *paths = fault ? NULL : survey(reader, entry, &nodes_each);
    g_autoptr(GPtrArray) files = paths ? distinct_stars(reader, paths) : g_ptr_array_new();
    if (!foresee_nodes(reader, nodes_each * files->len, key->place)) {
        return;
    }
    for (guint i = 0; i < files->len; i++) {
        const found_file *file = files->pdata[i];
        g_autofree char *text = g_strconcat(ends[0], file->star, ends[1], NULL);
        fault = name_fault(text, false);
        if (fault) {
            diagnose_error(reader->list, key->place, "bad event name '%s', from the file '%s': %s",
                           text, file->path, fault);
        }
        definition *name = names_add(reader, &reader->events, text, key->place);
        if (name) {
            name->body = entry.value;
            known_event *event = add_event(reader, name);
            event->stars = paths;
            event->star = file_name_of(reader->scratch, file->star).folded;
            g_ptr_array_add(made, event->model);
        }
    }
}

static void read_id(event_reading *reading, model_range id) {
    char digits[16];
    g_snprintf(digits, sizeof digits, "%u", (uint32_t)id.low);
    definition *name = names_add(reading->reader, &reading->reader->ids, digits, id.place);
    if (name) {
        name->item = reading->event->model;
        reading->event->model->number = (uint32_t)id.low;
    }
}

static void read_event(event_reading *reading) {
    model_event *event = reading->event->model;
    node_fields fields;
    event->root = read_root(reading, &fields);
    apply_event_properties(reading->reader, reading->name->body, &fields, event);
    if (fields.id.given && !reading->event->stars) {
        read_id(reading, fields.id);
    }
    if (reading->missing) {
        diagnose_error(reading->reader->list, reading->missing->place,
                       "'%s' has no file for event '%s'", reading->missing->text, event->name);
    }
}

/* `lacks` has a row for each event of the family, with a column for each language. */
static void warn_of_lacking_lines(project_reader *reader, event_family family, const bool *lacks) {
    const model_switch *languages = reader->model->switches->pdata[0];
    for (guint language = 0; language < languages->values->len; language++) {
        g_autoptr(GString) lines = g_string_new(NULL);
        guint count = 0;
        for (guint i = family.first; i < family.end; i++) {
            if (lacks[(size_t)(i - family.first) * languages->values->len + language]) {
                g_string_append(lines, count++ > 0 ? ", " : "");
                g_string_append(lines, names_at(&reader->events, i)->name);
            }
        }
        if (count > 0) {
            diagnose_warning(reader->list, family.key->place,
                             "language '%s' lacks %u %s, and falls back to another: %s",
                             (const char *)languages->values->pdata[language], count,
                             count == 1 ? "line" : "lines", lines->str);
        }
    }
}

static void read_family(project_reader *reader, event_family family) {
    size_t row_size = language_count(reader);
    g_autofree bool *lacks = g_new0(bool, (family.end - family.first) * row_size + 1);
    for (guint i = family.first; i < family.end && !reader->is_too_large; i++) {
        definition *name = names_at(&reader->events, i);
        event_reading reading = {reader, name, name->item,
                                 .lacks = lacks + (i - family.first) * row_size};
        read_event(&reading);
    }
    warn_of_lacking_lines(reader, family, lacks);
}

void read_events(project_reader *reader, const section_fields *sections) {
    const doc_value *section = join_section(reader, sections->events);
    g_autofree event_family *families = g_new(event_family, doc_count(section));
    guint count = doc_count(section);
    for (guint i = 0; i < count && !reader->is_too_large; i++) {
        doc_entry entry = doc_at(section, i);
        guint first = reader->events.names->len;
        if (strchr(entry.key->text, '*')) {
            define_family(reader, entry);
        } else if (names_define(reader, &reader->events, entry)) {
            add_event(reader, names_at(&reader->events, first));
        }
        families[i] = (event_family){entry.key, first, reader->events.names->len};
    }
    for (guint i = 0; i < count && !reader->is_too_large; i++) {
        read_family(reader, families[i]);
    }
    if (!reader->is_too_large) {
        check_event_limits(reader);
    }
}
