/* An object's volume, pitch and filters: fixed, random, and following parameters and states. */
#include "import/wwise/converters.h"

#include <math.h>

typedef struct tone_property {
    const char *name;
    tone_kind tone;
} tone_property;

static const tone_property PROPERTIES[] = {
    {"Volume", TONE_VOLUME},     {"MakeUpGain", TONE_VOLUME},
    {"BusVolume", TONE_VOLUME},  {"OutputBusVolume", TONE_VOLUME},
    {"Pitch", TONE_PITCH},       {"PlaybackSpeed", TONE_PITCH},
    {"Lowpass", TONE_LOWPASS},   {"OutputBusLowpass", TONE_LOWPASS},
    {"Highpass", TONE_HIGHPASS}, {"OutputBusHighpass", TONE_HIGHPASS},
};

static const tone_property *property_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(PROPERTIES); i++) {
        if (g_strcmp0(name, PROPERTIES[i].name) == 0) {
            return &PROPERTIES[i];
        }
    }
    return NULL;
}

static bool is_speed(const tone_property *property) {
    return g_str_equal(property->name, "PlaybackSpeed");
}

static double in_our_unit(const tone_property *property, double amount) {
    if (is_speed(property)) {
        return 12 * log2(MAX(amount, 0.01));
    }
    return property->tone == TONE_PITCH ? amount / 100 : amount;
}

/* Wwise adds filters along a hierarchy, where Earshot takes the strongest. */
static double filter_so_far(const element *object, const tone_property *property) {
    double sum = 0;
    bool adds = property->tone == TONE_LOWPASS || property->tone == TONE_HIGHPASS;
    for (; adds && object; object = owner_of(object)) {
        sum += number_of(object, property->name, 0);
    }
    return sum;
}

span span_of(const conversion *job, const element *object, const char *name, double unsaid) {
    double value = number_of(object, name, unsaid);
    const element *randomizer = part_of(property_of(object, name), "Modifier");
    if (!flag_of(randomizer, "Enabled", !job->source->spells_out_randomizers)) {
        return (span){value, value};
    }
    double a = value + number_of(randomizer, "Min", 0);
    double b = value + number_of(randomizer, "Max", 0);
    return (span){MIN(a, b), MAX(a, b)};
}

static node_traits read_amounts(const conversion *job, const element *object) {
    node_traits traits = {0};
    FOR_EACH_CHILD(given, child_of(object, "PropertyList", NULL)) {
        const tone_property *property = property_named(given->name);
        span amount = property ? span_of(job, object, given->name, is_speed(property)) : (span){0};
        if (property && (amount.low != 0 || amount.high != 0)) {
            double above = filter_so_far(owner_of(object), property);
            traits.amounts[property->tone].low += above + in_our_unit(property, amount.low);
            traits.amounts[property->tone].high += above + in_our_unit(property, amount.high);
        }
    }
    return traits;
}

static void add_curve(conversion *job, GArray *tones, tone_curve *curve, const element *object,
                      const tone_property *property) {
    double base = filter_so_far(object, property);
    for (guint i = 0; i < curve->points->len; i++) {
        curve_point *point = &g_array_index(curve->points, curve_point, i);
        point->y = base + in_our_unit(property, point->y);
    }
    node_traits traits = traits_of_curve(job, curve);
    g_array_append_val(tones, traits);
}

/* Older schemas keep an RTPC within the property that it drives. */
static void read_rtpc(conversion *job, const element *rtpc, const element *object, GArray *tones) {
    const element *holder = rtpc->parent->parent;
    const char *name =
        is_a(holder, "Property") ? holder->name : value_of(property_of(rtpc, "PropertyName"));
    const tone_property *property = property_named(name);
    const element *input = follow(job, reference_of(rtpc, "ControlInput"));
    if (!input) {
        return;
    }
    if (!property || !is_a(input, "GameParameter") || !name_of(job, input)) {
        LEAVE_OUT(job, rtpc, "its RTPC from the %s '%s' to %s is left out", input->tag, input->name,
                  name ? name : "nothing");
        return;
    }
    tone_curve *curve =
        read_curve(job, part_of(rtpc, "Curve"), name_of(job, input), property->tone);
    if (curve) {
        add_curve(job, tones, curve, object, property);
    }
}

