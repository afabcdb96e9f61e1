#include "cook/timelines.h"

#include "bank/validate.h"
#include "common/order.h"
#include "project/timeline.h"

#include <math.h>
#include <string.h>

/* Cues and tempos that are made again for another tempo or pickup. */
#define MAX_REPEATED_ENTRIES 2000000U

/* Sums of beats that miss a whole number by less than this are that number. */
#define WHOLE_SLACK 1e-6

struct timeline_memory {
    GHashTable *requests; /* the set of known_timelines */
    GHashTable *lists; /* the set of the model's lists of cues and of tempos that are in the bank */
    GHashTable *texts; /* the offset of each long text, by its address */
    size_t repeated_entries;
};

typedef struct known_timelines {
    timeline_request request;
    uint32_t first;
} known_timelines;

static guint hash_request(const void *key) {
    const timeline_request *request = key;
    return g_direct_hash(request->files->pdata[0]) + 31 * g_double_hash(&request->pace.bpm) +
           961 * g_double_hash(&request->origin_s) + g_direct_hash(request->pace.map);
}

static gboolean same_request(const void *a, const void *b) {
    const timeline_request *left = a;
    const timeline_request *right = b;
    bool is_same = left->files->len == right->files->len && same_pace(left->pace, right->pace) &&
                   left->origin_s == right->origin_s && left->keeps_beat == right->keeps_beat;
    for (uint32_t i = 0; is_same && i < left->files->len; i++) {
        is_same = left->files->pdata[i] == right->files->pdata[i];
    }
    return is_same;
}

timeline_memory *timeline_memory_new(void) {
    timeline_memory memory = {g_hash_table_new_full(hash_request, same_request, g_free, NULL),
                              g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL), 0};
    return g_memdup2(&memory, sizeof memory);
}

void timeline_memory_free(timeline_memory *memory) {
    g_hash_table_unref(memory->requests);
    g_hash_table_unref(memory->lists);
    g_hash_table_unref(memory->texts);
    g_free(memory);
}

static bool is_whole(double number) {
    return fabs(number - round(number)) < WHOLE_SLACK;
}

/* `record` holds the tempo before, whose count of bars goes on unless this one is on a downbeat. */
static void advance_tempo(time_reader *times, const model_tempo *tempo, double origin_s,
                          ear_bank_tempo *record) {
    record->at_ticks = checked_ticks(times, origin_s + tempo->at_s, tempo->place);
    record->beat_frames = EAR_CLOCK_HZ * 240.0 / (tempo->bpm * tempo->meter.beat_unit);
    record->beat = is_whole(tempo->beat) ? round(tempo->beat) : tempo->beat;
    record->beats_per_bar = tempo->meter.beats_per_bar;
    record->beat_unit = tempo->meter.beat_unit;
    if (is_whole(tempo->beat) && is_whole(tempo->bar)) {
        record->bar = (uint32_t)llround(tempo->bar);
        record->bar_beat = (uint32_t)llround(tempo->beat);
    }
    if (record->beat_frames < EAR_MIN_BEAT_FRAMES) {
        diagnose_error(times->list, tempo->place,
                       "at this tempo and meter a beat lasts under %d frames", EAR_MIN_BEAT_FRAMES);
    }
}

/* A meter that is a hair late is counted from its bar line, over any tempo that began there. */
static void drop_overtaken(GArray *tempos, uint32_t first, double beat) {
    while (tempos->len > first &&
           g_array_index(tempos, ear_bank_tempo, tempos->len - 1).beat >= beat) {
        g_array_set_size(tempos, tempos->len - 1);
    }
}

static ear_span add_tempos(cooker *cook, time_reader *times, double origin_s, text_place place) {
    const GArray *map = times->pace.map;
    model_tempo plain = {.place = place, .bpm = times->pace.bpm, .meter = meter_of(times->pace)};
    uint32_t first = cook->tables.tempos->len;
    ear_bank_tempo record = {0};
    for (uint32_t i = 0; i < (map ? map->len : 1); i++) {
        advance_tempo(times, map ? &g_array_index(map, model_tempo, i) : &plain, origin_s, &record);
        drop_overtaken(cook->tables.tempos, first, record.beat);
        table_add(cook->tables.tempos, &record);
    }
    return table_since(cook->tables.tempos, first);
}

/* A long text is read once, however many cues and tempos repeat it. */
static uint32_t share_text(cooker *cook, timeline_memory *memory, const char *text) {
    void *offset = NULL;
    if (strnlen(text, SHORT_CUE_TEXT_BYTES + 1) <= SHORT_CUE_TEXT_BYTES) {
        return tables_share_text(&cook->tables, text);
    }
    if (!g_hash_table_lookup_extended(memory->texts, text, NULL, &offset)) {
        offset = GUINT_TO_POINTER(tables_share_text(&cook->tables, text));
        g_hash_table_insert(memory->texts, (void *)text, offset);
    }
    return GPOINTER_TO_UINT(offset);
}

