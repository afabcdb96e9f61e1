/* Synthesises an example's audio files, so that the repository holds none. */
#include "cli/synth.h"
#include "common/output_file.h"

#define WALK_TAKES 4
#define LEVELS_TAKES 2

static void save(const char *folder, const char *name, synth_sound *sound, diagnostics *list) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(output_file) file = output_file_open(path, list);
    if (file && synth_write_wav(sound, output_file_stream(file))) {
        output_file_commit(&file, 1, list);
    } else if (file) {
        diagnose_error(list, (text_place){path, 0, 0}, "cannot write it");
    }
    g_free(sound);
}

static void make_walk(const char *folder, diagnostics *list) {
    static const char *const surfaces[] = {"grass", "gravel", "wood", "water", "snow"};
    save(folder, "music/tune.wav", synth_tune(), list);
    save(folder, "air/wind.wav", synth_wind(), list);
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        for (uint32_t take = 1; take <= WALK_TAKES; take++) {
            g_autofree char *name = g_strdup_printf("steps/%s_%u.wav", surfaces[i], take);
            save(folder, name, synth_footstep(surfaces[i], "boots", "dry", take), list);
        }
    }
}

static void make_takes(const char *folder, const char *surface, const char *shoe,
                       const char *weather, diagnostics *list) {
    for (uint32_t take = 1; take <= LEVELS_TAKES; take++) {
        g_autofree char *name =
            g_strdup_printf("steps/%s_%s_%s_%u.wav", surface, shoe, weather, take);
        save(folder, name, synth_footstep(surface, shoe, weather, take), list);
    }
}

static void make_levels(const char *folder, diagnostics *list) {
    for (size_t surface = 0; synth_surface_name(surface); surface++) {
        for (size_t shoe = 0; synth_shoe_name(shoe); shoe++) {
            for (size_t weather = 0; synth_weather_name(weather); weather++) {
                make_takes(folder, synth_surface_name(surface), synth_shoe_name(shoe),
                           synth_weather_name(weather), list);
            }
        }
    }
}

int main(int argc, char **argv) {
    g_autoptr(diagnostics) list = diagnostics_new();
    if (argc == 3 && g_str_equal(argv[1], "walk")) {
        make_walk(argv[2], list);
    } else if (argc == 3 && g_str_equal(argv[1], "levels")) {
        make_levels(argv[2], list);
    } else {
        fputs("Usage: make_audio walk|levels FOLDER\n", stderr);
        return 2;
    }
    g_autofree char *text = diagnostics_text(list);
    fputs(text, stderr);
    return diagnostics_error_count(list) > 0;
}
