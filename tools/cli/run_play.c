#include "cli/overwrite.h"
#include "cli/progress.h"
#include "cli/run_devices.h"
#include "cli/subcommand.h"
#include "scene/audition.h"

#include <glib-unix.h>

#define TICK_US 10000

typedef struct interruption {
    bool has_come;
    guint watchers[2];
} interruption;

static gboolean on_signal(void *user) {
    ((interruption *)user)->has_come = true;
    return G_SOURCE_CONTINUE;
}

static bool wait_a_tick(void *user) {
    g_usleep(TICK_US);
    g_main_context_iteration(NULL, FALSE);
    return !((const interruption *)user)->has_come;
}

static bool audition_until_interrupted(const audio_bank *audio, const scene *script,
                                       audition_options options) {
    interruption stop = {0};
    stop.watchers[0] = g_unix_signal_add(SIGINT, on_signal, &stop);
    stop.watchers[1] = g_unix_signal_add(SIGTERM, on_signal, &stop);
    options.wait = wait_a_tick;
    options.user = &stop;
    bool has_played = audition(audio, script, options, stderr);
    g_source_remove(stop.watchers[0]);
    g_source_remove(stop.watchers[1]);
    return has_played;
}

/* An event wins over a file of its name. What is neither gets the error that its looks suggest. */
static bool names_a_scene(const ear_bank *bank, const char *what) {
    return ear_bank_find(bank, EAR_SCOPE_EVENT, ear_id_of(what)) == EAR_NONE &&
           (g_file_test(what, G_FILE_TEST_IS_REGULAR) || g_path_is_absolute(what) ||
            g_str_has_suffix(what, ".scene"));
}

static exit_status play(const subcommand *self, char **operands, char **settings,
                        audition_options options) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = open_with_progress(operands[0], list);
    if (!audio) {
        return conclude(list);
    }
    bool is_scene = names_a_scene(&audio->tables, operands[1]);
    if (is_scene && settings) {
        return bad_usage(self, "--set is for an event; a scene has its own 'set' command");
    }
    g_autoptr(scene) script =
        is_scene ? scene_read(operands[1], &audio->tables, list)
                 : scene_of_event(operands[1], (const char *const *)settings, &audio->tables, list);
    bool is_sound = script && saves_spare_inputs(script, audio, NULL, list);
    conclude(list);
    options.is_one_event = !is_scene;
    return is_sound && audition_until_interrupted(audio, script, options) ? STATUS_SUCCESS
                                                                          : STATUS_BAD_INPUT;
}

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *seed_text = NULL;
    g_autofree char *device_id = NULL;
    g_auto(GStrv) settings = NULL;
    const GOptionEntry options[] = {
        LIST_OPTION("set", &settings, "NAME=VALUE", "Set a switch or a parameter; repeatable"),
        TEXT_OPTION("seed", 0, &seed_text, "N", "Decides every random choice (default: a new one)"),
        TEXT_OPTION("device", 0, &device_id, "ID", "One that 'earshot devices' lists"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    uint64_t seed = g_random_int();
    if (!read_whole_number(self, "--seed", seed_text, 0, UINT64_MAX, &seed)) {
        return STATUS_BAD_USAGE;
    }
    if (device_id && !check_device(device_id)) {
        return STATUS_BAD_INPUT;
    }
    return play(self, operands, settings, (audition_options){.seed = seed, .device_id = device_id});
}

const subcommand PLAY_COMMAND = {
    .word = "play",
    .operands = {"AUDIO", "EVENT|SCENE"},
    .summary = "Play an event or a scene on the sound device",
    .details = "AUDIO is a project's folder or a bank. Ctrl-C fades the sound out.",
    .example = "earshot play sounds footstep --set surface=gravel",
    .run = run,
};
