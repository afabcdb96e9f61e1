#include "project/paths.h"

#include "project/cases.h"
#include "project/properties.h"
#include "project/timeline_paths.h"

#include <string.h>

static const char *const AUDIO_EXTENSIONS[] = {"wav",  "wave", "bwf", "aif",  "aiff", "aifc",
                                               "flac", "ogg",  "oga", "opus", "mp3",  NULL};

typedef struct expansion {
    event_reading *reading;
    const path_search *search;
    path_use use;
    bool times_each_file; /* a container's `*` is its timeline's too, so each file has its own */
} expansion;

bool path_loops_inside(const node_fields *fields) {
    return fields->node.kind == MODEL_FILE || fields->transition || fields->transitions;
}

static model_node *file_node(const expansion *state, const found_file *file) {
    model_node *node = new_node(state->reading, MODEL_FILE, state->search->path->place);
    node->path = file->path;
    node->file = *state->use.file;
    if (state->times_each_file) {
        timeline_owner owner = {&state->search->pattern, file, file->star};
        node->timelines = find_timelines(state->reading, state->use.fields->timeline, owner);
    }
    return node;
}

static model_node *hold_files(const expansion *state, found_file *const *files, guint count) {
    const doc_value *path = state->search->path;
    if (state->use.kind != MODEL_FILE) {
        model_node *container = new_node(state->reading, state->use.kind, path->place);
        for (guint i = 0; i < count && (i == 0 || !state->reading->refused); i++) {
            add_child(container, file_node(state, files[i]), EAR_NONE);
        }
        return container;
    }
    if (count > 1) {
        diagnose_error(state->reading->reader->list, path->place,
                       "'%s' could mean '%s' or '%s'; rename one of them", path->text,
                       files[0]->path, files[1]->path);
    }
    return file_node(state, files[0]);
}

static model_node *make_item(const expansion *state, found_file *const *files, guint count) {
    model_node *node = hold_files(state, files, count);
    const node_fields *fields = state->use.fields;
    if (!fields) {
        return node;
    }
    apply_item_properties(fields, node);
    node->plays = path_loops_inside(fields) ? fields->node.plays : 1;
    if (fields->timeline && !state->times_each_file) {
        timeline_owner owner = {&state->search->pattern, files[0], NULL};
        node->timelines = find_timelines(state->reading, fields->timeline, owner);
    }
    return node;
}

/* The files agree on the values of the first `depth` switches. */
static model_node *expand(const expansion *state, found_file *const *files, guint count,
                          uint32_t depth) {
    const path_pattern *pattern = &state->search->pattern;
    if (depth == pattern->switch_count) {
        return make_item(state, files, count);
    }
    const model_switch *subject = pattern->switches[depth]->model;
    model_node *node = new_switch(state->reading, subject, state->search->path->place);
    for (guint first = 0, next = 0; first < count; first = next) {
        uint32_t value = files[first]->values[depth];
        while (next < count && files[next]->values[depth] == value) {
            next++;
        }
        add_child(node, expand(state, files + first, next - first, depth + 1), value);
    }
    if (switch_is_language(subject)) {
        fill_languages(state->reading, node, pattern->switch_count - depth - 1);
    }
    return node;
}

/* NULL if the path is faulty or finds nothing. */
static path_search *search_once(project_reader *reader, const doc_value *path) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(reader->searches, path, NULL, &known)) {
        return known;
    }
    path_search *search = search_path(reader, path, AUDIO_EXTENSIONS);
    if (search && search->files->len == 0) {
        diagnose_error(reader->list, path->place, "%s", search_explain(reader, search));
        search = NULL;
    }
    g_hash_table_insert(reader->searches, (void *)path, search);
    return search;
}

model_node *read_path_nodes(event_reading *reading, const doc_value *path, path_use use) {
    project_reader *reader = reading->reader;
    path_search *search = search_once(reader, path);
    if (!search) {
        return faulty_node(reading, path->place);
    }
    const star_paths *stars = reading->event->stars;
    uint32_t star_count = search->pattern.star_count;
    bool is_own = use.kind == MODEL_FILE || use.is_item || star_count > 1;
    bool is_bound = stars && star_count > 0 && (is_own || stars->own->len == 0);
    if (use.kind == MODEL_FILE && star_count > (is_bound ? 1 : 0)) {
        diagnose_error(
            reader->list, path->place,
            "a path with * stands for several files; say which plays, as in `random: %s`",
            path->text);
        return faulty_node(reading, path->place);
    }
    if ((reading->survey || !is_bound) && !search_spend(reader, search)) {
        return faulty_node(reading, path->place);
    }
    if (reading->survey) {
        if (star_count > 0) {
            g_ptr_array_add(is_own ? reading->survey->own : reading->survey->lone, search);
        }
        return faulty_node(reading, path->place);
    }
    const GPtrArray *files =
        is_bound ? search_with_star(reader, search, reading->event->star) : search->files;
    if (!files) {
        reading->missing = path;
        return faulty_node(reading, path->place);
    }
    if (use.is_item && star_count == (is_bound ? 1 : 0)) {
        use.kind = MODEL_FILE;
    }
    const doc_value *timeline = use.fields ? use.fields->timeline : NULL;
    expansion state = {reading, search, use,
                       timeline && strchr(timeline->text, '*') && star_count > 0 && !is_bound};
    model_node *tree = expand(&state, (found_file *const *)files->pdata, files->len, 0);
    if (tree->kind == MODEL_SWITCH) {
        warn_of_gaps(reading, search, tree);
    }
    return tree;
}
