#include "import/wwise/conversion.h"

#include "import/shared/path_text.h"
#include "project/names.h"

#include <string.h>

#define MAX_STEPS 20000000U
#define MAX_COMMANDS 400000U
#define MAX_STEM_BYTES 240 /* leaves room for what tells two names apart */
#define MAX_FILE_STEM_CHARACTERS 60
#define MAX_UNDERSCORES 3U

conversion *conversion_new(const authoring *source, audio_copies *audio, bool is_rehearsal,
                           problem_list *problems) {
    arena *storage = arena_new();
    conversion *job = ARENA_NEW(storage, conversion);
    *job = (conversion){.source = source,
                        .problems = problems,
                        .audio = audio,
                        .is_rehearsal = is_rehearsal,
                        .step_limit = MAX_STEPS,
                        .storage = storage,
                        .kept = json_array(),
                        .entries = arena_list(storage),
                        .languages = arena_list(storage),
                        .names = arena_pointer_table(storage),
                        .trees = arena_pointer_table(storage),
                        .files = arena_table(storage),
                        .made = arena_table(storage)};
    job->timelines = keep_value(job, json_object());
    job->language_names = keep_value(job, json_array());
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        job->taken[i] =
            i == SECTION_PARAMETERS ? job->taken[SECTION_SWITCHES] : arena_table(storage);
    }
    return job;
}

void conversion_free(conversion *job) {
    json_decref(job->kept);
    arena_free(job->storage);
}

json_t *keep_value(conversion *job, json_t *value) {
    json_array_append_new(job->kept, value);
    return value;
}

const char *keep_text(conversion *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_text(job->storage, text);
}

const char *text_of_value(conversion *job, json_t *value) {
    return json_string_value(keep_value(job, value));
}

project_entry *add_project_entry(conversion *job, section place, const element *origin,
                                 const char *name, json_t *body) {
    project_entry *entry = ARENA_NEW(job->storage, project_entry);
    *entry = (project_entry){
        .place = place, .origin = origin, .name = name, .body = keep_value(job, body)};
    g_ptr_array_add(job->entries, entry);
    return entry;
}

void add_to_list(conversion *job, GHashTable *lists, const void *key, const void *item) {
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list) {
        list = arena_list(job->storage);
        g_hash_table_insert(lists, (void *)key, list);
    }
    if (list->len == 0 || list->pdata[list->len - 1] != item) {
        g_ptr_array_add(list, (void *)item);
    }
}

const element *follow(conversion *job, const element *link) {
    if (!link || is_object(link)) {
        return link;
    }
    if (!*link->id || g_str_equal(link->id, NO_GUID)) {
        return NULL;
    }
    const element *object = g_hash_table_lookup(job->source->by_id, link->id);
    if (!object) {
        problem_about(job->problems, PROBLEM_MISSING, link,
                      "it refers to '%s', which no work unit defines", link->name);
    }
    return object && is_included(object) ? object : NULL;
}

const element *follow_to(conversion *job, const element *link, const char *const *tags) {
    const element *object = follow(job, link);
    if (object && !is_one_of(object, tags)) {
        problem_about(job->problems, PROBLEM_MALFORMED, link,
                      "it refers to the %s '%s', where a %s belongs", object->tag, object->name,
                      tags[0]);
        return NULL;
    }
    return object;
}

bool spend_commands(conversion *job, size_t count, const element *spender) {
    if (job->command_count + count > MAX_COMMANDS) {
        problem_about(job->problems, PROBLEM_LIMIT, spender,
                      "an action is left out, as it takes the project past %u commands",
                      MAX_COMMANDS);
        return false;
    }
    job->command_count += count;
    return true;
}

bool spend_steps(conversion *job, size_t count, const element *spender) {
    job->steps += count;
    if (job->steps > job->step_limit) {
        problem_about(job->problems, PROBLEM_LIMIT, spender,
                      "it is left out, as it makes too many combinations");
    }
    return job->steps <= job->step_limit;
}

