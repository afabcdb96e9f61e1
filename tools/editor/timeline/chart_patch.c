#include "editor/timeline/chart_patch.h"

#include "common/order.h"
#include "editor/timeline/list_patch.h"
#include "editor/timeline/spelling.h"

#include <math.h>
#include <string.h>

/* Times are written to the microsecond. */
#define SAME_TIME_S 1e-6

enum {
    AT,
    LENGTH,
    KEY,
    DATA
};

static bool is_same_time(double a_s, double b_s) {
    return fabs(a_s - b_s) < SAME_TIME_S;
}

static const outline_node *root_of(const outline *tree) {
    return tree && tree->root->kind == OUTLINE_MAP ? tree->root : NULL;
}

static const outline_node *item_of(const outline_node *list, int index) {
    bool exists = list && list->kind == OUTLINE_LIST && (guint)index < list->items->len;
    return exists ? outline_item(list, (guint)index) : NULL;
}

/* Of the units of time, only beats and bars have a b. */
static bool is_musical(const outline_node *item, const char *name) {
    const outline_node *value = outline_find(item, name);
    return value && strpbrk(value->value, "bB");
}

/* ---- The tempo ---- */

/* Entries may come in any order. */
static bool stands_at(const outline_node *node, text_place place) {
    return node && node->line == place.line && node->column == place.column;
}

static list_entry tempo_entry(model_tempo tempo, model_tempo old, arena *storage) {
    model_meter meter = tempo.meter;
    char *meter_text = g_strdup_printf("%u/%u", meter.beats_per_bar, meter.beat_unit);
    return (list_entry){
        NEW_ENTRY,
        {spell_number(tempo.at_s, "s", storage), spell_number(tempo.bpm, "", storage),
         arena_keep(storage, meter_text)},
        {!is_same_time(tempo.at_s, old.at_s), tempo.bpm != old.bpm,
         meter.beats_per_bar != old.meter.beats_per_bar || meter.beat_unit != old.meter.beat_unit}};
}

char *chart_patch_tempo(chart_source source, model_tempo first, GError **error) {
    g_autoptr(arena) storage = arena_new();
    chart old;
    if (!chart_parse(source, storage, &old, error)) {
        return NULL;
    }
    model_tempo was =
        old.tempos->len ? g_array_index(old.tempos, model_tempo, 0) : (model_tempo){0};
    list_entry changed = tempo_entry(first, was, storage);
    if (!memchr(changed.has_changed, true, sizeof changed.has_changed)) {
        return g_strdup(source.text);
    }
    g_autoptr(outline) tree = outline_parse(source.text);
    const outline_node *root = root_of(tree);
    const outline_node *list = outline_find(root, "tempo");
    GArray *entries = arena_array(storage, sizeof(list_entry));
    bool is_found = false;
    for (int i = 0; item_of(list, i); i++) {
        bool is_first = !is_found && stands_at(outline_find(item_of(list, i), "at"), was.place);
        list_entry entry = is_first ? changed : (list_entry){0};
        entry.origin = i;
        g_array_append_val(entries, entry);
        is_found |= is_first;
    }
    if (!is_found) {
        g_array_prepend_val(entries, changed);
    }
    g_autofree char *text =
        list_patch(source.text, root, &(list_change){"tempo", {"at", "bpm", "meter"}, entries});
    source.text = text;
    chart result;
    if (!chart_parse(source, storage, &result, error)) {
        return NULL;
    }
    if (!is_same_time(g_array_index(result.tempos, model_tempo, 0).at_s, first.at_s)) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED,
                    "The first beat must come before the next change of tempo.");
        return NULL;
    }
    return g_steal_pointer(&text);
}

/* ---- The cues ---- */

static void compare_cues(const chart_cue *a, const chart_cue *b, bool differs[MAX_ENTRY_FIELDS]) {
    differs[AT] = !is_same_time(a->at_s, b->at_s);
    differs[LENGTH] = !is_same_time(a->length_s, b->length_s);
    differs[KEY] = !g_str_equal(a->key, b->key);
    differs[DATA] = !g_str_equal(a->data, b->data);
}

