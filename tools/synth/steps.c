/* A footstep is two impacts, heel then toe. Each is the thud of the body's weight, the ring of a
 * solid floor, the rustle or crunch of loose stuff, and the bubbles of anything wet. */
#include "synth/parts.h"

#define STEP_S 0.4
#define FADE_S 0.06
#define RING_MODES 5

typedef struct rustle {
    double level;
    double hz;
    double length_s;
    double grains_per_s; /* few crackle, and many hiss */
} rustle;

typedef struct surface {
    const char *name;
    double thud;
    double ring;
    double ring_hz;
    double ring_s;
    rustle loose;
    uint32_t bubbles;
} surface;

typedef struct shoe {
    const char *name;
    double weight;
    double hardness;
    double toe_s;
} shoe;

typedef struct weather {
    const char *name;
    rustle cover;
    uint32_t bubbles;
} weather;

/* clang-format off */
static const surface SURFACES[] = {
    /*           thud  ring  Hz    s      rustle Hz   s      grains  bubbles */
    {"dirt",     0.50, 0,    0,    0,     {0.45, 800,  0.10, 5000},  0},
    {"grass",    0.30, 0,    0,    0,     {0.30, 3600, 0.20, 9000},  0},
    {"leaves",   0.20, 0,    0,    0,     {0.45, 5000, 0.24, 900},   0},
    {"gravel",   0.30, 0,    0,    0,     {1.00, 2300, 0.22, 900},   0},
    {"sand",     0.25, 0,    0,    0,     {0.28, 1800, 0.22, 20000}, 0},
    {"mud",      0.45, 0,    0,    0,     {0.45, 550,  0.22, 700},   4},
    {"water",    0.12, 0,    0,    0,     {0.40, 2600, 0.24, 6000},  14},
    {"snow",     0.25, 0,    0,    0,     {0.95, 1100, 0.24, 1100},  0},
    {"ice",      0.25, 0.20, 1900, 0.07,  {0.30, 5500, 0.12, 350},   0},
    {"stone",    0.35, 0.30, 820,  0.035, {0.45, 2600, 0.04, 9000},  0},
    {"concrete", 0.40, 0.20, 560,  0.03,  {0.45, 1800, 0.07, 7000},  0},
    {"tile",     0.25, 0.40, 1350, 0.06,  {0.35, 4200, 0.02, 20000}, 0},
    {"wood",     0.45, 0.60, 165,  0.16,  {0.30, 1400, 0.03, 20000}, 0},
    {"carpet",   0.55, 0,    0,    0,     {0.20, 420,  0.09, 20000}, 0},
    {"metal",    0.30, 0.35, 410,  0.26,  {0.30, 3400, 0.02, 20000}, 0},
    {"glass",    0.20, 0.15, 2500, 0.18,  {0.60, 6000, 0.16, 250},   0},
};
/* clang-format on */

static const shoe SHOES[] = {
    {"bare", 0.8, 0.4, 0.06},
    {"sneakers", 0.8, 0.7, 0.075},
    {"boots", 1.1, 1.0, 0.09},
    {"heels", 0.5, 1.5, 0.11},
};

static const weather WEATHERS[] = {
    {"dry", {0, 0, 0, 0}, 0},
    {"rain", {0.2, 4200, 0.14, 7000}, 4},
    {"frost", {0.3, 5800, 0.12, 500}, 0},
};

const char *synth_surface_name(size_t index) {
    return index < G_N_ELEMENTS(SURFACES) ? SURFACES[index].name : NULL;
}

const char *synth_shoe_name(size_t index) {
    return index < G_N_ELEMENTS(SHOES) ? SHOES[index].name : NULL;
}

const char *synth_weather_name(size_t index) {
    return index < G_N_ELEMENTS(WEATHERS) ? WEATHERS[index].name : NULL;
}

static size_t index_of(const char *name, const char *(*name_at)(size_t)) {
    for (size_t i = 0; name_at(i); i++) {
        if (g_str_equal(name, name_at(i))) {
            return i;
        }
    }
    g_error("there is no recipe for '%s'", name);
}

typedef struct impact {
    synth_sound *sound;
    GRand *random;
    double at_s;
    double force;
} impact;

