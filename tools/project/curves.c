#include "project/curves.h"

#include "common/order.h"
#include "project/amounts.h"
#include "project/names.h"
#include "project/schema.h"
#include "project/values.h"

#include <earshot/space.h>
#include <string.h>

#define SHAPE "shape"
#define RECORDED "recorded"
/* Beside a curve, NEAR is so close to FAR that the natural fall has no say. */
#define NEAR_PART 0.999

/* A parameter may be called `shape` too, but then it holds points. */
static bool is_shape(doc_entry entry) {
    return strcmp(entry.key->text, SHAPE) == 0 && entry.value->kind != DOC_MAP;
}

static ear_shape shape_in(project_reader *reader, const field *key, const doc_value *map,
                          ear_shape unsaid) {
    uint32_t shape = unsaid;
    for (guint i = 0; i < doc_count(map); i++) {
        doc_entry entry = doc_at(map, i);
        if (is_shape(entry) && read_word(reader, SHAPE, SHAPE_WORDS, entry.value, &shape) &&
            key->target != EAR_CURVE_VOLUME &&
            (shape == EAR_SHAPE_POWER || shape == EAR_SHAPE_DECIBELS)) {
            diagnose_error(reader->list, entry.value->place,
                           "the shape '%s' is for a volume; a %s is linear or smooth",
                           SHAPE_WORDS[shape], key->name);
            return unsaid;
        }
    }
    return (ear_shape)shape;
}

static const model_parameter *find_parameter(project_reader *reader, const field *key,
                                             const doc_value *name) {
    if (names_find(&reader->switches, name->text) && !names_find(&reader->parameters, name->text)) {
        diagnose_error(reader->list, name->place, "'%s' is a switch, and a curve needs a parameter",
                       name->text);
        return NULL;
    }
    const definition *found = names_resolve_value(reader, &reader->parameters, name);
    if (found && found->index == EAR_DISTANCE_PARAMETER && key->type == VALUE_BUS_SOUND) {
        diagnose_error(reader->list, name->place,
                       "a bus has no distance; put this curve on an event");
        return NULL;
    }
    return found ? found->item : NULL;
}

static bool read_recorded(project_reader *reader, const doc_value *points, doc_entry entry,
                          model_curve *curve) {
    static const field recorded = {.name = RECORDED};
    if (curve->target != EAR_CURVE_PITCH || doc_count(points) > 1) {
        diagnose_error(
            reader->list, entry.key->place,
            "`recorded` is for a pitch, and stands alone, as in pitch: {rpm: {recorded: 3000}}");
        return false;
    }
    if (!read_amount(reader, &recorded, entry.value, &curve->recorded)) {
        return false;
    }
    if ((float)curve->recorded <= 0) {
        diagnose_error(reader->list, entry.value->place, "'recorded' must be above 0");
    }
    return (float)curve->recorded > 0;
}

static bool read_point(project_reader *reader, const field *key, doc_entry entry,
                       model_curve *curve) {
    static const char *const words[] = {RECORDED, SHAPE};
    if (g_ascii_isalpha(entry.key->text[0]) &&
        diagnostics_nearest(reader->list, entry.key->text, words, 2)) {
        diagnose_unknown(reader->list, entry.key->place, "key", entry.key->text, words, 2);
        return false;
    }
    bool is_distance = curve->parameter->index == EAR_DISTANCE_PARAMETER;
    field input = {.quantity = is_distance ? EAR_QUANTITY_COORDINATE : EAR_QUANTITY_NUMBER};
    model_point point;
    bool has_x = read_amount(reader, &input, entry.key, &point.x);
    if (!read_amount(reader, key, entry.value, &point.y) || !has_x) {
        return false;
    }
    g_array_append_val(curve->points, point);
    return true;
}

static int compare_points(const void *left, const void *right) {
    double a = ((const model_point *)left)->x;
    double b = ((const model_point *)right)->x;
    return ORDER_OF(a, b);
}

static bool order_points(project_reader *reader, const model_curve *curve) {
    g_array_sort(curve->points, compare_points);
    for (guint i = 1; i < curve->points->len; i++) {
        const model_point *point = &g_array_index(curve->points, model_point, i);
        if ((float)point[-1].x == (float)point->x) {
            diagnose_error(reader->list, curve->place, "this curve has two points at %g", point->x);
            return false;
        }
    }
    return true;
}

