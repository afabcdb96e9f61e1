#include "scene/render.h"

#include "common/output_file.h"
#include "engine/offline.h"
#include "scene/trace.h"
#include "scene/trouble.h"
#include "scene/wav.h"

#include <errno.h>

#define USUAL_BLOCK_FRAMES 512

typedef struct renderer {
    const scene *script;
    diagnostics *list;
    ear_engine *engine;
    performer *player;
    trouble_log *trouble;
    trace *log; /* or NULL */
    const char *wav_path;
    FILE *wav;
    float *block;
    int64_t block_frames;
    int64_t delay_frames;  /* by which the engine's output lags its clock */
    int64_t pulled_frames; /* those of the delay included */
    int64_t length_frames; /* of the WAV. Without `end`, it grows */
} renderer;

static bool has_end(const scene *script) {
    return script->end_frame != EAR_NEVER;
}

static int64_t start_of_step(int64_t frame) {
    return frame - frame % EAR_STEP_FRAMES;
}

static bool fits_a_wav(const scene *script, int64_t frames, diagnostics *list) {
    if (frames > WAV_MAX_FRAMES) {
        diagnose_error(list, has_end(script) ? script->end_place : script->place,
                       "the scene is too long: a WAV file holds 4 GB, which is %d s",
                       (int)(WAV_MAX_FRAMES / EAR_CLOCK_HZ));
    }
    return frames <= WAV_MAX_FRAMES;
}

static bool cannot_write(const renderer *render) {
    diagnose_error(render->list, (text_place){render->wav_path, 0, 0}, "cannot write it: %s",
                   g_strerror(errno));
    return false;
}

static void take_notices(renderer *render) {
    int64_t end_frame = render->script->end_frame;
    ear_notice notice;
    for (scene_play play; performer_poll(render->player, &notice, &play);) {
        bool is_in_scene = notice.frame < end_frame ||
                           (notice.frame == end_frame && notice.type != EAR_NOTICE_START);
        if (is_in_scene || notice.type == EAR_NOTICE_ERROR) {
            trouble_note(render->trouble, &notice, play, render->list);
        }
        if (is_in_scene && render->log) {
            trace_add(render->log, &notice, play);
        }
        if (is_in_scene && notice.type == EAR_NOTICE_END) {
            render->length_frames = MAX(render->length_frames, notice.frame);
        }
    }
}

static void write_block(renderer *render, int64_t frames) {
    int64_t first_frame = render->pulled_frames - render->delay_frames;
    int64_t skipped = CLAMP(-first_frame, 0, frames);
    wav_append(render->wav, render->block + 2 * skipped, (size_t)(frames - skipped));
    for (int64_t i = 2 * skipped; i < 2 * frames && !has_end(render->script); i++) {
        if (render->block[i] != 0) {
            render->length_frames = MAX(render->length_frames, first_frame + i / 2 + 1);
        }
    }
}

static bool pull_until(renderer *render, int64_t pulled_frames) {
    while (render->pulled_frames < pulled_frames) {
        int64_t frames = MIN(render->block_frames, pulled_frames - render->pulled_frames);
        ear_pull(render->engine, render->block, (size_t)frames);
        write_block(render, frames);
        if (ferror(render->wav)) {
            return cannot_write(render);
        }
        render->pulled_frames += frames;
        take_notices(render);
    }
    return true;
}

/* A restore may need a save from its own step, so that much of the step's logic runs first. */
static void await_saves(renderer *render) {
    for (bool may_come = true; may_come && performer_must_wait(render->player);) {
        ear_update(render->engine);
        may_come = ear_offline_advance(render->engine);
        take_notices(render);
    }
}

/* Each command is sent just before its step is mixed, whatever the size of the blocks. */
static bool perform_commands(renderer *render) {
    for (const scene_command *next = performer_next(render->player); next;) {
        int64_t step = start_of_step(next->data.frame);
        if (!pull_until(render, step)) {
            return false;
        }
        for (; next && start_of_step(next->data.frame) == step;
             next = performer_next(render->player)) {
            await_saves(render);
            if (!performer_send(render->player, render->list)) {
                return false;
            }
        }
        ear_update(render->engine);
    }
    return true;
}

