/* Wwise's own effects, as the nearest of Earshot's. */
#include "import/wwise/converters.h"

#include <math.h>

#define MAX_EFFECTS 16
#define LEGACY_SLOTS 4
#define MAX_BANDS 8

typedef struct effect_chain {
    json_t *list;
    double volume_db;
} effect_chain;

static void add_if_active(conversion *job, GPtrArray *effects, const element *reference,
                          bool is_bypassed) {
    const element *effect = is_bypassed ? NULL : follow(job, reference);
    if (effect) {
        g_ptr_array_add(effects, (void *)effect);
    }
}

GPtrArray *effects_on(conversion *job, const element *object) {
    GPtrArray *effects = g_ptr_array_new();
    if (flag_of(object, "BypassEffect", false)) {
        return effects;
    }
    for (int i = 0; i < LEGACY_SLOTS; i++) {
        char slot[] = {'E', 'f', 'f', 'e', 'c', 't', (char)('0' + i), '\0'};
        g_autofree char *bypass = g_strconcat("Bypass", slot, NULL);
        add_if_active(job, effects, reference_of(object, slot), flag_of(object, bypass, false));
    }
    g_autoptr(GPtrArray) slots = parts_of(list_of(object, "Effects"), "EffectSlot");
    for (guint i = 0; i < slots->len; i++) {
        add_if_active(job, effects, reference_of(slots->pdata[i], "Effect"),
                      flag_of(slots->pdata[i], "Bypass", false));
    }
    return effects;
}

static double within(const element *effect, const char *name, double unsaid, double least,
                     double most) {
    double value = number_of(effect, name, unsaid);
    return CLAMP(value, least, most);
}

static void add_effect(effect_chain *chain, const char *kind, json_t *settings) {
    json_array_append_new(chain->list, json_pack("{so}", kind, settings));
}

static void add_reverb(effect_chain *chain, const element *effect, double decay_s,
                       double predelay_ms, double wet_db) {
    double dry_db = within(effect, "DryLevel", OFF_DB, OFF_DB, 12);
    add_effect(chain, "reverb",
               json_pack("{so so so so*}", "decay", yaml_time(CLAMP(decay_s, 0.1, 60)), "predelay",
                         yaml_time(within(effect, "PreDelay", predelay_ms, 0, 500) / 1000), "wet",
                         yaml_gain(MIN(wet_db, 12)), "dry",
                         dry_db > OFF_DB ? yaml_gain(dry_db) : NULL));
}

/* Their levels count from Wwise's defaults, which like Earshot's suit a bus that others send to. */
static void add_room_verb(effect_chain *chain, const element *effect) {
    add_reverb(chain, effect, number_of(effect, "DecayTime", 1.2), 25,
               number_of(effect, "ReverbLevel", -20) + 20);
}

static void add_matrix_reverb(effect_chain *chain, const element *effect) {
    add_reverb(chain, effect, number_of(effect, "ReverbTime", 4), 0,
               number_of(effect, "WetLevel", -35) + 35);
}

static void add_any_reverb(effect_chain *chain, const element *effect) {
    add_reverb(chain, effect, 1.5, 10, 0);
}

static void add_delay(effect_chain *chain, const element *effect) {
    double wet = within(effect, "WetDryMix", 25, 0, 100) / 100;
    double feedback =
        flag_of(effect, "FeedbackEnabled", true) ? within(effect, "Feedback", 15, 0, 99) / 100 : 0;
    add_effect(chain, "delay",
               json_pack("{so so ss so so}", "time",
                         yaml_time(within(effect, "DelayTime", 0.5, 0.001, 10)), "feedback",
                         yaml_number(feedback), "damping", "0", "wet",
                         yaml_gain(20 * log10(MAX(wet, 1e-9))), "dry",
                         yaml_gain(20 * log10(MAX(1 - wet, 1e-9)))));
    chain->volume_db += number_of(effect, "OutputLevel", 0);
}

static void add_dynamics(effect_chain *chain, const element *effect, double ratio,
                         double attack_s) {
    add_effect(chain, "compressor",
               json_pack("{so so so so ss}", "threshold",
                         yaml_amount(within(effect, "Threshold", 0, -80, 0), "dB"), "ratio",
                         yaml_number(within(effect, "Ratio", ratio, 1, 100)), "attack",
                         yaml_time(within(effect, "AttackTime", attack_s, 0, 1)), "release",
                         yaml_time(within(effect, "ReleaseTime", 0.1, 0.001, 10)), "knee", "0dB"));
    chain->volume_db += number_of(effect, "OutputGain", 0);
}

