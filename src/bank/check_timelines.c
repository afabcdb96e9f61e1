/* Tempo maps and cues, whose order playback's searches rely on. */
#include "bank/checks.h"
#include "bank/tempo.h"

#define MAX_BEAT_FRAMES (EAR_MAX_TIME_S * EAR_CLOCK_HZ)

/* For rounding, where one tempo meets the next. */
#define SLACK_BEATS 1e-4

static bool tempo_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_tempo *tempo = &bank->tempos[index];
    return time_ok(tempo->at_ticks) &&
           between(tempo->beat_frames, EAR_MIN_BEAT_FRAMES, MAX_BEAT_FRAMES) &&
           between(tempo->beat, tempo->bar_beat, UINT32_MAX) && tempo->bar <= tempo->bar_beat &&
           between(tempo->beats_per_bar, 1, EAR_MAX_BEATS_PER_BAR) && tempo->beat_unit > 0;
}

/* A change of meter may cut a beat short, but no whole beat is skipped. */
static bool follows_on(const ear_bank_tempo *before, const ear_bank_tempo *tempo) {
    double passed = ear_frames_of_ticks(tempo->at_ticks - before->at_ticks) / before->beat_frames;
    return tempo->at_ticks > before->at_ticks && tempo->beat > before->beat &&
           tempo->bar >= before->bar && tempo->bar_beat >= before->bar_beat &&
           tempo->beat - before->beat - passed <= 1 + SLACK_BEATS;
}

static bool map_ok(const ear_bank *bank, ear_span span) {
    const ear_bank_tempo *tempos = &bank->tempos[span.first];
    for (uint32_t i = 1; i < span.count; i++) {
        if (!follows_on(&tempos[i - 1], &tempos[i])) {
            return false;
        }
    }
    return span.count == 0 || tempos[0].beat == 0;
}

static bool cue_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_cue *cue = &bank->cues[index];
    return time_ok(cue->at_ticks) && cue->key < COUNT(text) && cue->data < COUNT(text) &&
           (cue->length_ticks == EAR_OPEN_CUE || time_ok(cue->length_ticks));
}

static bool comes_before(const ear_bank_cue *a, const ear_bank_cue *b) {
    return a->at_ticks < b->at_ticks || (a->at_ticks == b->at_ticks && a->index < b->index);
}

static bool cues_ok(const ear_bank *bank, const ear_bank_timeline *timeline) {
    const ear_bank_cue *cues = &bank->cues[timeline->cues.first];
    ear_ticks reach_ticks = 0;
    uint32_t with_length = 0;
    for (uint32_t i = 0; i < timeline->cues.count; i++) {
        reach_ticks = ear_max(reach_ticks, ear_cue_end_ticks(&cues[i]));
        with_length += cues[i].length_ticks > 0;
        if (cues[i].reach_ticks != reach_ticks || cues[i].index >= timeline->cues.count ||
            (i > 0 && !comes_before(&cues[i - 1], &cues[i]))) {
            return false;
        }
    }
    return with_length == timeline->ends.count;
}

/* Ties go by place, so that no cue can be listed twice. */
static bool ends_ok(const ear_bank *bank, const ear_bank_timeline *timeline) {
    const ear_bank_cue *cues = &bank->cues[timeline->cues.first];
    const uint32_t *ends = &bank->indices[timeline->ends.first];
    ear_ticks last_ticks = 0;
    for (uint32_t i = 0; i < timeline->ends.count; i++) {
        ear_ticks end_ticks = ear_cue_end_ticks(&cues[ends[i]]);
        if (cues[ends[i]].length_ticks <= 0 || end_ticks < last_ticks ||
            (i > 0 && end_ticks == last_ticks && ends[i] <= ends[i - 1])) {
            return false;
        }
        last_ticks = end_ticks;
    }
    return true;
}

static bool timeline_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_timeline *timeline = &bank->timelines[index];
    return optional(timeline->path, COUNT(text)) && time_ok(timeline->lead_ticks) &&
           within(timeline->tempos, COUNT(tempos)) && map_ok(bank, timeline->tempos) &&
           within(timeline->cues, COUNT(cues)) && cues_ok(bank, timeline) &&
           indices_below(bank, timeline->ends, timeline->cues.count) && ends_ok(bank, timeline);
}

bool ear_check_timelines(const ear_bank *bank) {
    return all_ok(bank, COUNT(tempos), tempo_ok) && all_ok(bank, COUNT(cues), cue_ok) &&
           all_ok(bank, COUNT(timelines), timeline_ok);
}
