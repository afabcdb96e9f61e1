#include "common/text_file.h"
#include "project/bounds.h"
#include "project/commands.h"
#include "project/search.h"
#include "project/sections.h"
#include "project/values.h"

#include <glib/gstdio.h>

#define MAIN_FILE "earshot.yaml"

typedef struct project_files {
    project_reader *reader;
    section_fields sections;
    GHashTable *seen;       /* by device and inode, as links give one file many paths */
    const char *draft_file; /* or NULL */
    const char *draft_text;
} project_files;

/* False if the file cannot be read at all. */
static bool read_file(project_files *files, const char *path_in_project) {
    project_reader *reader = files->reader;
    const char *path = arena_keep(reader->model->storage,
                                  g_build_filename(reader->model->folder, path_in_project, NULL));
    GStatBuf status;
    if (g_stat(path, &status) == 0) {
        char *identity =
            g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
        if (!g_hash_table_add(files->seen, arena_keep(reader->scratch, identity))) {
            return true;
        }
        if (!S_ISREG(status.st_mode)) {
            diagnose_error(reader->list, (text_place){path, 0, 0}, "it is not a plain file");
            return false;
        }
    }
    char *text = g_strcmp0(path, files->draft_file) == 0 ? g_strdup(files->draft_text)
                                                         : text_file_read(path, reader->list);
    if (!text) {
        return false;
    }
    g_hash_table_insert(reader->model->texts, (void *)path,
                        arena_keep(reader->model->storage, text));
    if (!reader->start.file) {
        reader->start = (text_place){path, 1, 1};
    }
    const doc_value *root = document_parse(reader, path, text);
    if (root) {
        read_fields(reader, root, &SECTION_TABLE, SCOPE_ANYWHERE, &files->sections);
    }
    return true;
}

static void include(project_files *files, const doc_value *path) {
    project_reader *reader = files->reader;
    const path_search *search = search_path(reader, path, YAML_EXTENSIONS);
    if (!search || !search_spend(reader, search)) {
        return;
    }
    if (search->files->len == 0 && search->pattern.star_count > 0) {
        diagnose_warning(reader->list, path->place, "%s", search_explain(reader, search));
    } else if (search->files->len == 0) {
        diagnose_error(reader->list, path->place, "%s", search_explain(reader, search));
    }
    for (guint i = 0; i < search->files->len && !reader->is_too_large; i++) {
        read_file(files, ((const found_file *)search->files->pdata[i])->path);
    }
}

static bool read_main_file(project_files *files) {
    project_reader *reader = files->reader;
    const char *folder = reader->model->folder;
    doc_value name = {.kind = DOC_TEXT, .place = {folder, 0, 0}, .text = MAIN_FILE};
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        diagnose_error(reader->list, name.place,
                       "%s; a project is a folder with " MAIN_FILE " in it",
                       g_file_test(folder, G_FILE_TEST_EXISTS) ? "this is no folder"
                                                               : "there is no such folder");
        return false;
    }
    const path_search *search = search_path(reader, &name, YAML_EXTENSIONS);
    if (search && search->files->len == 0) {
        diagnose_error(reader->list, name.place, "this is no project: %s",
                       search_explain(reader, search));
    }
    return search && search->files->len > 0 &&
           read_file(files, ((const found_file *)search->files->pdata[0])->path);
}

static bool read_project(project_reader *reader, const char *draft_file, const char *draft_text) {
    project_files files = {.reader = reader,
                           .sections = schema_new_sections(reader->scratch),
                           .seen = arena_table(reader->scratch),
                           .draft_file = draft_file,
                           .draft_text = draft_text};

    if (!read_main_file(&files)) {
        return false;
    }
    /* The list grows as the included files are read. */
    for (guint i = 0; i < files.sections.include->len; i++) {
        const doc_value *paths = files.sections.include->pdata[i];
        for (guint j = 0; j < doc_item_count(paths) && !reader->is_too_large; j++) {
            include(&files, doc_item(paths, j));
        }
    }
    static void (*const steps[])(project_reader *, const section_fields *) = {
        read_settings,  read_switches, read_parameters, read_buses,
        read_snapshots, read_events,   read_groups,     read_signals};
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !reader->is_too_large; i++) {
        steps[i](reader, &files.sections);
    }
    if (!reader->is_too_large) {
        read_commands(reader);
        check_command_limits(reader);
    }
    return !reader->is_too_large;
}

const doc_value *join_section(project_reader *reader, const GPtrArray *parts) {
    doc_value *section = ARENA_NEW(reader->scratch, doc_value);
    *section = (doc_value){
        .kind = DOC_MAP, .text = "", .entries = arena_array(reader->scratch, sizeof(doc_entry))};
    for (guint i = 0; i < parts->len; i++) {
        const doc_value *part = parts->pdata[i];
        if (expect_map(reader, part) && part->entries) {
            g_array_append_vals(section->entries, part->entries->data, part->entries->len);
        }
    }
    return section;
}

static char *folder_of(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    bool is_main_file =
        g_ascii_strcasecmp(name, MAIN_FILE) == 0 && !g_file_test(path, G_FILE_TEST_IS_DIR);
    return is_main_file ? g_path_get_dirname(path) : g_strdup(path);
}

static project_model *new_model(const char *path) {
    arena *storage = arena_new();
    project_model *model = ARENA_NEW(storage, project_model);
    *model = (project_model){
        .folder = arena_keep(storage, folder_of(path)),
        .switches = arena_list(storage),
        .parameters = arena_list(storage),
        .buses = arena_list(storage),
        .snapshots = arena_list(storage),
        .signals = arena_list(storage),
        .timelines = arena_list(storage),
        .groups = arena_list(storage),
        .events = arena_list(storage),
        .texts = arena_table(storage),
        .open_folders = arena_table(storage),
        .storage = storage,
    };
    return model;
}

project_model *project_read(const char *folder, diagnostics *list) {
    return project_read_draft(folder, NULL, NULL, list);
}

project_model *project_read_draft(const char *folder, const char *file, const char *text,
                                  diagnostics *list) {
    g_autoptr(project_model) model = new_model(folder);
    g_auto(project_reader) reader = reader_new(model, list);
    return read_project(&reader, file, text) ? g_steal_pointer(&model) : NULL;
}

void project_model_free(project_model *model) {
    if (model) {
        arena_free(model->storage);
    }
}
