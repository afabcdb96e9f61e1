#include "cook/pace.h"

#include "project/tempo_map.h"

const GArray *own_tempo_map(const model_node *node) {
    for (uint32_t i = 0; node->timelines && i < node->timelines->len; i++) {
        const model_timeline *timeline = node->timelines->pdata[i];
        if (timeline && timeline->tempos->len > 0) {
            return timeline->tempos;
        }
    }
    return NULL;
}

music_pace pace_at(const model_node *node, music_pace inherited) {
    const GArray *map = own_tempo_map(node);
    if (map) {
        const model_tempo *first = &g_array_index(map, model_tempo, 0);
        return (music_pace){first->bpm, first->meter, map};
    }
    music_pace pace = {
        .bpm = node->tempo_bpm.given ? node->tempo_bpm.low : inherited.bpm,
        .meter = node->meter.beat_unit > 0 ? node->meter : inherited.meter,
        .map = inherited.map,
    };
    if (!same_pace(pace, inherited)) {
        pace.map = NULL;
    }
    return pace;
}

double span_seconds(time_reader *times, model_time time, text_place place) {
    if (!time.is_musical) {
        return time.seconds;
    }
    if (times->pace.bpm == 0) {
        diagnose_error(times->list, place,
                       "beats and bars need a tempo; give 'tempo' to this node or to one above it "
                       "in its own event");
        times->has_failed = true;
        return 0;
    }
    model_meter meter = meter_of(times->pace);
    double beats = time.beats + time.bars * meter.beats_per_bar;
    return time.seconds + beats * tempo_beat_s(times->pace.bpm, meter);
}

ear_ticks checked_ticks(time_reader *times, double seconds, text_place place) {
    if (seconds > EAR_MAX_TIME_S) {
        diagnose_error(times->list, place, "this comes to %gs; the longest time is a week",
                       seconds);
        times->has_failed = true;
        return 0;
    }
    return ear_ticks_of_seconds(seconds);
}

ear_ticks span_ticks(time_reader *times, model_time time, text_place place) {
    return checked_ticks(times, span_seconds(times, time, place), place);
}

ear_time_range span_range(time_reader *times, model_time_range range) {
    double low_s = span_seconds(times, range.low, range.place);
    double high_s = span_seconds(times, range.high, range.place);
    ear_time_range ticks = {checked_ticks(times, low_s, range.place),
                            checked_ticks(times, high_s, range.place)};
    if (ticks.low > ticks.high && !times->has_failed) {
        diagnose_error(times->list, range.place,
                       "at this tempo the range runs backwards, from %gs to %gs", low_s, high_s);
    }
    return ticks;
}

double point_seconds(time_reader *times, model_time time, text_place place) {
    const GArray *map = times->pace.map;
    if (!map || !time.is_musical) {
        return span_seconds(times, time, place);
    }
    return tempo_map_after(map, g_array_index(map, model_tempo, 0).at_s, time);
}

double seconds_from(time_reader *times, double start_s, model_time time, text_place place) {
    if (!times->pace.map || !time.is_musical) {
        return span_seconds(times, time, place);
    }
    return tempo_map_after(times->pace.map, start_s, time) - start_s;
}