static void read_state(conversion *job, const element *custom, const element *object,
                       GArray *tones) {
    const element *values = child_of(custom, "CustomState", NULL);
    FOR_EACH_CHILD(given, child_of(values, "PropertyList", NULL)) {
        const tone_property *property = property_named(given->name);
        const element *state =
            follow_to(job, child_of(custom, "StateRef", NULL), (const char *[]){"State", NULL});
        if (!name_of(job, state)) {
            return;
        }
        double unchanged = property && is_speed(property);
        double amount = number_of(values, given->name, unchanged);
        if (!property) {
            LEAVE_OUT(job, custom, "what the state '%s' does to %s is left out", state->name,
                      given->name);
        } else if (amount != unchanged) {
            tone_curve *curve = new_curve(job, state_parameter(job, state), property->tone);
            const curve_point points[] = {{0, unchanged}, {1, amount}};
            g_array_append_vals(curve->points, points, G_N_ELEMENTS(points));
            add_curve(job, tones, curve, object, property);
        }
    }
}

static double pan_of(const element *object) {
    enum {
        BALANCE_FADE = 1
    };
    bool pans = overrider_of(object, "OverridePositioning") == object &&
                choice_of(object, "SpeakerPanning", 0) == BALANCE_FADE &&
                choice_of(object, "3DSpatialization", 0) == 0;
    return pans ? number_of(part_of(object, "Panner"), "PanX", 0) / 100 : 0;
}

GArray *tones_of(conversion *job, const element *object) {
    g_autofree char *key = g_strdup_printf("tones %p", (const void *)object);
    GArray *tones = g_hash_table_lookup(job->made, key);
    if (tones) {
        return tones;
    }
    tones = arena_array(job->storage, sizeof(node_traits));
    g_hash_table_insert(job->made, (void *)arena_text(job->storage, key), tones);
    node_traits amounts = read_amounts(job, object);
    amounts.amounts[TONE_PAN] = (span){pan_of(object), pan_of(object)};
    g_array_append_val(tones, amounts);
    g_autoptr(GPtrArray) rtpcs = parts_of(object, "RTPC");
    for (guint i = 0; i < rtpcs->len; i++) {
        read_rtpc(job, rtpcs->pdata[i], object, tones);
    }
    g_autoptr(GPtrArray) states = parts_of(child_of(object, "StateInfo", NULL), "CustomState");
    for (guint i = 0; i < states->len; i++) {
        read_state(job, states->pdata[i], object, tones);
    }
    return tones;
}

static void report_the_rest(conversion *job, const element *object) {
    if (overrider_of(object, "OverrideEffect") == object) {
        g_autoptr(GPtrArray) effects = effects_on(job, object);
        for (guint i = 0; i < effects->len; i++) {
            LEAVE_OUT(job, object, "its effect %s is left out, as effects belong on a bus",
                      attribute_of(effects->pdata[i], "PluginName"));
        }
    }
    if (flag_of(object, "UseGameAuxSends", false) &&
        overrider_of(object, "OverrideGameAuxSends") == object) {
        LEAVE_OUT(job, object, "its game-defined sends are left out");
    }
    if (flag_of(object, "EnableLoudnessNormalization", false)) {
        LEAVE_OUT(job, object, "its loudness normalization is left out");
    }
}

tree_node *wrap_in_tones(conversion *job, tree_node *tree, const element *object) {
    const GArray *tones = tones_of(job, object);
    report_the_rest(job, object);
    for (guint i = 0; tree && i < tones->len && tree->height <= MAX_TREE_HEIGHT; i++) {
        tree = tree_wrap(job, tree, g_array_index(tones, node_traits, i));
    }
    return tree;
}
