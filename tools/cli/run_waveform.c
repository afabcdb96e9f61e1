#include "base/clock.h"
#include "cli/overwrite.h"
#include "text/quantity.h"
#include "waveform/picture.h"
#include "waveform/song_timeline.h"

#include <string.h>

#define DEFAULT_WIDTH 1600
#define DEFAULT_HEIGHT 560
#define SHORTEST_VIEW_S 1e-5

/* As they were typed. */
typedef struct waveform_options {
    char *output;
    char *timeline;
    char *tempo;
    char *from;
    char *to;
    char *size;
} waveform_options;

static void waveform_options_clear(waveform_options *options) {
    g_free(options->output);
    g_free(options->timeline);
    g_free(options->tempo);
    g_free(options->from);
    g_free(options->to);
    g_free(options->size);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(waveform_options, waveform_options_clear)

static bool read_size(const subcommand *self, const char *text, picture_request *request) {
    g_auto(GStrv) sides = g_strsplit_set(text ? text : "", "xX", 2);
    uint64_t width = DEFAULT_WIDTH;
    uint64_t height = DEFAULT_HEIGHT;
    if (text && g_strv_length(sides) != 2) {
        bad_usage(self, "--size takes WIDTHxHEIGHT, as in 1600x560, not '%s'", text);
        return false;
    }
    bool is_read = !text || (read_whole_number(self, "the width of --size", sides[0],
                                               MIN_PICTURE_WIDTH, MAX_PICTURE_WIDTH, &width) &&
                             read_whole_number(self, "the height of --size", sides[1],
                                               MIN_PICTURE_HEIGHT, MAX_PICTURE_HEIGHT, &height));
    request->width = (uint32_t)width;
    request->height = (uint32_t)height;
    return is_read;
}

static bool read_tempo(const subcommand *self, const char *text, double *bpm) {
    char *end = NULL;
    *bpm = text ? g_ascii_strtod(text, &end) : 0;
    if (text && (*end || !(*bpm >= 1 && *bpm <= 2000))) {
        bad_usage(self, "--tempo takes a number from 1 to 2,000, not '%s'", text);
        return false;
    }
    return true;
}

/* Leaves `at_s` alone if there is no text. */
static bool read_time(const subcommand *self, const char *option, const char *text,
                      const model_timeline *timeline, double *at_s) {
    ear_musical_time parts;
    ear_message why;
    if (!text) {
        return true;
    }
    if (!ear_read_musical_time(ear_slice_of(text), &parts, &why)) {
        bad_usage(self, "%s: %s", option, why.text);
        return false;
    }
    /* Of the units of time, only beats and bars have a b. */
    model_time time = {parts.seconds, parts.beats, parts.bars, strpbrk(text, "bB") != NULL};
    if (time.is_musical && timeline->tempos->len == 0) {
        bad_usage(self, "%s %s needs a timeline with a tempo, or --tempo BPM", option, text);
        return false;
    }
    *at_s = timeline_seconds(timeline, time);
    if (parts.seconds + parts.beats + parts.bars < 0 || *at_s > EAR_MAX_TIME_S) {
        bad_usage(self, "%s takes a time from 0s to a week, not '%s'", option, text);
        return false;
    }
    return true;
}

static void warn_of_late_cues(const picture_request *request, diagnostics *list) {
    const GArray *cues = request->timeline->cues;
    size_t late = 0;
    for (guint i = 0; i < cues->len; i++) {
        late += g_array_index(cues, model_cue, i).at.seconds > request->to_s;
    }
    if (late > 0) {
        diagnose_warning(list, (text_place){request->timeline->path, 0, 0},
                         "the audio ends before %zu cue%s, which a later --to would show", late,
                         plural(late));
    }
}

static exit_status draw(const subcommand *self, const waveform_options *options,
                        picture_request request, diagnostics *list) {
    if (!read_time(self, "--from", options->from, request.timeline, &request.from_s) ||
        !read_time(self, "--to", options->to, request.timeline, &request.to_s)) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(GError) error = NULL;
    if (!peaks_measure(request.audio_path, &request.extent, &error)) {
        diagnose_error(list, (text_place){request.audio_path, 0, 0}, "%s", error->message);
        return conclude(list);
    }
    if (!options->to) {
        request.to_s = MAX(request.extent.length_s, SHORTEST_VIEW_S);
        warn_of_late_cues(&request, list);
    }
    if (request.to_s - request.from_s < SHORTEST_VIEW_S) {
        return bad_usage(self, "--from (%gs) must come before %s (%gs)", request.from_s,
                         options->to ? "--to" : "the end of the audio", request.to_s);
    }
    picture_write(&request, options->output, list);
    return conclude(list);
}

static exit_status draw_file(const subcommand *self, const char *audio_path,
                             const waveform_options *options) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autofree char *timeline_path =
        options->timeline ? g_strdup(options->timeline) : timeline_beside(audio_path, list);
    picture_request request = {.audio_path = audio_path};
    double bpm = 0;
    if (!read_size(self, options->size, &request) || !read_tempo(self, options->tempo, &bpm) ||
        !spares_file(self, options->output, audio_path, "the audio") ||
        (timeline_path && !spares_file(self, options->output, timeline_path, "the timeline"))) {
        return STATUS_BAD_USAGE;
    }
    arena *storage = arena_new();
    request.timeline = timeline_read_in_seconds(timeline_path, bpm, storage, list);
    exit_status status = request.timeline ? draw(self, options, request, list) : conclude(list);
    arena_free(storage);
    return status;
}

static exit_status run(const subcommand *self, char **arguments) {
    g_auto(waveform_options) typed = {0};
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &typed.output, "PNG", "The picture to write"),
        TEXT_OPTION("timeline", 0, &typed.timeline, "FILE",
                    "The grid and cues (default: FILE as .yaml, if there is one)"),
        TEXT_OPTION("tempo", 0, &typed.tempo, "BPM", "A grid in 4/4, if no timeline gives one"),
        TEXT_OPTION("from", 0, &typed.from, "TIME", "Where to begin, as in 12s or 8bars"),
        TEXT_OPTION("to", 0, &typed.to, "TIME", "Where to end (default: with the audio)"),
        TEXT_OPTION("size", 0, &typed.size, "WxH", "In pixels (default: 1600x560)"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    return typed.output ? draw_file(self, operands[0], &typed)
                        : bad_usage(self, "-o PNG is missing");
}

const subcommand WAVEFORM_COMMAND = {
    .word = "waveform",
    .operands = {"FILE"},
    .required_options = "-o PNG",
    .summary = "Draw an audio file, with its bars and cues",
    .details = "FILE is WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3.",
    .example =
        "earshot waveform song.ogg --timeline song.yaml --from 8bars --to 12bars -o song.png",
    .run = run,
};
