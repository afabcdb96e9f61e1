#include "import/wwise/authoring.h"

#include "import/shared/path_text.h"
#include "import/wwise/lost_groups.h"

#include <string.h>

#define OLDEST_SCHEMA 110
#define NEWEST_SCHEMA 133
#define MAX_NESTED_UNITS 32

typedef struct indexing {
    authoring *project;
    problem_list *problems;
    GHashTable *stubs_of; /* for a work_unit, a list of the stubs in it */
    GHashTable *named;    /* the ids that stubs name */
    GHashTable *placed;   /* work_unit */
} indexing;

void problem_about(problem_list *problems, problem_kind kind, const element *item,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = path_in_wwise(item);
    problem_add(problems, kind, (text_place){item->unit->location, item->line, 1}, "%s%s%s", path,
                *path ? ": " : "", message);
}

static work_unit *read_unit(authoring *project, const tree_file *file, problem_list *problems) {
    text_place place = {file->location, 0, 0};
    if (file->leads_outside) {
        problem_add(problems, PROBLEM_OUTSIDE, place, "not read, as it leads outside the project");
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = file->read(file, MAX_WORK_UNIT_MB, &error);
    if (!bytes) {
        problem_add(problems, PROBLEM_UNREADABLE, place, "%s", error->message);
        return NULL;
    }
    work_unit *unit = work_unit_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                      file->path, file->location, project->platform, problems);
    if (unit) {
        g_ptr_array_add(project->units, unit);
    }
    return unit;
}

/* Windows; or else one that is based on it, or else the first. */
static const char *choose_platform(const element *settings) {
    const element *platforms = child_of(settings, "Platforms", NULL);
    if (!first_child_of(platforms) || child_of(platforms, "Platform", "Windows")) {
        return "Windows";
    }
    FOR_EACH_CHILD(platform, platforms) {
        if (g_str_equal(attribute_of(platform, "ReferencePlatform"), "Windows")) {
            return platform->name;
        }
    }
    return platforms->first_child->name;
}

static void read_settings(authoring *project, const tree_file *file, problem_list *problems) {
    const work_unit *unit = read_unit(project, file, problems);
    const element *root = unit ? unit->root : NULL;
    project->settings = part_of(root, "Project");
    project->platform = choose_platform(project->settings);
    double schema = 0;
    if (parse_number(attribute_of(root, "SchemaVersion"), &schema) &&
        (schema < OLDEST_SCHEMA || schema > NEWEST_SCHEMA)) {
        problem_add(problems, PROBLEM_UNSUPPORTED, (text_place){file->location, 0, 0},
                    "its schema is %g, and the importer knows %d to %d, so it may miss things",
                    schema, OLDEST_SCHEMA, NEWEST_SCHEMA);
    }
}

static void check_property(indexing *state, const element *property) {
    const char *type = attribute_of(property, "Type");
    const char *value = value_of(property);
    double number = 0;
    if (value && (g_str_has_prefix(type, "Real") || strstr(type, "int")) &&
        !parse_number(value, &number)) {
        problem_about(state->problems, PROBLEM_MALFORMED, property,
                      "%s is '%.40s', which is no usable number; its default is taken",
                      property->name, value);
    }
}

static void index_element(indexing *state, element *item, GPtrArray *stubs) {
    if (is_a(item, "PluginData")) {
        return; /* a plug-in's own XML, in which a reference looks like a definition */
    }
    authoring *project = state->project;
    const element *first = is_object(item) ? g_hash_table_lookup(project->by_id, item->id) : NULL;
    if (is_a(item, "WorkUnit") && !is_object(item)) {
        g_ptr_array_add(stubs, item);
        g_hash_table_add(state->named, (void *)item->id);
    } else if (first && (is_a(item->parent, "ChildrenList") || is_a(item, "WorkUnit"))) {
        problem_about(state->problems, PROBLEM_DUPLICATE, item,
                      "its GUID is also that of '%s' in %s, which wins", first->name,
                      first->unit->path);
    } else if (!first && is_object(item)) {
        g_hash_table_insert(project->by_id, (void *)item->id, item);
        g_ptr_array_add(project->objects, item);
    } else if (is_a(item, "Property")) {
        check_property(state, item);
    }
    project->spells_out_randomizers |= is_a(item, "Modifier") && flag_of(item, "Enabled", false);
    for (element *child = item->first_child; child; child = child->next) {
        index_element(state, child, stubs);
    }
}

/* A nested work unit becomes the only child of its stub. */
static void place_unit(indexing *state, const work_unit *unit, uint32_t depth) {
    g_hash_table_add(state->placed, (void *)unit);
    const GPtrArray *stubs = g_hash_table_lookup(state->stubs_of, unit);
    for (guint i = 0; i < stubs->len; i++) {
        element *stub = stubs->pdata[i];
        element *nested = g_hash_table_lookup(state->project->by_id, stub->id);
        if (!is_a(nested, "WorkUnit")) {
            problem_about(state->problems, PROBLEM_MISSING, stub, "the work unit '%s' is missing",
                          stub->name);
        } else if (g_hash_table_contains(state->placed, nested->unit) || nested->next ||
                   depth == MAX_NESTED_UNITS) {
            problem_about(state->problems, PROBLEM_CYCLE, stub,
                          "the work unit '%s' is nested twice, in itself, or more than %d deep",
                          stub->name, MAX_NESTED_UNITS);
        } else {
            stub->first_child = nested;
            nested->parent = stub;
            place_unit(state, nested->unit, depth + 1);
        }
    }
}

