#include "generate.h"

#include "bench.h"

#define CLIP_FRAMES 480

static const char *const surfaces[] = {"dirt", "grass", "stone", "wood",
                                       "sand", "snow",  "metal", "water"};

static void make_parents(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0700) != 0) {
        g_error("cannot make %s", parent);
    }
}

static void write_text(const char *folder, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    make_parents(path);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error)) {
        g_error("%s", error->message);
    }
}

/* No two clips are equal, so the bank shares none. */
static void write_clip(const char *folder, unsigned area, const char *stem, unsigned take) {
    g_autofree char *name = g_strdup_printf("audio/area%u/%s_%u.wav", area, stem, take);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
    int16_t samples[CLIP_FRAMES];
    for (size_t i = 0; i < CLIP_FRAMES; i++) {
        samples[i] = (int16_t)g_rand_int_range(random, -8000, 8000);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    make_parents(path);
    write_mono_wav(folder, name, samples, CLIP_FRAMES, 48000);
}

static void add_switched_events(const char *folder, unsigned area, GString *yaml) {
    for (unsigned i = 0; i < 2 * G_N_ELEMENTS(surfaces); i++) {
        write_clip(folder, area, surfaces[i / 2], i % 2);
    }
    write_clip(folder, area, "en", 0);
    write_clip(folder, area, "de", 0);
    write_clip(folder, area, "air", 0);
    g_string_append_printf(yaml,
                           "  step%u:\n"
                           "    random: audio/area%u/{surface}_*.wav\n"
                           "    loading: on_reference\n"
                           "    pitch: [-1st, 1st]\n",
                           area, area);
    g_string_append_printf(yaml, "  line%u: audio/area%u/{language}_0.wav\n", area, area);
    g_string_append_printf(yaml,
                           "  air%u:\n"
                           "    loading: on_reference\n"
                           "    switch: zone\n"
                           "    cases: {zone%u: audio/area%u/air_0.wav, other: silence}\n",
                           area, area, area);
}

static void write_area(const char *folder, unsigned area) {
    g_autoptr(GString) yaml = g_string_new("events:\n");
    g_autoptr(GString) group = g_string_new(NULL);
    add_switched_events(folder, area, yaml);
    g_string_printf(group, "step%u, line%u, air%u", area, area, area);
    for (unsigned hit = 0; hit < 7; hit++) {
        g_autofree char *stem = g_strdup_printf("hit%u", hit);
        for (unsigned take = 0; take < 3; take++) {
            write_clip(folder, area, stem, take);
        }
        g_string_append_printf(yaml, "  %s.%u: {shuffle: audio/area%u/%s_*.wav, bus: sfx}\n", stem,
                               area, area, stem);
        g_string_append_printf(group, ", %s.%u", stem, area);
    }
    g_string_append_printf(yaml, "groups:\n  area%u: [%s]\n", area, group->str);
    g_autofree char *name = g_strdup_printf("events/area%u.yaml", area);
    write_text(folder, name, yaml->str);
}

void generate_project(const char *folder, unsigned areas) {
    g_autoptr(GString) yaml = g_string_new("include: [events/*.yaml]\n"
                                           "languages: [en, de]\n"
                                           "settings: {keep: 3600s}\n"
                                           "switches:\n"
                                           "  surface:\n"
                                           "    default: dirt\n"
                                           "    values:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        g_string_append_printf(yaml, "      - %s\n", surfaces[i]);
    }
    g_string_append(yaml, "  zone:\n");
    for (unsigned area = 0; area < areas; area++) {
        g_string_append_printf(yaml, "    - zone%u\n", area);
        write_area(folder, area);
    }
    write_text(folder, "earshot.yaml", yaml->str);
    write_text(folder, "events/mix.yaml", "buses: {sfx: {volume: -3dB}}\n");
}

void change_one_property(const char *folder) {
    write_text(folder, "events/mix.yaml", "buses: {sfx: {volume: -4.5dB}}\n");
}