static ear_bank_cue cue_of(time_reader *times, const model_cue *cue, double origin_s) {
    double at_s = point_seconds(times, cue->at, cue->place) + (cue->at.is_musical ? origin_s : 0);
    double length_s = seconds_from(times, at_s - origin_s, cue->length, cue->place);
    return (ear_bank_cue){
        .at_ticks = checked_ticks(times, at_s, cue->place),
        .length_ticks = cue->is_open ? EAR_OPEN_CUE : checked_ticks(times, length_s, cue->place),
    };
}

static int by_start(const void *a, const void *b) {
    return ORDER_OF(((const ear_bank_cue *)a)->at_ticks, ((const ear_bank_cue *)b)->at_ticks);
}

static int by_end(const void *a, const void *b, void *cues) {
    const ear_bank_cue *all = cues;
    return ORDER_OF(ear_cue_end_ticks(&all[*(const uint32_t *)a]),
                    ear_cue_end_ticks(&all[*(const uint32_t *)b]));
}

/* GLib's sorts are stable, which settles the ties. */
static void store_cues(bank_tables *tables, GArray *cues, ear_bank_timeline *record) {
    g_array_sort(cues, by_start);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    ear_ticks reach_ticks = 0;
    for (uint32_t i = 0; i < cues->len; i++) {
        ear_bank_cue *cue = &g_array_index(cues, ear_bank_cue, i);
        reach_ticks = ear_max(reach_ticks, ear_cue_end_ticks(cue));
        cue->reach_ticks = reach_ticks;
        if (cue->length_ticks > 0) {
            table_add(ends, &i);
        }
    }
    g_array_sort_with_data(ends, by_end, cues->data);
    record->cues = (ear_span){tables->cues->len, cues->len};
    g_array_append_vals(tables->cues, cues->data, cues->len);
    record->ends = (ear_span){tables->indices->len, ends->len};
    g_array_append_vals(tables->indices, ends->data, ends->len);
}

static void add_file(cooker *cook, timeline_memory *memory, time_reader *times,
                     const model_timeline *file, double origin_s, ear_bank_timeline *record) {
    record->path = tables_share_text(&cook->tables, file->path);
    record->lead_ticks = span_ticks(times, file->lead.low, file->lead.place);
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(ear_bank_cue));
    /* One error is enough, where a missing tempo would give one for every cue. */
    for (uint32_t i = 0; i < file->cues->len && !times->has_failed; i++) {
        const model_cue *written = &g_array_index(file->cues, model_cue, i);
        ear_bank_cue cue = cue_of(times, written, origin_s);
        cue.index = i;
        cue.key = share_text(cook, memory, written->key);
        cue.data = share_text(cook, memory, written->data);
        table_add(cues, &cue);
    }
    store_cues(&cook->tables, cues, record);
}

static bool has_room(cooker *cook, timeline_memory *memory, const GArray *entries,
                     text_place place) {
    bool is_repeat = entries && !g_hash_table_add(memory->lists, (void *)entries);
    if (is_repeat && memory->repeated_entries <= MAX_REPEATED_ENTRIES) {
        memory->repeated_entries += entries->len;
        if (memory->repeated_entries > MAX_REPEATED_ENTRIES) {
            diagnose_error(cook->list, place,
                           "more than 2,000,000 cues and tempos are copied, for each other tempo "
                           "or pickup that a timeline is used with");
        }
    }
    return memory->repeated_entries <= MAX_REPEATED_ENTRIES;
}

static void add_timeline(cooker *cook, timeline_memory *memory, const timeline_request *request,
                         const model_timeline *file, text_place place) {
    time_reader times = {cook->list, request->pace, false};
    if (file && file->tempos->len > 0) {
        times.pace.map = file->tempos; /* each language's has its own */
    }
    ear_bank_timeline record = {.path = EAR_NONE};
    if (request->keeps_beat && has_room(cook, memory, times.pace.map, place)) {
        record.tempos = add_tempos(cook, &times, request->origin_s, place);
    }
    if (file && has_room(cook, memory, file->cues, place)) {
        add_file(cook, memory, &times, file, request->origin_s, &record);
    }
    table_add(cook->tables.timelines, &record);
}

uint32_t add_timelines(cooker *cook, timeline_memory *memory, timeline_request request,
                       text_place place) {
    request.pace.meter = meter_of(request.pace);
    /* A game may record cues into it, which must not fire in other songs of the same tempo. */
    if (!request.files) {
        add_timeline(cook, memory, &request, NULL, place);
        return cook->tables.timelines->len - 1;
    }
    const known_timelines *known = g_hash_table_lookup(memory->requests, &request);
    if (known) {
        return known->first;
    }
    known_timelines added = {request, cook->tables.timelines->len};
    for (uint32_t i = 0; i < request.files->len; i++) {
        add_timeline(cook, memory, &request, request.files->pdata[i], place);
    }
    g_hash_table_add(memory->requests, g_memdup2(&added, sizeof added));
    return added.first;
}
