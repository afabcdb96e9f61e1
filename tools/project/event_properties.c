#include "project/event_properties.h"

#include "project/tempo_map.h"
#include "project/times.h"
#include "project/values.h"

#define DEFAULT_PATIENCE_S 0.25

/* Nothing stands above an event, so the tempo is that of its top node. */
static double seconds_of(project_reader *reader, const model_node *top, model_time_range time) {
    if (!time.low.is_musical) {
        return time.low.seconds;
    }
    if (!top->tempo_bpm.given) {
        diagnose_error(reader->list, time.place,
                       "a time in beats or bars needs a `tempo` on this event");
        return 0;
    }
    model_meter meter = meter_or_default(top->meter);
    double seconds = (time.low.beats + time.low.bars * meter.beats_per_bar) *
                     tempo_beat_s(top->tempo_bpm.low, meter);
    if (seconds > EAR_MAX_TIME_S) {
        diagnose_error(reader->list, time.place, "this is longer than a week");
        return 0;
    }
    return seconds;
}

static model_cone read_cone(project_reader *reader, const doc_value *map) {
    cone_fields fields = {.volume_db.low = -12};
    if (read_fields(reader, map, &CONE_TABLE, SCOPE_ANYWHERE, &fields)) {
        expect_required_keys(reader, map, "a cone", &CONE_TABLE);
    }
    bool is_whole = fields.inside_degrees.given && fields.outside_degrees.given;
    if (is_whole && fields.outside_degrees.low < fields.inside_degrees.low) {
        diagnose_error(reader->list, fields.outside_degrees.place,
                       "'outside' cannot be less than 'inside'");
        is_whole = false;
    }
    return (model_cone){is_whole, fields.inside_degrees.low, fields.outside_degrees.low,
                        fields.volume_db.low, fields.lowpass_hz};
}

static void expect_distance(project_reader *reader, const doc_value *body, const char *key,
                            text_place place) {
    if (!doc_find(body, "distance")) {
        diagnose_error(reader->list, place,
                       "'%s' is for a 3D event; it needs `distance`, such as [1m, 30m]", key);
    }
}

static void apply_space(project_reader *reader, const doc_value *body, const node_fields *fields,
                        model_event *event) {
    if (fields->distance.metres.given && (float)fields->distance.metres.low <= 0) {
        diagnose_error(
            reader->list, fields->distance.metres.place,
            "NEAR must be above 0m, as the level beyond it is NEAR divided by the distance");
    } else {
        event->near_m = fields->distance.metres.low;
        event->far_m = fields->distance.metres.high;
        event->rolloff = fields->distance.curves;
    }
    event->doppler = fields->doppler.low;
    if (event->doppler > 0) {
        expect_distance(reader, body, "doppler", fields->doppler.place);
    }
    if (fields->cone) {
        expect_distance(reader, body, "cone", fields->cone->place);
        event->cone = read_cone(reader, fields->cone);
    }
}

void apply_event_properties(project_reader *reader, const doc_value *body,
                            const node_fields *fields, model_event *event) {
    event->on_reference = fields->loading == LOADING_ON_REFERENCE;
    event->preload = fields->preload == MODEL_YES;
    event->patience_s = fields->patience.given ? seconds_of(reader, &fields->node, fields->patience)
                                               : DEFAULT_PATIENCE_S;
    event->cooldown_s = seconds_of(reader, &fields->node, fields->cooldown);
    event->priority = fields->priority.given ? (uint32_t)fields->priority.low : EAR_NONE;
    event->sync = (ear_sync)fields->sync;
    event->limit = fields->limit;
    apply_space(reader, body, fields, event);
}
