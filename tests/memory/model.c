#include "memory/model.h"

static const char PROJECT[] =
    "settings: {keep: 0s, instances: 256, voices: 128}\n"
    "languages: [en, de]\n"
    "switches:\n"
    "  floor: {values: [a, b, c], default: a}\n"
    "  boot: [x, y]\n"
    "groups:\n"
    "  cave: [step, floor=b, boot=x]\n"
    "  hill: [step, hit, rain, floor=c]\n"
    "events:\n"
    "  step: {file: 'step_{floor}_{boot}.wav', loading: on_reference}\n"
    "  slide:\n"
    "    loading: on_reference\n"
    "    switch: floor\n"
    "    cases: {b: shared.wav, c: {file: slide_c.wav, encode: vorbis}, other: slide.wav}\n"
    "  hit:\n"
    "    switch: floor\n"
    "    cases: {a: hit_a.wav, other: shared.wav}\n"
    "  line: '{language}/line.wav'\n"
    "  beep: {file: beep.wav, preload: true}\n"
    "  hum: {file: 'hum_{boot}.wav', loop: true, loading: on_reference}\n"
    "  wind: {file: wind.wav, loop: true, stream: true}\n"
    "  rain: {file: rain.wav, loop: true, stream: true, encode: {vorbis: 8}}\n"
    "  drip: {file: drip.wav, loop: true}\n";

/* What `load` can name: events, then values, then groups. */
static const char *const NAMES[MODEL_NAMES] = {
    "step", "slide",   "hit",     "line",    "beep",   "hum",    "wind", "rain",
    "drip", "floor=a", "floor=b", "floor=c", "boot=x", "boot=y", "cave", "hill"};
enum {
    EVENTS = 9
};

static const char *const MEMBERS[][2] = {
    {"cave", "step"}, {"cave", "floor=b"}, {"cave", "boot=x"}, {"hill", "step"},
    {"hill", "hit"},  {"hill", "rain"},    {"hill", "floor=c"}};

static const char *const SWITCHES[MODEL_SWITCHES] = {"floor", "boot", "language"};
static const char *const VALUES[MODEL_SWITCHES][3] = {
    {"floor=a", "floor=b", "floor=c"},
    {"boot=x", "boot=y", "boot=y"},
    {"language=en", "language=de", "language=de"}};
enum {
    LANGUAGE = 2
};

static const char *const ON[MODEL_OBJECTS] = {"", " on=ann", " on=bob", " on=cat"};

/* A file is needed when all the names of either of its ways are referenced. */
static const struct {
    const char *path;
    size_t frames;
    const char *ways[2];
} FILES[MODEL_FILES] = {
    {"step_a_x.wav", 3000, {"step boot=x"}},
    {"step_a_y.wav", 9000, {"step boot=y"}},
    {"step_b_x.wav", 500, {"step floor=b boot=x"}},
    {"step_b_y.wav", 12000, {"step floor=b boot=y"}},
    {"step_c_x.wav", 8192, {"step floor=c boot=x"}},
    {"step_c_y.wav", 7000, {"step floor=c boot=y"}},
    {"shared.wav", 6000, {"slide floor=b", "hit"}},
    {"slide_c.wav", 10000, {"slide floor=c"}},
    {"slide.wav", 2000, {"slide"}},
    {"hit_a.wav", 4000, {"hit"}},
    {"en/line.wav", 11000, {"line language=en"}},
    {"de/line.wav", 13000, {"line language=de"}},
    {"beep.wav", 300, {"beep"}},
    {"hum_x.wav", 30000, {"hum boot=x"}},
    {"hum_y.wav", 900, {"hum boot=y"}},
    {"wind.wav", 130000, {"wind"}},
    {"rain.wav", 110000, {"rain"}},
    {"drip.wav", 20000, {"drip"}},
};

const char *model_path(size_t file) {
    return FILES[file].path;
}

float model_level(size_t file) {
    return (float)(64 + 8 * file) / 32768;
}

size_t model_file_of(const char *path) {
    size_t file = 0;
    while (file < MODEL_FILES - 1 && !g_str_equal(FILES[file].path, path)) {
        file++;
    }
    return file;
}

