#include "project/signals.h"

#include "base/pattern.h"
#include "common/order.h"
#include "project/nodes.h"
#include "project/sections.h"
#include "project/values.h"

#include <string.h>

static bool is_digits(const char *name) {
    return name[strspn(name, "0123456789")] == '\0';
}

const model_event *event_find(const project_reader *reader, const char *name) {
    if (is_digits(name)) {
        while (name[0] == '0' && name[1]) {
            name++;
        }
        const definition *id = names_find(&reader->ids, name);
        return id ? id->item : NULL;
    }
    const definition *found = names_find(&reader->events, name);
    return found ? ((const known_event *)found->item)->model : NULL;
}

const model_event *event_resolve(project_reader *reader, const char *name, text_place place) {
    const model_event *event = event_find(reader, name);
    if (!event && is_digits(name)) {
        diagnose_error(reader->list, place, "unknown id %s: no event has it", name);
    } else if (!event) {
        names_resolve(reader, &reader->events, name, place);
    }
    return event;
}

static bool is_pattern(const model_signal *signal) {
    return strchr(signal->name, '*') != NULL;
}

const model_event *event_of_signal(const project_reader *reader, const char *name) {
    const definition *exact = names_find(&reader->signals, name);
    if (exact) {
        return ((const model_signal *)exact->item)->event;
    }
    const GPtrArray *signals = reader->model->signals;
    const model_event *best = NULL;
    for (guint i = signals->len; i > 0 && is_pattern(signals->pdata[i - 1]); i--) {
        const model_signal *signal = signals->pdata[i - 1];
        best = ear_pattern_matches(signal->name, name, strlen(name)) ? signal->event : best;
    }
    return best;
}

/* Lower comes first: exact names, then the patterns with the most other characters. */
static int rank_of(const model_signal *signal) {
    int other_count = 0;
    for (const char *at = signal->name; *at; at = g_utf8_next_char(at)) {
        other_count += *at != '*';
    }
    return is_pattern(signal) ? -other_count : INT_MIN;
}

static int compare_signals(const void *left, const void *right) {
    int a = rank_of(*(const model_signal *const *)left);
    int b = rank_of(*(const model_signal *const *)right);
    return ORDER_OF(a, b);
}

void read_signals(project_reader *reader, const section_fields *sections) {
    const doc_value *section = join_section(reader, sections->signals);
    for (guint i = 0; i < doc_count(section); i++) {
        doc_entry entry = doc_at(section, i);
        definition *name = names_define(reader, &reader->signals, entry);
        if (!name) {
            continue;
        }
        model_signal *signal = name->item = ARENA_NEW(reader->model->storage, model_signal);
        *signal = (model_signal){name->name, name->place, NULL};
        if (expect_text(reader, entry.value, "the name of an event")) {
            signal->event = event_resolve(reader, entry.value->text, entry.value->place);
        }
        if (signal->event) {
            g_ptr_array_add(reader->model->signals, signal);
        }
    }
    /* GLib's sort is stable, so ties go to the first written. */
    g_ptr_array_sort(reader->model->signals, compare_signals);
}