/* It looks after every step, so that the size of the blocks has no say in where it stops. */
static bool pull_until_quiet(renderer *render) {
    ear_stats stats;
    do {
        if (!fits_a_wav(render->script, render->pulled_frames + 2 * EAR_STEP_FRAMES,
                        render->list) ||
            !pull_until(render, render->pulled_frames + EAR_STEP_FRAMES)) {
            return false;
        }
        stats = ear_get_stats(render->engine);
        if (trouble_only_loops_remain(stats)) {
            trouble_never_ends(render->script, render->list);
            return false;
        }
    } while (stats.instances > stats.paused || stats.loads_pending > 0 || stats.sounding);
    return pull_until(render, render->pulled_frames + render->delay_frames);
}

static bool run(renderer *render) {
    wav_begin(render->wav);
    if (!perform_commands(render)) {
        return false;
    }
    /* The frame of `end` is mixed too, for the commands and notices that fall on it. */
    int64_t through_end = render->script->end_frame + MAX(render->delay_frames, 1);
    if (!(has_end(render->script) ? pull_until(render, through_end) : pull_until_quiet(render))) {
        return false;
    }
    if (render->log && ear_get_stats(render->engine).dropped_notices > 0) {
        diagnose_error(render->list, render->script->place,
                       "the scene gives more notices at once than the trace can take");
        return false;
    }
    return wav_finish(render->wav, render->length_frames, EAR_CLOCK_HZ) || cannot_write(render);
}

static ear_engine *start_engine(const audio_bank *audio, const scene *script,
                                render_options options, diagnostics *list) {
    ear_config config = performer_config(script, EAR_STEP_FRAMES);
    config.output = EAR_OUTPUT_OFFLINE;
    config.seed = options.seed;
    config.io_delay_s = options.io_delay_s;
    config.simd = options.simd;
    return audio_start_engine(audio, config, list);
}

bool render_to_files(const audio_bank *audio, const scene *script, render_options options,
                     const char *wav_path, const char *trace_path, diagnostics *list) {
    size_t errors_before = diagnostics_error_count(list);
    int64_t length_frames = has_end(script) ? script->end_frame : scene_last_frame(script);
    if (!fits_a_wav(script, length_frames, list)) {
        return false;
    }
    g_autoptr(output_file) wav_file = output_file_open(wav_path, list);
    g_autoptr(output_file) trace_file = trace_path ? output_file_open(trace_path, list) : NULL;
    bool are_open = wav_file && (trace_file || !trace_path);
    ear_engine *engine = are_open ? start_engine(audio, script, options, list) : NULL;
    if (!engine) {
        return false;
    }
    int64_t block_frames = options.block_frames > 0 ? options.block_frames : USUAL_BLOCK_FRAMES;
    g_autofree float *block = g_new(float, 2 * (size_t)block_frames);
    g_autoptr(performer) player = performer_new(script, &audio->tables, engine, 0);
    g_autoptr(trouble_log) trouble = trouble_log_new(audio, script);
    g_autoptr(trace) log = trace_file ? trace_new(output_file_stream(trace_file)) : NULL;
    renderer render = {
        .script = script,
        .list = list,
        .engine = engine,
        .player = player,
        .trouble = trouble,
        .log = log,
        .wav_path = wav_path,
        .wav = output_file_stream(wav_file),
        .block = block,
        .block_frames = block_frames,
        .delay_frames = ear_pull_delay_frames(engine),
        .length_frames = length_frames,
    };
    bool is_whole = run(&render) && diagnostics_error_count(list) == errors_before;
    ear_destroy(engine);
    output_file *files[] = {wav_file, trace_file};
    return is_whole && shelf_commit(performer_saves(player), files, trace_file ? 2 : 1, list);
}
