/* The two examples about footsteps. */
#include "recipes.h"

#define WALK_TAKES 4
#define LEVELS_TAKES 2

void make_walk(studio *at) {
    static const char *const surfaces[] = {"grass", "gravel", "wood", "water", "snow"};
    studio_save(at, synth_tune(), "music/tune.wav");
    studio_save(at, synth_wind(), "air/wind.wav");
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        for (uint32_t take = 1; take <= WALK_TAKES; take++) {
            studio_save(at, synth_footstep(surfaces[i], "boots", "dry", take), "steps/%s_%u.wav",
                        surfaces[i], take);
        }
    }
}

static void make_takes(studio *at, const char *surface, const char *shoe, const char *weather) {
    for (uint32_t take = 1; take <= LEVELS_TAKES; take++) {
        studio_save(at, synth_footstep(surface, shoe, weather, take), "steps/%s_%s_%s_%u.wav",
                    surface, shoe, weather, take);
    }
}

void make_levels(studio *at) {
    for (size_t surface = 0; synth_surface_name(surface); surface++) {
        for (size_t shoe = 0; synth_shoe_name(shoe); shoe++) {
            for (size_t weather = 0; synth_weather_name(weather); weather++) {
                make_takes(at, synth_surface_name(surface), synth_shoe_name(shoe),
                           synth_weather_name(weather));
            }
        }
    }
}