/* `*` would make a family of events, `"` could not be quoted in a command, and `<<` merges. */
static GString *allowed_stem(const char *wanted) {
    GString *stem = g_string_new(NULL);
    bool is_long = name_fault(wanted, true) && strlen(wanted) > MAX_STEM_BYTES;
    for (const char *at = wanted; *at && !(is_long && stem->len >= MAX_STEM_BYTES);
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_barred =
            g_unichar_isspace(character) || g_unichar_iscntrl(character) || strchr("=*\"", *at);
        g_string_append_unichar(stem, is_barred ? '_' : character);
    }
    if (name_fault(stem->str, false) || g_str_equal(stem->str, "<<")) {
        g_string_append_c(stem, '_');
    }
    return stem;
}

const char *claim_name(conversion *job, GHashTable *taken, const char *wanted) {
    g_autoptr(GString) name = allowed_stem(wanted);
    if (g_hash_table_contains(taken, name->str) && name->len > MAX_STEM_BYTES) {
        g_string_truncate(
            name,
            (size_t)(g_utf8_find_prev_char(name->str, name->str + MAX_STEM_BYTES) - name->str));
    }
    size_t stem_length = name->len;
    for (guint tries = 0; g_hash_table_contains(taken, name->str); tries++) {
        if (tries < MAX_UNDERSCORES) {
            g_string_append_c(name, '_');
        } else {
            g_string_append_printf(g_string_truncate(name, stem_length), "_%u",
                                   g_hash_table_size(taken) + tries);
        }
    }
    const char *kept = arena_text(job->storage, name->str);
    g_hash_table_add(taken, (void *)kept);
    return kept;
}

void name_objects(conversion *job, GHashTable *taken, const GPtrArray *objects) {
    for (guint i = 0; i < 2 * objects->len; i++) {
        element *object = objects->pdata[i % objects->len];
        g_autoptr(GString) stem = allowed_stem(object->name);
        bool can_keep =
            g_str_equal(stem->str, object->name) && !g_hash_table_contains(taken, stem->str);
        if (name_of(job, object) || (i < objects->len && !can_keep)) {
            continue;
        }
        const char *name = claim_name(job, taken, object->name);
        g_hash_table_insert(job->names, object, (void *)name);
        g_autofree char *spaced = g_strdelimit(g_strdup(object->name), " ", '_');
        if (!g_str_equal(name, spaced)) {
            APPROXIMATE(job, object, "it is renamed '%s'", name);
        }
    }
}

const char *name_of(const conversion *job, const element *object) {
    return g_hash_table_lookup(job->names, object);
}

/* One part of a path, which no pattern or file system takes for more than that. */
static char *plain_file_name(const char *wanted) {
    char *name =
        g_utf8_substring(wanted, 0, MIN(g_utf8_strlen(wanted, -1), MAX_FILE_STEM_CHARACTERS));
    for (char *at = name; *at; at++) {
        bool is_edge = at == name || at[1] == '\0';
        if (g_ascii_iscntrl(*at) || strchr("*{}/\\:?\"<>|", *at) ||
            (is_edge && strchr(". ", *at))) {
            *at = '_';
        }
    }
    return name;
}

const char *claim_file(conversion *job, const char *folder, const char *stem) {
    g_autofree char *plain_folder = plain_file_name(folder);
    g_autofree char *plain_stem = plain_file_name(*stem ? stem : "_");
    /* Folders that differ only in case are one, and none takes the name of a file beside it. */
    g_autofree char *folded = path_folded(g_strdelimit(plain_folder, ".", '_'));
    const char *folder_key = keep_text(job, "folder %s", folded);
    if (!g_hash_table_contains(job->made, folder_key)) {
        g_hash_table_insert(job->made, (void *)folder_key,
                            (void *)keep_text(job, "%s", plain_folder));
    }
    const char *start =
        keep_text(job, IMPORTER_FOLDER "/%s/%s",
                  (const char *)g_hash_table_lookup(job->made, folder_key), plain_stem);
    const char *path = keep_text(job, "%s.yaml", start);
    for (guint number = g_hash_table_size(job->files) + 1;
         !g_hash_table_add(job->files, arena_keep(job->storage, path_folded(path))); number++) {
        path = keep_text(job, "%s %u.yaml", start, number);
    }
    return path;
}

const char *command_word(conversion *job, const char *name) {
    return name[0] == '#' || name[0] == '\'' ? keep_text(job, "\"%s\"", name) : name;
}
