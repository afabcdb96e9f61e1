/* A node of the model becomes up to three in the bank: a loop, round an item, over its body. */
#include "cook/lowering.h"
#include "cook/timelines.h"
#include "cook/units.h"

/* Nodes, links and transitions that are made again for another context. */
#define MAX_REPEATED_RECORDS 500000U

typedef struct known_node {
    const cook_node *node;
    node_context context;
    lowered_node lowered;
} known_node;

static guint hash_known(const void *key) {
    const known_node *known = key;
    const node_context *context = &known->context;
    return g_direct_hash(known->node) + 31 * g_double_hash(&context->pace.bpm) +
           961 * g_direct_hash(context->rule) + 7 * g_direct_hash(context->pace.map);
}

static gboolean same_known(const void *a, const void *b) {
    const known_node *left = a;
    const known_node *right = b;
    return left->node == right->node && same_pace(left->context.pace, right->context.pace) &&
           left->context.is_beat_kept == right->context.is_beat_kept &&
           left->context.rule == right->context.rule &&
           same_pace(left->context.rule_pace, right->context.rule_pace);
}

node_lowering lowering_begin(cooker *cook) {
    node_draft plain = draft_new(EAR_NODE_SILENCE);
    tables_share(&cook->tables, cook->tables.extras, &plain.extra);
    return (node_lowering){
        .cook = cook,
        .known = g_hash_table_new_full(hash_known, same_known, g_free, NULL),
        .timelines = timeline_memory_new(),
    };
}

void lowering_end(node_lowering *lowering) {
    g_hash_table_unref(lowering->known);
    timeline_memory_free(lowering->timelines);
}

/* Whether it is one stretch of music, whose bars can be counted from its start. */
static bool is_stretch(const model_node *model) {
    if (model->kind == MODEL_SILENCE) {
        return model->length.given || !model_time_is_zero(model->silence.high);
    }
    return model->kind == MODEL_FILE || model->kind == MODEL_LAYERS || model->length.given ||
           model->pickup.given || model->timelines;
}

static bool can_keep_beat(const cook_node *node, music_pace pace) {
    named_pace below = node->below;
    return pace.bpm > 0 && is_stretch(node->model) && !below.varies &&
           (below.bpm == 0 || below.bpm == pace.bpm) &&
           (below.meter.beat_unit == 0 || same_meter(below.meter, meter_of(pace)));
}

/* From the downbeat. Where no pickup says how the audio lies in a tempo map, bars are the map's. */
static double length_seconds(const model_node *model, time_reader *times, double pickup_s) {
    const model_time_range *length = &model->length;
    if (model->pickup.given && own_tempo_map(model)) {
        return seconds_from(times, pickup_s, length->low, length->place);
    }
    return point_seconds(times, length->low, length->place);
}

static void set_timelines(node_lowering *lowering, const model_node *model,
                          timeline_request request, node_draft *draft) {
    uint32_t first = add_timelines(lowering->cook, lowering->timelines, request, model->place);
    uint32_t count = model->timelines ? model->timelines->len : 1;
    draft->extra.timeline = first;
    draft->record.flags |= count > 1 ? EAR_NODE_BY_LANGUAGE : 0;
    for (uint32_t i = first; i < first + count; i++) {
        ear_ticks lead_ticks =
            g_array_index(lowering->cook->tables.timelines, ear_bank_timeline, i).lead_ticks;
        draft->sum.lead_ticks = ear_max(draft->sum.lead_ticks, lead_ticks);
    }
}

/* For an item, or for a file that needs none. */
static void set_music(node_lowering *lowering, const model_node *model, time_reader *times,
                      bool keeps_beat, node_draft *draft) {
    double pickup_s = span_seconds(times, model->pickup.low, model->pickup.place);
    draft->extra.pickup_ticks = checked_ticks(times, pickup_s, model->pickup.place);
    if (model->length.given) {
        ear_ticks ticks =
            checked_ticks(times, length_seconds(model, times, pickup_s), model->length.place);
        draft->record.length = (ear_time_range){ticks, ticks};
        draft->record.flags |= EAR_NODE_HAS_LENGTH;
    }
    if (keeps_beat || model->timelines) {
        bool counts_from_downbeat = times->pace.bpm > 0 && !own_tempo_map(model);
        timeline_request request = {model->timelines, times->pace,
                                    counts_from_downbeat ? pickup_s : 0, keeps_beat};
        set_timelines(lowering, model, request, draft);
    }
}

/* What is drawn afresh each time a loop goes round. */
static void set_each_round(cooker *cook, cook_node *node, node_draft *draft) {
    const model_sound *sound = &node->model->sound;
    if (node->curves.count == 0) {
        node->curves = add_curves(&cook->tables, sound->curves);
    }
    draft->record.volume_db = range_of(sound->volume_db);
    draft->record.pitch_st = range_of(sound->pitch_st);
    draft->extra.lowpass_octaves = lowpass_of(sound->lowpass_hz);
    draft->extra.highpass_octaves = highpass_of(sound->highpass_hz);
    draft->extra.pan = range_of(sound->pan);
    draft->extra.curves = node->curves;
}