static list_entry cue_entry(const chart_cue *cue, const chart *old, const outline_node *item,
                            arena *storage) {
    const GArray *tempos = old->tempos;
    list_entry entry = {
        .origin = cue->origin,
        .values = {spell_point(cue->at_s, is_musical(item, "at") ? tempos : NULL, storage),
                   spell_length(cue, is_musical(item, "length") ? tempos : NULL, storage),
                   spell_text(cue->key, storage), spell_text(cue->data, storage)}};
    if (cue->origin != NEW_ENTRY) {
        compare_cues(cue, &g_array_index(old->cues, chart_cue, cue->origin), entry.has_changed);
    }
    /* The same beats may last another time from another place. */
    if (entry.has_changed[AT] && is_musical(item, "length") && tempos->len > 1) {
        entry.has_changed[LENGTH] = true;
    }
    return entry;
}

static int old_first_then_by_time(const void *a, const void *b) {
    const chart_cue *left = *(chart_cue *const *)a;
    const chart_cue *right = *(chart_cue *const *)b;
    if (left->origin != right->origin) {
        return (guint)left->origin < (guint)right->origin ? -1 : 1;
    }
    return ORDER_OF(left->at_s, right->at_s);
}

/* chart_cue *, as the file will have them. NULL if one claims a line that it cannot have. */
static GPtrArray *put_in_order(GArray *cues, const GArray *old_cues, arena *storage) {
    GPtrArray *sorted = arena_list(storage);
    guint old_count = 0;
    for (guint i = 0; i < cues->len; i++) {
        g_ptr_array_add(sorted, &g_array_index(cues, chart_cue, i));
        old_count += g_array_index(cues, chart_cue, i).origin != NEW_ENTRY;
    }
    g_ptr_array_sort(sorted, old_first_then_by_time);
    chart_cue **all = (chart_cue **)sorted->pdata;
    GPtrArray *ordered = arena_list(storage);
    guint added = old_count;
    for (guint i = 0; i < old_count; i++) {
        int origin = all[i]->origin;
        if ((guint)origin >= old_cues->len || (i > 0 && origin == all[i - 1]->origin)) {
            return NULL;
        }
        double line_s = g_array_index(old_cues, chart_cue, origin).at_s;
        while (added < sorted->len && all[added]->at_s < line_s) {
            g_ptr_array_add(ordered, all[added++]);
        }
        g_ptr_array_add(ordered, all[i]);
    }
    while (added < sorted->len) {
        g_ptr_array_add(ordered, all[added++]);
    }
    return ordered;
}

/* An anchor may carry a change to lines that were not meant. */
static bool reads_back(chart_source source, const GPtrArray *ordered, arena *storage) {
    chart result;
    bool is_same = chart_parse(source, storage, &result, NULL) && result.cues->len == ordered->len;
    for (guint i = 0; is_same && i < ordered->len; i++) {
        bool differs[MAX_ENTRY_FIELDS];
        compare_cues(ordered->pdata[i], &g_array_index(result.cues, chart_cue, i), differs);
        is_same = !memchr(differs, true, sizeof differs);
    }
    return is_same;
}

char *chart_patch_cues(chart_source source, GArray *cues, GError **error) {
    g_autoptr(arena) storage = arena_new();
    chart old;
    if (!chart_parse(source, storage, &old, error)) {
        return NULL;
    }
    const GPtrArray *ordered = put_in_order(cues, old.cues, storage);
    if (!ordered) {
        g_set_error(error, EDITOR_ERROR, HTTP_BAD_REQUEST, "These are not the file's cues.");
        return NULL;
    }
    g_autoptr(outline) tree = outline_parse(source.text);
    const outline_node *root = root_of(tree);
    const outline_node *list = outline_find(root, "cues");
    GArray *entries = arena_array(storage, sizeof(list_entry));
    for (guint i = 0; i < ordered->len; i++) {
        chart_cue *cue = ordered->pdata[i];
        list_entry entry = cue_entry(cue, &old, item_of(list, cue->origin), storage);
        g_array_append_val(entries, entry);
        cue->origin = (int)i;
    }
    list_change change = {"cues", {"at", "length", "key", "data"}, entries};
    g_autofree char *text = list_patch(source.text, root, &change);
    source.text = text;
    if (!reads_back(source, ordered, storage)) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED,
                    "%s was not saved: these edits would change other cues too, as through a YAML "
                    "anchor. Write those cues out in full, one a line, and merge.",
                    source.path);
        return NULL;
    }
    return g_steal_pointer(&text);
}
