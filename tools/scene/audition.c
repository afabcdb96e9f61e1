#include "scene/audition.h"

#include "scene/trouble.h"

/* Commands are sent this far ahead of the mixer, so that they apply on their frames. */
#define LEAD_FRAMES (EAR_CLOCK_HZ / 4)

/* What has been mixed may wait this long in the device's buffers. */
#define DRAIN_FRAMES (EAR_CLOCK_HZ * 3 / 10)

#define INTERRUPT_FADE_S 0.15

/* Headphones that are pulled out give way to another device within this. */
#define DEVICE_PATIENCE_FRAMES (EAR_CLOCK_HZ * 3)

typedef struct auditioner {
    const scene *script;
    audition_options options;
    FILE *messages;
    ear_engine *engine;
    performer *player;
    trouble_log *trouble;
    int64_t origin_frame;
    int64_t last_command_frame; /* of those sent, on the engine's clock */
    int64_t device_frame;       /* when there last was one */
    bool is_stopping;
    bool has_said_it_loops;
    bool has_failed;
} auditioner;

static void say(auditioner *show, const diagnostics *list) {
    g_autofree char *text = diagnostics_text(list);
    fputs(text, show->messages);
    show->has_failed |= diagnostics_error_count(list) > 0;
}

/* A render gets its media at once. To keep the same time on a real disk, hold a reference to what
 * a command will need until just before it applies. From then on the budget decides as usual. */
static void fetch_ahead(const auditioner *show, const scene_command *command) {
    bool needs_media =
        command->data.type == EAR_COMMAND_PLAY || command->data.type == EAR_COMMAND_MUSIC ||
        (command->data.type == EAR_COMMAND_SET && command->data.name != ear_id_of("language"));
    ear_command_data reference = ear_default_command(EAR_COMMAND_LOAD);
    reference.name = command->data.name;
    reference.value = command->data.value;
    if (needs_media && ear_send(show->engine, &reference, NULL) == EAR_OK) {
        reference.type = EAR_COMMAND_UNLOAD;
        reference.frame = show->origin_frame + command->data.frame;
        ear_send(show->engine, &reference, NULL);
    }
}

static void stop_all_at(auditioner *show, int64_t frame, double fade_s) {
    ear_command_data stop = ear_default_command(EAR_COMMAND_STOP);
    stop.bus = ear_id_of("master");
    stop.frame = frame;
    stop.fade_s = fade_s;
    ear_send(show->engine, &stop, NULL);
    show->last_command_frame = MAX(show->last_command_frame, frame);
    show->is_stopping = true;
}

/* The second stop catches the plays that were already on their way. */
static void fade_out(auditioner *show) {
    stop_all_at(show, EAR_NOW, INTERRUPT_FADE_S);
    stop_all_at(show, show->last_command_frame, INTERRUPT_FADE_S);
}

static void send_due(auditioner *show, int64_t clock_frame, diagnostics *list) {
    int64_t horizon = clock_frame + LEAD_FRAMES - show->origin_frame;
    const scene_command *next = performer_next(show->player);
    for (; next && next->data.frame <= horizon; next = performer_next(show->player)) {
        if (performer_must_wait(show->player)) {
            return;
        }
        fetch_ahead(show, next);
        show->last_command_frame = show->origin_frame + next->data.frame;
        if (!performer_send(show->player, list)) {
            fade_out(show);
            return;
        }
    }
    if (show->script->end_frame <= horizon) {
        stop_all_at(show, show->origin_frame + show->script->end_frame,
                    (double)EAR_RAMP_FRAMES / EAR_CLOCK_HZ);
    }
}

static bool is_loaded_by_scene(const scene *script, const ear_notice *notice) {
    for (guint i = 0; i < script->commands->len; i++) {
        const ear_command_data *data = &scene_command_at(script, i)->data;
        if (data->type == EAR_COMMAND_LOAD && data->name == notice->id &&
            data->value == notice->value) {
            return true;
        }
    }
    return false;
}