/* These hold copies of objects, and nothing that a game hears. */
static bool is_authoring_aid(const work_unit *unit) {
    static const char *const sections[] = {
        "Presets", "Queries", "MixingSessions", "SoundcasterSessions", "ControlSurfaceSessions",
        NULL};
    return is_one_of(unit->root->first_child, sections);
}

static void read_units(authoring *project, const file_tree *files, problem_list *problems) {
    g_autoptr(GHashTable) stubs_of =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    indexing state = {project, problems, stubs_of, named, placed};
    for (guint i = 0; i < files->files->len; i++) {
        const tree_file *file = files->files->pdata[i];
        work_unit *unit =
            path_ends_with(file->path, ".wwu") ? read_unit(project, file, problems) : NULL;
        if (unit && !is_authoring_aid(unit)) {
            GPtrArray *stubs = g_ptr_array_new();
            g_hash_table_insert(stubs_of, unit, stubs);
            index_element(&state, unit->root, stubs);
        }
    }
    /* The second round takes those that are nested only in one another. */
    for (guint i = 0; i < 2 * project->units->len; i++) {
        const work_unit *unit = project->units->pdata[i % project->units->len];
        const element *top = part_of(unit->root, "WorkUnit");
        bool is_due = i >= project->units->len || !top || !g_hash_table_contains(named, top->id);
        if (is_due && g_hash_table_contains(stubs_of, unit) &&
            !g_hash_table_contains(placed, unit)) {
            place_unit(&state, unit, 0);
        }
    }
}

static char *originals_folder(const authoring *project, const file_tree *files,
                              problem_list *problems) {
    const element *setting = child_of(child_of(project->settings, "MiscSettings", NULL),
                                      "MiscSettingEntry", "Originals");
    const char *written = setting && *setting->text ? setting->text : "Originals";
    g_autofree char *folder = path_within_root(written);
    const tree_file *link = folder ? file_tree_find(files, folder) : NULL;
    if (!folder || (link && link->leads_outside)) {
        problem_add(problems, PROBLEM_OUTSIDE, (text_place){files->name, 0, 0},
                    "its originals, in '%s', lie outside it and are not read; copy them to a "
                    "folder 'Originals' within it",
                    written);
    }
    return g_strconcat(folder ? folder : "Originals", "/", NULL);
}

static void list_originals(authoring *project, const file_tree *files, problem_list *problems) {
    g_autofree char *folder = originals_folder(project, files, problems);
    size_t length = strlen(folder);
    for (guint i = 0; i < files->files->len; i++) {
        const tree_file *file = files->files->pdata[i];
        if (g_ascii_strncasecmp(file->path, folder, length) == 0 &&
            (g_ascii_strncasecmp(file->path + length, "SFX/", 4) == 0 ||
             g_ascii_strncasecmp(file->path + length, "Voices/", 7) == 0)) {
            file_tree_add(project->originals, file, file->path + length);
        }
    }
}

static const tree_file *find_settings(const file_tree *files, diagnostics *list) {
    text_place place = {files->name, 0, 0};
    for (guint i = 0; i < files->files->len; i++) {
        const tree_file *file = files->files->pdata[i];
        if (!path_ends_with(file->path, ".wproj")) {
            continue;
        }
        if (!strchr(file->path, '/')) {
            return file;
        }
        diagnose_error(list, place, "it holds no .wproj; did you mean the folder of '%s'?",
                       file->path);
        return NULL;
    }
    diagnose_error(list, place, "it holds no .wproj; name the folder of a Wwise project");
    return NULL;
}

authoring *authoring_read(const char *path, problem_list *problems, diagnostics *list) {
    bool is_file = path_ends_with(path, ".wproj") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        diagnose_error(list, (text_place){path, 0, 0}, "there is no such folder");
        return NULL;
    }
    g_autoptr(file_tree) files = file_tree_of_folder(folder, "WINDOWS-1252", problems);
    const tree_file *settings = find_settings(files, list);
    if (!settings) {
        return NULL;
    }
    authoring *project = g_new(authoring, 1);
    *project = (authoring){.units = g_ptr_array_new_with_free_func((GDestroyNotify)work_unit_free),
                           .objects = g_ptr_array_new(),
                           .by_id = g_hash_table_new(g_str_hash, g_str_equal),
                           .originals = file_tree_new("Originals")};
    read_settings(project, settings, problems);
    read_units(project, files, problems);
    recover_lost_groups(project, problems);
    list_originals(project, files, problems);
    return project;
}

void authoring_free(authoring *project) {
    file_tree_free(project->originals);
    g_hash_table_unref(project->by_id);
    g_ptr_array_unref(project->objects);
    g_ptr_array_unref(project->units);
    g_free(project);
}

GPtrArray *authoring_objects(const authoring *project, const char *const *tags) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < project->objects->len; i++) {
        element *object = project->objects->pdata[i];
        if (is_one_of(object, tags) && is_included(object)) {
            g_ptr_array_add(found, object);
        }
    }
    return found;
}
