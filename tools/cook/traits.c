/* Sums up what is below each node, so that lowering need not look ahead. */
#include "cook/cooker.h"
#include "cook/pace.h"

static bool is_musical(model_time_range range) {
    return range.low.is_musical || range.high.is_musical;
}

/* Timelines and transitions count unread, since a wrong yes only shares less. */
static bool counts_beats(const model_node *node) {
    const model_file_options *file = &node->file;
    return is_musical(node->delay) || is_musical(node->fade_in) || is_musical(node->fade_out) ||
           is_musical(node->silence) || is_musical(node->every) || is_musical(node->length) ||
           is_musical(node->pickup) || is_musical(file->from) || is_musical(file->trim) ||
           is_musical(file->loop_start) || is_musical(file->loop_end) ||
           is_musical(file->fade_end) || is_musical(file->prefetch) || node->timelines ||
           node->transition || node->transitions;
}

static unsigned own_traits(const model_node *node) {
    bool can_follow = node->kind == MODEL_SWITCH && node->subject->index != EAR_LANGUAGE_SWITCH;
    return (node->kind == MODEL_FILE || node->kind == MODEL_SOURCE ? TRAIT_SOUNDS : 0U) |
           (node->kind == MODEL_DO ? TRAIT_ACTS : 0U) |
           (node->tempo_bpm.given || own_tempo_map(node) ? TRAIT_HAS_TEMPO : 0U) |
           (counts_beats(node) ? TRAIT_COUNTS_BEATS : 0U) | (can_follow ? TRAIT_CAN_FOLLOW : 0U);
}

static void merge_named(named_pace *kept, named_pace other) {
    kept->varies |= other.varies;
    if (other.bpm > 0) {
        kept->varies |= kept->bpm > 0 && kept->bpm != other.bpm;
        kept->bpm = other.bpm;
    }
    if (other.meter.beat_unit > 0) {
        kept->varies |= kept->meter.beat_unit > 0 && !same_meter(kept->meter, other.meter);
        kept->meter = other.meter;
    }
}

static void absorb(cook_node *node, const cook_node *child) {
    const model_node *model = child->model;
    node->levels = MAX(node->levels, child->levels + 1);
    if (model == node->model->needs) {
        return;
    }
    node->traits |= child->traits;
    merge_named(&node->below, child->below);
    merge_named(&node->below,
                (named_pace){model->tempo_bpm.low, model->meter, own_tempo_map(model) != NULL});
}

void survey_traits(cooker *cook) {
    for (uint32_t i = 0; i < cook->nodes->len; i++) {
        cook_node *node = cook->nodes->pdata[i];
        node->levels = 1;
        node->traits = own_traits(node->model);
        const model_node *child = NULL;
        for (uint32_t next = 0; (child = next_below(node->model, &next));) {
            absorb(node, cooker_node(cook, child));
        }
    }
}