static void take_notices(auditioner *show, diagnostics *list) {
    ear_notice notice;
    for (scene_play play; performer_poll(show->player, &notice, &play);) {
        bool is_refusal = notice.type == EAR_NOTICE_REFUSED;
        if (is_refusal && !notice.event && !is_loaded_by_scene(show->script, &notice)) {
            continue; /* it answers fetch_ahead, which the user did not ask for */
        }
        trouble_note(show->trouble, &notice, play, list);
        if (is_refusal && play.command && show->options.is_one_event) {
            diagnose_error(list, show->script->place, "nothing was played%s",
                           notice.reason == EAR_REASON_NO_CASE
                               ? "; --set SWITCH=VALUE gives a switch its value"
                               : "");
        }
    }
}

static void deal_with_loop(auditioner *show, diagnostics *list) {
    if (!show->options.is_one_event) {
        trouble_never_ends(show->script, list);
        fade_out(show);
    } else if (!show->has_said_it_loops) {
        fputs("It loops: press Ctrl-C to stop.\n", show->messages);
        show->has_said_it_loops = true;
    }
}

/* Returns whether there is more to hear. */
static bool tick(auditioner *show, diagnostics *list) {
    ear_stats stats = ear_get_stats(show->engine);
    show->device_frame = stats.has_device ? stats.frame : show->device_frame;
    if (stats.frame - show->device_frame > DEVICE_PATIENCE_FRAMES) {
        diagnose_error(list, (text_place){0}, "the sound device went away");
        return false;
    }
    if (!show->is_stopping) {
        send_due(show, stats.frame, list);
    }
    take_notices(show, list);
    bool is_all_sent = show->is_stopping ||
                       (!performer_next(show->player) && show->script->end_frame == EAR_NEVER);
    if (!is_all_sent || stats.frame <= show->last_command_frame) {
        return true;
    }
    if (trouble_only_loops_remain(stats) && !show->is_stopping) {
        deal_with_loop(show, list);
    }
    return stats.instances > stats.paused || stats.sounding;
}

static void perform(auditioner *show) {
    for (bool goes_on = true; goes_on;) {
        g_autoptr(diagnostics) list = diagnostics_new();
        goes_on = tick(show, list);
        ear_update(show->engine);
        say(show, list);
        if (!show->options.wait(show->options.user) && !show->is_stopping) {
            fade_out(show);
        }
    }
    int64_t drained_frame = ear_get_stats(show->engine).frame + DRAIN_FRAMES;
    while (ear_get_stats(show->engine).frame < drained_frame) {
        show->options.wait(show->options.user);
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    take_notices(show, list);
    if (!show->has_failed && diagnostics_error_count(list) == 0) {
        shelf_commit(performer_saves(show->player), NULL, 0, list);
    }
    say(show, list);
}

bool audition(const audio_bank *audio, const scene *script, audition_options options,
              FILE *messages) {
    ear_config config = performer_config(script, 2 * LEAD_FRAMES);
    config.commands *= 3; /* for fetch_ahead */
    config.seed = options.seed;
    config.device_id = options.device_id;
    g_autoptr(diagnostics) list = diagnostics_new();
    auditioner show = {.script = script, .options = options, .messages = messages};
    show.engine = audio_start_engine(audio, config, list);
    if (show.engine && !ear_get_stats(show.engine).has_device) {
        diagnose_error(list, (text_place){0},
                       "there is no sound device to play on; 'earshot render' writes a WAV file "
                       "without one");
    }
    say(&show, list);
    if (!show.has_failed) {
        show.origin_frame = ear_get_stats(show.engine).frame + LEAD_FRAMES;
        show.player = performer_new(script, &audio->tables, show.engine, show.origin_frame);
        show.trouble = trouble_log_new(audio, script);
        perform(&show);
        trouble_log_free(show.trouble);
        performer_free(show.player);
    }
    ear_destroy(show.engine);
    return !show.has_failed;
}