static double near_to(impact hit, double value, double spread) {
    return value * g_rand_double_range(hit.random, 1 - spread, 1 + spread);
}

/* Each grain is a burst of noise under a millisecond long. */
static void add_rustle(impact hit, rustle loose) {
    size_t first = synth_frames(hit.at_s);
    size_t frames = MIN(synth_frames(loose.length_s), hit.sound->frames - first);
    double hz = near_to(hit, loose.hz, 0.12);
    synth_filter filter = {0};
    double grain = 0;
    for (size_t i = 0; i < frames; i++) {
        if (g_rand_double(hit.random) < loose.grains_per_s / SYNTH_RATE_HZ) {
            double size = g_rand_double(hit.random);
            grain = MAX(grain, size * size);
        }
        grain *= 0.96;
        double left = 1 - (double)i / (double)frames;
        double swell = MIN((1 - left) * 12, 1) * left * left;
        double noise = grain * swell * g_rand_double_range(hit.random, -4, 4);
        hit.sound->samples[first + i] +=
            (float)(hit.force * loose.level * synth_band_pass(&filter, noise, hz, 1.1));
    }
}

/* A plate's modes are no harmonic series, which is why a floor knocks and does not sing. */
static void add_ring(impact hit, const surface *ground, const shoe *sole) {
    static const double ratios[RING_MODES] = {1, 1.59, 2.43, 3.71, 5.27};
    double level = hit.force * ground->ring * sole->hardness;
    for (size_t mode = 0; mode < RING_MODES && ground->ring > 0; mode++) {
        double hz = near_to(hit, ground->ring_hz * ratios[mode], 0.05);
        synth_strike(hit.sound, hit.at_s,
                     (synth_partial){.hz = hz,
                                     .level = near_to(hit, level, 0.3),
                                     .attack_s = 0.0006 / sole->hardness,
                                     .decay_s = ground->ring_s / (1 + 0.25 * (double)mode)});
        level *= 0.4 + 0.25 * sole->hardness;
    }
}

/* A bubble's note climbs as it nears the surface. */
static void add_bubbles(impact hit, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        double at_s = hit.at_s + near_to(hit, 0.09, 0.9);
        double hz = near_to(hit, 1100, 0.65);
        synth_strike(hit.sound, at_s,
                     (synth_partial){.hz = hz,
                                     .level = hit.force * near_to(hit, 0.08, 0.6),
                                     .attack_s = 0.001,
                                     .decay_s = 0.05,
                                     .rise = 0.8});
    }
}

static void add_impact(impact hit, const surface *ground, const shoe *sole, const weather *sky) {
    synth_strike(hit.sound, hit.at_s,
                 (synth_partial){.hz = near_to(hit, 105, 0.1),
                                 .level = hit.force * ground->thud * sole->weight,
                                 .attack_s = 0.004,
                                 .decay_s = 0.11,
                                 .rise = -0.5});
    add_ring(hit, ground, sole);
    rustle loose = ground->loose;
    loose.level *= 0.4 + 0.6 * sole->hardness;
    add_rustle(hit, loose);
    add_rustle(hit, sky->cover);
    add_bubbles(hit, ground->bubbles + sky->bubbles);
}

synth_sound *synth_footstep(const char *surface_name, const char *shoe_name,
                            const char *weather_name, uint32_t take) {
    const surface *ground = &SURFACES[index_of(surface_name, synth_surface_name)];
    const shoe *sole = &SHOES[index_of(shoe_name, synth_shoe_name)];
    const weather *sky = &WEATHERS[index_of(weather_name, synth_weather_name)];
    guint32 seed[] = {g_str_hash(surface_name), g_str_hash(shoe_name), g_str_hash(weather_name),
                      take};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
    synth_sound *sound = synth_silence(STEP_S, 1);
    impact heel = {sound, random, 0, 1};
    impact toe = {sound, random, near_to(heel, sole->toe_s, 0.15), 0.55};
    add_impact(heel, ground, sole, sky);
    add_impact(toe, ground, sole, sky);
    size_t fade_frames = synth_frames(FADE_S);
    for (size_t i = 0; i < fade_frames; i++) {
        sound->samples[sound->frames - 1 - i] *= (float)i / (float)fade_frames;
    }
    return synth_normalise(sound, 0.3 + 0.2 * sole->weight);
}
