#include "project/timeline_paths.h"

#include "project/timeline.h"

/* NULL if the path is faulty. */
static path_search *search_once(project_reader *reader, const doc_value *path) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(reader->timeline_searches, path, NULL, &known)) {
        return known;
    }
    path_search *search = search_path(reader, path, YAML_EXTENSIONS);
    if (search && search->files->len == 0) {
        bool is_plain = search->pattern.star_count + search->pattern.switch_count == 0;
        (is_plain ? diagnose_error : diagnose_warning)(reader->list, path->place, "%s",
                                                       search_explain(reader, search));
    }
    g_hash_table_insert(reader->timeline_searches, (void *)path, search);
    return search;
}

/* NULL if it cannot be read. */
static model_timeline *read_once(project_reader *reader, const char *path) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(reader->timelines, path, NULL, &known)) {
        return known;
    }
    project_model *model = reader->model;
    g_autofree char *file = g_build_filename(model->folder, path, NULL);
    model_timeline *timeline = timeline_read(file, model->storage, reader->list);
    if (timeline) {
        timeline->path = path;
        timeline->index = model->timelines->len;
        g_ptr_array_add(model->timelines, timeline);
    }
    g_hash_table_insert(reader->timelines, (void *)path, timeline);
    return timeline;
}

/* What each switch of a timeline's path must be. */
typedef struct wanted_values {
    uint32_t values[MAX_PATH_SWITCHES];
    uint32_t count;
    uint32_t language_slot; /* or EAR_NONE */
    bool follows_language;  /* the audio does not tell its language, so each needs a timeline */
} wanted_values;

static const uint32_t *value_of_audio(const event_reading *reading, timeline_owner owner,
                                      const known_switch *subject) {
    for (uint32_t i = 0; owner.pattern && i < owner.pattern->switch_count; i++) {
        if (owner.pattern->switches[i] == subject) {
            return &owner.file->values[i];
        }
    }
    return switch_is_language(subject->model) ? reading->language : NULL;
}

static bool want_values(const event_reading *reading, const path_search *search,
                        timeline_owner owner, wanted_values *wanted) {
    *wanted = (wanted_values){.count = search->pattern.switch_count, .language_slot = EAR_NONE};
    for (uint32_t i = 0; i < wanted->count; i++) {
        const known_switch *subject = search->pattern.switches[i];
        const uint32_t *value = value_of_audio(reading, owner, subject);
        wanted->values[i] = value ? *value : EAR_NONE;
        if (switch_is_language(subject->model)) {
            wanted->language_slot = i;
            wanted->follows_language = !value;
        } else if (!value) {
            diagnose_error(reading->reader->list, search->path->place,
                           "a timeline's path may hold {%s} only if the path of its audio does",
                           subject->model->name);
            return false;
        }
    }
    return true;
}

/* Lower is better: its own value, then `other`, then for a language each in order. */
static uint64_t misfit_of(const found_file *file, const wanted_values *wanted) {
    uint64_t misfit = 0;
    for (uint32_t i = 0; i < wanted->count; i++) {
        if (file->values[i] == wanted->values[i]) {
            continue;
        }
        if (i == wanted->language_slot) {
            misfit += (file->values[i] == EAR_NONE ? 1 : (uint64_t)file->values[i] + 2)
                      << MAX_PATH_SWITCHES;
        } else if (file->values[i] == EAR_NONE) {
            misfit += 1U << (MAX_PATH_SWITCHES - 1 - i);
        } else {
            return UINT64_MAX;
        }
    }
    return misfit;
}

static model_timeline *read_best(project_reader *reader, const GPtrArray *files,
                                 const wanted_values *wanted) {
    const found_file *best = NULL;
    uint64_t least = UINT64_MAX;
    for (guint i = 0; i < files->len && least > 0; i++) {
        uint64_t misfit = misfit_of(files->pdata[i], wanted);
        best = misfit < least ? files->pdata[i] : best;
        least = MIN(least, misfit);
    }
    return best ? read_once(reader, best->path) : NULL;
}

/* Those that have the right text for the `*`. NULL for none. */
static const GPtrArray *candidates(event_reading *reading, path_search *search,
                                   timeline_owner owner) {
    project_reader *reader = reading->reader;
    if (search->pattern.star_count == 0) {
        return search->files;
    }
    const char *star =
        owner.star ? file_name_of(reader->scratch, owner.star).folded : reading->event->star;
    if (!star || search->pattern.star_count > 1) {
        diagnose_error(reader->list, search->path->place,
                       "a timeline's path may hold one *, for that of the event's name or of its "
                       "audio's path");
        return NULL;
    }
    return search_with_star(reader, search, star);
}

GPtrArray *find_timelines(event_reading *reading, const doc_value *path, timeline_owner owner) {
    project_reader *reader = reading->reader;
    path_search *search = search_once(reader, path);
    wanted_values wanted;
    const GPtrArray *files = search && want_values(reading, search, owner, &wanted)
                                 ? candidates(reading, search, owner)
                                 : NULL;
    if (!files) {
        return NULL;
    }
    const model_switch *languages = reader->model->switches->pdata[EAR_LANGUAGE_SWITCH];
    guint count = wanted.follows_language ? languages->values->len : 1;
    GPtrArray *timelines = arena_list(reader->model->storage);
    for (guint language = 0; language < count; language++) {
        if (wanted.follows_language) {
            wanted.values[wanted.language_slot] = language;
        }
        model_timeline *timeline = read_best(reader, files, &wanted);
        if (!timeline) {
            return NULL;
        }
        g_ptr_array_add(timelines, timeline);
    }
    return timelines;
}