static bool read_points(project_reader *reader, const field *key, const doc_value *points,
                        model_curve *curve) {
    bool is_sound = true;
    for (guint i = 0; points->kind == DOC_MAP && i < doc_count(points); i++) {
        doc_entry entry = doc_at(points, i);
        if (strcmp(entry.key->text, RECORDED) == 0) {
            return read_recorded(reader, points, entry, curve);
        }
        is_sound = (is_shape(entry) || read_point(reader, key, entry, curve)) && is_sound;
    }
    if (is_sound && curve->points->len == 0) {
        diagnose_error(reader->list, points->place,
                       "a curve needs points, each a value of '%s' and its %s, as in {0: A, 1: B}",
                       curve->parameter->name, key->name);
        return false;
    }
    curve->shape = shape_in(reader, key, points, curve->shape);
    return is_sound && order_points(reader, curve);
}

static void read_curves(project_reader *reader, const field *key, const doc_value *map,
                        model_sound *sound) {
    arena *storage = reader->model->storage;
    if (doc_count(map) == 0 || (doc_count(map) == 1 && is_shape(doc_at(map, 0)))) {
        diagnose_error(reader->list, map->place,
                       "a curve needs a parameter, as in {threat: {0: A, 1: B}}");
        return;
    }
    if (!spend_nodes(reader, doc_count(map), map->place)) {
        return;
    }
    ear_shape shape = shape_in(reader, key, map, EAR_SHAPE_LINEAR);
    for (guint i = 0; i < doc_count(map); i++) {
        doc_entry entry = doc_at(map, i);
        const model_parameter *parameter =
            is_shape(entry) ? NULL : find_parameter(reader, key, entry.key);
        if (!parameter || !spend_nodes(reader, doc_count(entry.value), map->place)) {
            continue;
        }
        model_curve curve = {entry.key->place,
                             key->target,
                             shape,
                             parameter,
                             arena_array(storage, sizeof(model_point)),
                             0};
        if (read_points(reader, key, entry.value, &curve)) {
            sound->curves = sound->curves ? sound->curves : arena_array(storage, sizeof curve);
            g_array_append_val(sound->curves, curve);
        }
    }
}

void read_sound_property(project_reader *reader, const field *key, const doc_value *value,
                         model_sound *sound) {
    model_range *const ranges[] = {
        [EAR_CURVE_VOLUME] = &sound->volume_db,
        [EAR_CURVE_PITCH] = &sound->pitch_st,
        [EAR_CURVE_LOWPASS] = &sound->lowpass_hz,
        [EAR_CURVE_HIGHPASS] = &sound->highpass_hz,
        [EAR_CURVE_PAN] = &sound->pan,
    };
    if (value->kind == DOC_MAP) {
        read_curves(reader, key, value, sound);
    } else if (key->type == VALUE_BUS_SOUND) {
        read_fixed(reader, key, value, ranges[key->target]);
    } else {
        read_range(reader, key, value, ranges[key->target]);
    }
}

void read_rolloff(project_reader *reader, const field *key, const doc_value *value,
                  model_rolloff *rolloff) {
    if (value->kind != DOC_MAP) {
        read_span(reader, key, value, &rolloff->metres);
        return;
    }
    static const field volume = {.name = "volume", FIELD_GAIN};
    arena *storage = reader->model->storage;
    model_curve curve = {.place = value->place,
                         .target = EAR_CURVE_VOLUME,
                         .shape = EAR_SHAPE_LINEAR,
                         .parameter = reader->model->parameters->pdata[EAR_DISTANCE_PARAMETER],
                         .points = arena_array(storage, sizeof(model_point))};
    if (!spend_nodes(reader, doc_count(value), value->place) ||
        !read_points(reader, &volume, value, &curve)) {
        return;
    }
    model_point last = g_array_index(curve.points, model_point, curve.points->len - 1);
    double far_m = last.y <= EAR_OFF_DB && last.x >= 0.001 ? last.x : EAR_MAX_METRES;
    rolloff->metres = (model_range){true, value->place, far_m * NEAR_PART, far_m};
    rolloff->curves = arena_array(storage, sizeof curve);
    g_array_append_val(rolloff->curves, curve);
}
