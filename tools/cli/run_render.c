#include "cli/overwrite.h"
#include "cli/progress.h"
#include "scene/render.h"
#include "text/quantity.h"

typedef struct render_paths {
    const char *audio;
    const char *scene;
    const char *wav;
    const char *trace; /* or NULL */
} render_paths;

static bool read_io_delay(const subcommand *self, const char *text, double *seconds) {
    ear_message why = {"a delay cannot be negative"};
    if (text && (!ear_read_quantity(ear_slice_of(text), EAR_QUANTITY_SECONDS, seconds, &why) ||
                 *seconds < 0)) {
        bad_usage(self, "--io-delay: %s", why.text);
        return false;
    }
    return true;
}

static bool read_simd(const subcommand *self, const char *text, ear_simd *simd) {
    static const char *const words[] = {
        [EAR_SIMD_BEST] = "best", [EAR_SIMD_NONE] = "none",     [EAR_SIMD_SSE2] = "sse2",
        [EAR_SIMD_AVX2] = "avx2", [EAR_SIMD_AVX512] = "avx512", [EAR_SIMD_NEON] = "neon",
    };
    if (!text) {
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *simd = (ear_simd)i;
            return true;
        }
    }
    bad_usage(self, "--simd takes none, sse2, avx2, avx512, neon or best, not '%s'", text);
    return false;
}

static bool spares_operands(const subcommand *self, const char *output, render_paths paths) {
    return spares_file(self, output, paths.scene, "the scene") &&
           spares_file(self, output, paths.audio, "the audio to render");
}

static exit_status render(const subcommand *self, render_paths paths, render_options settings) {
    if (!spares_operands(self, paths.wav, paths) || !spares_operands(self, paths.trace, paths) ||
        !spares_file(self, paths.trace, paths.wav, "the WAV file with the trace")) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = open_with_progress(paths.audio, list);
    if (audio && audio->is_project &&
        !(spares_project(self, paths.wav, audio->path, &audio->tables) &&
          spares_project(self, paths.trace, audio->path, &audio->tables))) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(scene) script = scene_read(paths.scene, audio ? &audio->tables : NULL, list);
    const char *outputs[] = {paths.wav, paths.trace, NULL};
    if (audio && script && saves_spare_inputs(script, audio, outputs, list)) {
        render_to_files(audio, script, settings, paths.wav, paths.trace, list);
    }
    return conclude(list);
}

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *wav_path = NULL;
    g_autofree char *trace_path = NULL;
    g_autofree char *seed = NULL;
    g_autofree char *block = NULL;
    g_autofree char *io_delay = NULL;
    g_autofree char *simd = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &wav_path, "WAV", "The sound: 32-bit float stereo at 48 kHz"),
        TEXT_OPTION("trace", 0, &trace_path, "FILE", "Also write the notices, as JSON Lines"),
        TEXT_OPTION("seed", 0, &seed, "N", "Decides every random choice (default: 0)"),
        TEXT_OPTION("io-delay", 0, &io_delay, "TIME", "Make each read take this long, as in 50ms"),
        TEXT_OPTION("block", 0, &block, "FRAMES", "The most to pull at once (default: 512)"),
        TEXT_OPTION("simd", 0, &simd, "SET",
                    "The most to use: none, sse2, avx2, avx512, neon or best"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    if (!wav_path) {
        return bad_usage(self, "-o WAV is missing");
    }
    render_options settings = {0};
    uint64_t block_frames = 0;
    if (!read_whole_number(self, "--seed", seed, 0, UINT64_MAX, &settings.seed) ||
        !read_whole_number(self, "--block", block, 1, RENDER_MAX_BLOCK_FRAMES, &block_frames) ||
        !read_io_delay(self, io_delay, &settings.io_delay_s) ||
        !read_simd(self, simd, &settings.simd)) {
        return STATUS_BAD_USAGE;
    }
    settings.block_frames = (uint32_t)block_frames;
    return render(self, (render_paths){operands[0], operands[1], wav_path, trace_path}, settings);
}

const subcommand RENDER_COMMAND = {
    .word = "render",
    .operands = {"AUDIO", "SCENE"},
    .required_options = "-o WAV",
    .summary = "Turn a scene into a WAV file, with no device",
    .details = "AUDIO is a project's folder or a bank. SCENE is a text file of timed commands,\n"
               "such as '0.5s play click'. The same audio, scene and seed give the same bytes.",
    .example = "earshot render sounds sounds/demo.scene -o demo.wav --trace demo.jsonl",
    .run = run,
};