void model_start(rig *r) {
    for (size_t file = 0; file < MODEL_FILES; file++) {
        sound_save(r->box, FILES[file].path,
                   sound_steady(r->box, FILES[file].frames, model_level(file)));
    }
    rig_start(r, PROJECT);
}

static bool is_referenced(const memory_model *m, const char *name) {
    bool is_found =
        g_str_equal(name, "beep") || (g_str_equal(name, "language=en") && !m->values[0][LANGUAGE]);
    for (size_t i = 0; i < MODEL_NAMES; i++) {
        is_found |= m->loads[i] > 0 && g_str_equal(NAMES[i], name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MEMBERS); i++) {
        is_found |= g_str_equal(MEMBERS[i][1], name) && is_referenced(m, MEMBERS[i][0]);
    }
    for (size_t object = 0; object < MODEL_OBJECTS; object++) {
        for (size_t i = 0; i < MODEL_SWITCHES; i++) {
            is_found |= g_strcmp0(m->values[object][i], name) == 0;
        }
    }
    return is_found;
}

static bool is_open(const memory_model *m, const char *way) {
    g_auto(GStrv) names = g_strsplit(way, " ", 0);
    for (char **name = names; *name; name++) {
        if (!is_referenced(m, *name)) {
            return false;
        }
    }
    return true;
}

bool model_needs(const memory_model *m, size_t file) {
    return is_open(m, FILES[file].ways[0]) ||
           (FILES[file].ways[1] && is_open(m, FILES[file].ways[1]));
}

static void send(rig *r, const char *verb, const char *subject, const char *rest) {
    g_autofree char *command = g_strconcat(verb, " ", subject, rest, NULL);
    rig_send(r, command);
}

static void unload(memory_model *m, rig *r, size_t name) {
    m->bad_unloads += m->loads[name] == 0;
    m->loads[name] -= m->loads[name] > 0;
    send(r, "unload", NAMES[name], "");
}

static void set(memory_model *m, rig *r, size_t object, size_t owner, const char *value) {
    object = owner == LANGUAGE ? 0 : object;
    m->values[object][owner] = value;
    send(r, value ? "set" : "unset", value ? value : SWITCHES[owner], ON[object]);
}

static void remove_object(memory_model *m, rig *r, size_t object) {
    set(m, r, object, 0, VALUES[0][2]);
    memset(m->values[object], 0, sizeof m->values[object]);
    send(r, "remove", strchr(ON[object], '=') + 1, "");
}

static size_t below(GRand *random, int count) {
    return (size_t)g_rand_int_range(random, 0, count);
}

void model_send_random(memory_model *m, rig *r, GRand *random) {
    size_t name = below(random, MODEL_NAMES);
    size_t object = below(random, MODEL_OBJECTS);
    size_t owner = below(random, MODEL_SWITCHES);
    const char *event = NAMES[below(random, EVENTS)];
    size_t choice = below(random, 20);
    if (choice < 3) {
        m->loads[name]++;
        m->loads_sent++;
        send(r, "load", NAMES[name], "");
    } else if (choice < 7) {
        unload(m, r, name);
    } else if (choice < 11) {
        set(m, r, object, owner, choice < 10 ? VALUES[owner][below(random, 3)] : NULL);
    } else if (choice < 16) {
        m->plays_sent++;
        send(r, "play", event, ON[object]);
    } else if (choice < 18) {
        send(r, "stop", event, "");
    } else if (choice < 19) {
        send(r, "seek", below(random, 2) ? "wind" : "rain", below(random, 2) ? " 1.7s" : " 0.1s");
    } else {
        remove_object(m, r, MAX(object, 1));
    }
}

void model_send_clearing(memory_model *m, rig *r) {
    for (size_t name = 0; name < MODEL_NAMES; name++) {
        while (m->loads[name] > 0) {
            unload(m, r, name);
        }
    }
    for (size_t object = 1; object < MODEL_OBJECTS; object++) {
        remove_object(m, r, object);
    }
    for (size_t owner = 0; owner < MODEL_SWITCHES; owner++) {
        set(m, r, 0, owner, NULL);
    }
    rig_send(r, "stop bus=master");
}
