/* A walk over Minetest's footsteps, with a song from Frets on Fire. The reference is libsndfile's
 * decoding and libsoxr's resampling. */
#include "engine/game.h"
#include "support/render.h"

#include <math.h>
#include <sndfile.h>
#include <soxr.h>

#define PACKAGES EARSHOT_SOURCE_DIR "/build-packages"
#define FOOTSTEPS                                                                                  \
    PACKAGES "/minetest-data/usr/share/games/minetest/games/minetest_game/mods/default/sounds"
#define SONG                                                                                       \
    PACKAGES "/fretsonfire-songs-sectoid/usr/share/games/fretsonfire/data/songs/sectoid"           \
             "/Metal madness/song.ogg"

#define STEPS_A_SURFACE 3
#define FIRST_STEP_FRAME 12345
#define STRIDE_FRAMES 37001
#define WALK_SECONDS 29
#define WALK_FRAMES (WALK_SECONDS * EAR_CLOCK_HZ)
#define VOLUME_DB (-12.0)

static const char *const surfaces[] = {"dirt",  "glass", "grass", "gravel", "hard", "ice",
                                       "metal", "sand",  "snow",  "wood",   "water"};
#define STEPS (G_N_ELEMENTS(surfaces) * STEPS_A_SURFACE)

static const char project[] =
    "switches:\n"
    "  surface: [dirt, glass, grass, gravel, hard, ice, metal, sand, snow, wood, water]\n"
    "events:\n"
    "  footstep:\n"
    "    random: steps/default_{surface}_footstep*.ogg\n"
    "    loading: on_reference\n"
    "    volume: -12dB\n"
    "  song: {file: music/Metal madness.ogg, volume: -12dB}\n";

static void copy_in(sandbox *box, const char *path, const char *name) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    sandbox_write_bytes(box, name, bytes, length);
}

static void write_project(sandbox *box) {
    g_autoptr(GDir) folder = g_dir_open(FOOTSTEPS, 0, NULL);
    for (const char *file = NULL; (file = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(FOOTSTEPS, file, NULL);
        g_autofree char *name = g_build_filename("steps", file, NULL);
        copy_in(box, path, name);
    }
    copy_in(box, SONG, "music/Metal madness.ogg");
    sandbox_write(box, "earshot.yaml", project);
}

static size_t frame_of_step(size_t step) {
    return FIRST_STEP_FRAME + step * STRIDE_FRAMES;
}

static const char *write_scene(sandbox *box, const char *name, size_t steps) {
    g_autoptr(GString) text = g_string_new("0s play song\n");
    for (size_t step = 0; step < steps; step++) {
        g_string_append_printf(text, "%zuf set surface=%s on=hero\n%zuf play footstep on=hero\n",
                               frame_of_step(step) - 1, surfaces[step / STEPS_A_SURFACE],
                               frame_of_step(step));
    }
    g_string_append_printf(text, "%ds report\n%ds end\n", WALK_SECONDS - 1, WALK_SECONDS);
    return sandbox_write(box, name, text->str);
}

static sound decode_start(sandbox *box, const char *name) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(sandbox_path(box, name), SFM_READ, &info);
    assert_non_null(file);
    sf_count_t frames = MIN(info.frames, (WALK_SECONDS + 1) * (sf_count_t)info.samplerate);
    sound audio =
        sound_silence(box, (size_t)frames, (uint32_t)info.channels, (uint32_t)info.samplerate);
    assert_int_equal(sf_readf_float(file, audio.samples, frames), frames);
    assert_int_equal(sf_close(file), 0);
    return audio;
}

/* The file as the project should play it: in stereo, on the clock, and at its volume. */
static sound reference_of(sandbox *box, const char *name) {
    sound source = decode_start(box, name);
    size_t frames = source.frames * EAR_CLOCK_HZ / source.rate_hz;
    sound resampled = sound_silence(box, frames, source.channels, EAR_CLOCK_HZ);
    assert_null(soxr_oneshot(source.rate_hz, EAR_CLOCK_HZ, source.channels, source.samples,
                             source.frames, NULL, resampled.samples, frames, NULL, NULL, NULL,
                             NULL));
    double gain = pow(10, VOLUME_DB / 20) * (source.channels == 1 ? 1 / G_SQRT2 : 1);
    sound stereo = sound_silence(box, frames, 2, EAR_CLOCK_HZ);
    for (size_t i = 0; i < 2 * frames; i++) {
        stereo.samples[i] = (float)(gain * resampled.samples[source.channels == 1 ? i / 2 : i]);
    }
    return stereo;
}

static sound difference(sandbox *box, sound a, sound b) {
    sound result = sound_silence(box, a.frames, 2, EAR_CLOCK_HZ);
    for (size_t i = 0; i < 2 * a.frames; i++) {
        result.samples[i] = a.samples[i] - b.samples[i];
    }
    return result;
}