/* What applies once to a play, however often it goes round. */
static void set_once(const model_node *model, time_reader *times, node_draft *draft) {
    ear_bank_node *record = &draft->record;
    record->plays = model->plays;
    record->delay = span_range(times, model->delay);
    record->fade_in = span_range(times, model->fade_in);
    record->fade_out = span_range(times, model->fade_out);
    record->flags |= model->fade_in.given ? EAR_NODE_HAS_FADE_IN : 0;
    record->flags |= model->fade_out.given ? EAR_NODE_HAS_FADE_OUT : 0;
    draft->extra.fade_shape = model->fade_shape;
}

static node_draft wrap(bank_tables *tables, ear_node_kind kind, node_draft inner) {
    lowered_node child = draft_finish(tables, inner);
    node_draft outer = draft_new(kind);
    draft_include(&outer, child, true);
    draft_link(tables, &outer, (ear_bank_link){child.index, EAR_NONE, 1});
    return outer;
}

static lowered_node lower_afresh(node_lowering *lowering, cook_node *node, node_context context) {
    bank_tables *tables = &lowering->cook->tables;
    const model_node *model = node->model;
    context.pace = pace_at(model, context.pace);
    bool keeps_beat = !context.is_beat_kept && can_keep_beat(node, context.pace);
    context.is_beat_kept |= keeps_beat;
    bool is_item = model->length.given || model->pickup.given ||
                   (model->kind != MODEL_FILE && (keeps_beat || model->timelines));
    uint32_t bus = model->bus ? model->bus->index : EAR_NONE;
    time_reader times = {lowering->cook->list, context.pace, false};

    node_draft draft = draft_body(lowering, node, context, is_item ? 1 : model->plays);
    if (is_item) {
        draft = wrap(tables, EAR_NODE_ITEM, draft);
        draft.record.bus = bus;
    }
    set_music(lowering, model, &times, keeps_beat, &draft);
    set_each_round(lowering->cook, node, &draft);
    if (model->plays != 1 && draft.record.kind != EAR_NODE_FILE) {
        draft = wrap(tables, EAR_NODE_LOOP, draft);
    }
    if (!is_item) {
        draft.record.bus = bus;
    }
    set_once(model, &times, &draft);
    return draft_finish(tables, draft);
}

/* Leaves out what cannot change the node, so that more of its uses share it. */
static node_context relevant_part(const cook_node *node, node_context context) {
    if (!(node->traits & TRAIT_CAN_FOLLOW)) {
        context.rule = NULL;
        context.rule_pace = (music_pace){0};
    }
    if (context.is_beat_kept && !(node->traits & TRAIT_COUNTS_BEATS)) {
        context.pace = (music_pace){0};
    }
    return context;
}

static bool has_room(node_lowering *lowering, cook_node *node) {
    const model_node *model = node->model;
    if (node->is_lowered && lowering->repeated_records <= MAX_REPEATED_RECORDS) {
        lowering->repeated_records += 1 + (model->children ? model->children->len : 0) +
                                      (model->transitions ? model->transitions->len : 0);
        if (lowering->repeated_records > MAX_REPEATED_RECORDS) {
            diagnose_error(lowering->cook->list, model->place,
                           "more than 500,000 nodes and children are copied, for each other tempo "
                           "or transition that a tree inherits through 'event:'");
        }
    }
    node->is_lowered = true;
    return lowering->repeated_records <= MAX_REPEATED_RECORDS;
}

/* Nothing in the bank links to what a node needs. Only the leaves tell of it. */
static void lower_needs(node_lowering *lowering, const model_node *model, uint32_t index) {
    if (model->needs) {
        uint32_t needed = lower_node(lowering, model->needs, (node_context){0}).index;
        g_hash_table_insert(lowering->cook->needs_of, g_memdup2(&index, sizeof index),
                            g_memdup2(&needed, sizeof needed));
    }
}

lowered_node lower_node(node_lowering *lowering, const model_node *model, node_context context) {
    cook_node *node = cooker_node(lowering->cook, model);
    known_node wanted = {node, relevant_part(node, context), {0}};
    const known_node *known = g_hash_table_lookup(lowering->known, &wanted);
    if (known) {
        return known->lowered;
    }
    if (has_room(lowering, node)) {
        wanted.lowered = lower_afresh(lowering, node, wanted.context);
        g_hash_table_add(lowering->known, g_memdup2(&wanted, sizeof wanted));
        lower_needs(lowering, model, wanted.lowered.index);
    }
    return wanted.lowered;
}