static void add_compressor(effect_chain *chain, const element *effect) {
    add_dynamics(chain, effect, 1.5, 0.1);
}

static void add_limiter(effect_chain *chain, const element *effect) {
    add_dynamics(chain, effect, 10, 0);
}

static void add_gain(effect_chain *chain, const element *effect) {
    chain->volume_db += number_of(effect, "FullBandGain", 0);
}

static double band_number(const element *effect, const char *name, int band, double unsaid,
                          double least, double most) {
    g_autofree char *key = g_strdup_printf("%sBand%d", name, band + 1);
    return within(effect, key, unsaid, least, most);
}

static void add_band(effect_chain *chain, const element *effect, int band) {
    enum {
        LOW_PASS,
        HIGH_PASS,
        BAND_PASS,
        NOTCH,
        LOW_SHELF,
        HIGH_SHELF,
        PEAK
    };
    static const int usual_types[MAX_BANDS] = {LOW_SHELF, PEAK, HIGH_SHELF, PEAK,
                                               PEAK,      PEAK, PEAK,       PEAK};
    static const double usual_hz[MAX_BANDS] = {120, 1000, 5000, 600, 900, 3000, 6000, 9000};
    int type = (int)band_number(effect, "FilterType", band, usual_types[band], LOW_PASS, PEAK);
    double hz = round(band_number(effect, "Frequency", band, usual_hz[band], 10, 22000));
    double gain_db = type == NOTCH ? -36 : band_number(effect, "Gain", band, 0, -36, 24);
    if (type == HIGH_PASS || type == BAND_PASS) {
        add_effect(chain, "highpass", yaml_amount(hz, "Hz"));
    }
    if (type == LOW_PASS || type == BAND_PASS) {
        add_effect(chain, "lowpass", yaml_amount(hz, "Hz"));
    }
    if (type >= NOTCH && gain_db != 0) {
        const char *shelf = type == LOW_SHELF ? "low_shelf" : "high_shelf";
        bool is_peak = type == NOTCH || type == PEAK;
        double q = band_number(effect, "QFactor", band, 1, 0.1, 20);
        add_effect(chain, "eq",
                   json_pack("{ss* so so so*}", "type", is_peak ? NULL : shelf, "frequency",
                             yaml_amount(hz, "Hz"), "gain", yaml_gain(gain_db), "q",
                             is_peak ? yaml_number(q) : NULL));
    }
}

static void add_equalizer(effect_chain *chain, const element *effect) {
    for (int band = 0; band < MAX_BANDS; band++) {
        g_autofree char *key = g_strdup_printf("OnOffBand%d", band + 1);
        if (flag_of(effect, key, band < 3)) {
            add_band(chain, effect, band);
        }
    }
    chain->volume_db += number_of(effect, "OutputLevel", 0);
}

static const struct {
    const char *plugin;
    void (*add)(effect_chain *chain, const element *effect);
} COUNTERPARTS[] = {
    {"Wwise RoomVerb", add_room_verb},
    {"Wwise Matrix Reverb", add_matrix_reverb},
    {"Wwise Convolution Reverb", add_any_reverb},
    {"AK Convolution", add_any_reverb},
    {"Wwise Delay", add_delay},
    {"Wwise Compressor", add_compressor},
    {"Wwise Peak Limiter", add_limiter},
    {"Wwise Gain", add_gain},
    {"Wwise Parametric EQ", add_equalizer},
};

json_t *describe_effects(conversion *job, const element *bus, double *volume_db) {
    effect_chain chain = {json_array(), 0};
    g_autoptr(GPtrArray) effects = effects_on(job, bus);
    for (guint i = 0; i < effects->len; i++) {
        const char *plugin = attribute_of(effects->pdata[i], "PluginName");
        size_t known = 0;
        while (known < G_N_ELEMENTS(COUNTERPARTS) &&
               !g_str_equal(plugin, COUNTERPARTS[known].plugin)) {
            known++;
        }
        if (known == G_N_ELEMENTS(COUNTERPARTS)) {
            LEAVE_OUT(job, bus, "its effect %s has no counterpart", plugin);
        } else {
            COUNTERPARTS[known].add(&chain, effects->pdata[i]);
            APPROXIMATE(job, bus, "its effect %s becomes Earshot's nearest; set it by ear", plugin);
        }
    }
    while (json_array_remove(chain.list, MAX_EFFECTS) == 0) {
        problem_about(job->problems, PROBLEM_LIMIT, bus, "its effects past %d are left out",
                      MAX_EFFECTS);
    }
    *volume_db += chain.volume_db;
    return chain.list;
}
