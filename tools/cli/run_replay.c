#include "cli/overwrite.h"
#include "cli/progress.h"
#include "replay/replay.h"

static exit_status replay(const subcommand *self, const char *audio_path, const char *capture_path,
                          const char *wav_path) {
    if (!spares_file(self, wav_path, capture_path, "the capture") ||
        !spares_file(self, wav_path, audio_path, "the audio to replay")) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = open_with_progress(audio_path, list);
    if (audio && audio->is_project &&
        !spares_project(self, wav_path, audio->path, &audio->tables)) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(capture_file) capture = capture_read(capture_path, list);
    if (audio && capture) {
        replay_to_file(capture, audio, wav_path, list);
    }
    return conclude(list);
}

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *wav_path = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &wav_path, "WAV", "The sound: 32-bit float stereo"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    return wav_path ? replay(self, operands[0], operands[1], wav_path)
                    : bad_usage(self, "-o WAV is missing");
}

const subcommand REPLAY_COMMAND = {
    .word = "replay",
    .operands = {"AUDIO", "CAPTURE"},
    .required_options = "-o WAV",
    .summary = "Render what a running game captured",
    .details = "CAPTURE is the file that ear_config.capture_path named. AUDIO is any of the banks\n"
               "that the game had, or its project. The sound is the game's own, byte for byte,\n"
               "underruns and reloads included.",
    .example = "earshot replay game.bank bug.capture -o bug.wav",
    .run = run,
};