/* In each window, the error is below that share of the reference, or else near the 16-bit floor.
 * The two resamplers differ near a file's Nyquist frequency, which tells most at 22 kHz. */
static void assert_follows(sandbox *box, sound got, sound want, size_t from, size_t window_frames,
                           double share) {
    sound error = difference(box, got, want);
    for (; from + window_frames <= got.frames; from += window_frames) {
        double error_rms = sound_rms(sound_part(error, from, from + window_frames));
        double want_rms = sound_rms(sound_part(want, from, from + window_frames));
        if (error_rms > share * want_rms + 1e-5) {
            fail_msg("from frame %zu the error is %g, against %g", from, error_rms, want_rms);
        }
    }
}

/* Checks the trace, and returns the footsteps that it names, each on its frame. */
static sound footsteps_of_trace(sandbox *box, const json_t *trace) {
    sound steps = sound_silence(box, WALK_FRAMES, 2, EAR_CLOCK_HZ);
    size_t step = 0;
    const char *previous = "";
    for (size_t i = 0; i < json_array_size(trace); i++) {
        const json_t *line = json_array_get(trace, i);
        const char *file = json_string_value(json_object_get(line, "file"));
        if (!g_str_equal(json_string_value(json_object_get(line, "type")), "start") ||
            !g_str_has_prefix(file, "steps/")) {
            continue;
        }
        assert_true(step < STEPS);
        const char *surface = surfaces[step / STEPS_A_SURFACE];
        assert_contains(file, sandbox_keep(box, g_strdup_printf("_%s_footstep", surface)));
        assert_true(!g_str_equal(file, previous) || g_str_equal(surface, "glass")); /* has one */
        assert_int_equal(json_integer_value(json_object_get(line, "frame")), frame_of_step(step));
        sound_add(steps, frame_of_step(step++), reference_of(box, file));
        previous = file;
    }
    assert_int_equal(step, STEPS);
    return steps;
}

static void assert_song_streamed(sandbox *box, rendered out) {
    assert_string_equal(trace_of(box, out, "underrun", "file"), "");
    assert_string_equal(trace_of(box, out, "refused", "reason"), "");
    assert_string_equal(trace_of(box, out, "report", "playing"), "[song]");
    assert_in_range(g_ascii_strtoull(trace_of(box, out, "report", "media_bytes"), NULL, 10), 1,
                    4000000);
}

static void assert_vector_path_is_the_default(game *g, const char *bank) {
    g->config.bank_path = bank;
    game_start(g);
    game_run(g, 128);
#ifdef __x86_64__
    assert_in_range(ear_get_stats(g->engine).simd,
                    __builtin_cpu_supports("avx2") ? EAR_SIMD_AVX2 : EAR_SIMD_SSE2,
                    EAR_SIMD_AVX512);
#endif
}

static void a_walk_has_the_right_footsteps_over_an_unbroken_song(void **state) {
    game *g = *state;
    sandbox *box = g->box;
    write_project(box);
    const char *walk_scene = write_scene(box, "walk.scene", STEPS);
    const char *bank = sandbox_path(box, "walk.bank");
    assert_int_equal(run_earshot(box, "build . -o walk.bank").status, 0);
    assert_int_equal(run_earshot(box, "render walk.bank walk.scene -o walk.wav --seed 7").status,
                     0);
    sound walk = sound_load(box, sandbox_path(box, "walk.wav"));
    assert_int_equal(walk.frames, WALK_FRAMES);
    assert_vector_path_is_the_default(g, bank);

    rendered plain =
        render_paths(box, bank, walk_scene, (render_options){.seed = 7, .simd = EAR_SIMD_NONE});
    assert_int_equal(plain.audio.frames, WALK_FRAMES);
    assert_memory_equal(walk.samples, plain.audio.samples, WALK_FRAMES * 2 * sizeof(float));
    assert_song_streamed(box, plain);

    sound song =
        render_paths(box, bank, write_scene(box, "song.scene", 0), (render_options){0}).audio;
    assert_true(sound_rms(song) > 0.01);
    assert_follows(box, song, reference_of(box, "music/Metal madness.ogg"), 0, 480, 0.02);
    assert_follows(box, difference(box, walk, song), footsteps_of_trace(box, plain.trace),
                   FIRST_STEP_FRAME, STRIDE_FRAMES, 0.07);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_walk_has_the_right_footsteps_over_an_unbroken_song),
    };
    if (!g_file_test(FOOTSTEPS, G_FILE_TEST_IS_DIR) || !g_file_test(SONG, G_FILE_TEST_EXISTS)) {
        print_message("This needs the audio that ./dev test unpacks into " PACKAGES "\n");
        return EXIT_SKIPPED;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
