/* Sounds and their sources: which original plays, in which language, and which part of it. */
#include "import/wwise/converters.h"

#include "import/shared/path_text.h"

#include <math.h>
#include <string.h>

#define MAX_SOURCES 1000U
#define NOT_SET (-1.0)
#define END_SLACK_S 0.001 /* Wwise rounds a time at the very end of a file */
#define SHORTEST_SILENCE_S 0.001

static bool is_voice(const element *source) {
    const char *language = text_in(source, "Language");
    return *language && !g_str_equal(language, "SFX");
}

static const tree_file *find_original(conversion *job, const element *source, text_place referrer) {
    const char *written = text_in(source, "AudioFile");
    if (!*written) {
        problem_about(job->problems, PROBLEM_MISSING, source, "it names no audio file");
        return NULL;
    }
    g_autofree char *tidy = path_within_root(written);
    g_autofree char *path =
        is_voice(source) ? g_strconcat("Voices/", text_in(source, "Language"), "/", written, NULL)
                         : g_strconcat("SFX/", written, NULL);
    return file_tree_seek(job->source->originals, tidy ? path : written, referrer, NULL,
                          job->problems);
}

/* The audio keeps the place that names it, so that belongs to the file's own work unit. */
static text_place place_in_wwise(const element *holder) {
    return (text_place){arena_keep(holder->unit->storage, path_in_wwise(holder)), 0, 0};
}

static tree_node *convert_plugin(conversion *job, const element *source) {
    const char *plugin = attribute_of(source, "PluginName");
    if (g_str_equal(plugin, "Wwise Silence")) {
        double length_s = number_of(source, "Length", 1);
        double a = MAX(length_s + number_of(source, "LengthMin", 0), SHORTEST_SILENCE_S);
        double b = MAX(length_s + number_of(source, "LengthMax", 0), SHORTEST_SILENCE_S);
        return tree_silence(job, source, (span){MIN(a, b), MAX(a, b)});
    }
    if (is_a(source, "MidiFileSource")) {
        LEAVE_OUT(job, source, "MIDI has no counterpart; render it to audio");
    } else if (*plugin) {
        LEAVE_OUT(job, source, "the source plug-in %s has no counterpart", plugin);
    } else {
        LEAVE_OUT(job, source, "a source of the type %s has no counterpart", source->tag);
    }
    return NULL;
}

tree_node *convert_source(conversion *job, const element *source, const element *holder,
                          audio_length *length) {
    if (!is_a(source, "AudioFileSource")) {
        return convert_plugin(job, source);
    }
    text_place referrer = place_in_wwise(holder);
    const tree_file *original = find_original(job, source, referrer);
    if (original && job->is_rehearsal) {
        audio_copies_want(job->audio, original, referrer);
    }
    const char *path = audio_copy_path(job->audio, original);
    if (!path) {
        return NULL;
    }
    *length = audio_copy_length(job->audio, original);
    tree_node *file = tree_new(job, TREE_FILE, holder);
    file->content = keep_value(job, json_string(path));
    file->details = keep_value(job, json_object());
    file->space = space_of(job, holder);
    bool streams = flag_of(holder, "IsStreamingEnabled", false);
    file->heritage[HERITAGE_BUS] = bus_name_of(job, holder);
    file->heritage[HERITAGE_TEMPO] = "";
    file->heritage[HERITAGE_STREAM] = streams ? "true" : "";
    if (streams && value_of(property_of(holder, "PreFetchLength"))) {
        json_object_set_new(file->details, "prefetch",
                            yaml_time(number_of(holder, "PreFetchLength", 100) / 1000));
    }
    return file;
}

/* The frame of a point, or `unsaid` if it is not set or lies outside `bounds`. */
static double frame_of_point(conversion *job, const element *source, const char *name,
                             audio_length length, span bounds, double unsaid) {
    double time_s = number_of(source, name, NOT_SET);
    double frame = round(time_s * length.rate_hz);
    if (time_s < 0) {
        return unsaid;
    }
    double slack = END_SLACK_S * length.rate_hz;
    if (frame < bounds.low - slack || frame > bounds.high + slack || bounds.low > bounds.high) {
        APPROXIMATE(job, source,
                    "its %s at %gs is ignored, as it lies outside %gs to %gs of the file", name,
                    time_s, bounds.low / length.rate_hz, bounds.high / length.rate_hz);
        return unsaid;
    }
    return CLAMP(frame, bounds.low, bounds.high);
}

/* In frames, within `outer`, and never empty. */
static span part_of_file(conversion *job, const element *source, const char *begin_name,
                         const char *end_name, audio_length length, span outer) {
    span part = {frame_of_point(job, source, begin_name, length, outer, outer.low),
                 frame_of_point(job, source, end_name, length, outer, outer.high)};
    if (part.low >= part.high) {
        APPROXIMATE(job, source, "its %s and %s are ignored, as nothing lies between them",
                    begin_name, end_name);
        return outer;
    }
    return part;
}

static void describe_part(conversion *job, const element *source, audio_length length, bool loops,
                          tree_node *file) {
    json_t *details = file->details;
    double rate = length.rate_hz;
    span whole = {0, (double)length.frames};
    span trim = part_of_file(job, source, "TrimBegin", "TrimEnd", length, whole);
    if (trim.low > 0 || trim.high < whole.high) {
        json_object_set_new(details, "trim",
                            yaml_time_range((span){trim.low / rate, trim.high / rate}));
    }
    bool has_points =
        number_of(source, "LoopBegin", NOT_SET) >= 0 || number_of(source, "LoopEnd", NOT_SET) >= 0;
    if (loops && has_points && flag_of(source, "OverrideWavLoop", true)) {
        span loop = part_of_file(job, source, "LoopBegin", "LoopEnd", length, trim);
        json_object_set_new(details, "loop_start", yaml_time(loop.low / rate));
        json_object_set_new(details, "loop_end", yaml_time(loop.high / rate));
    }
    if (loops && number_of(source, "CrossfadeDuration", 0) > 0) {
        APPROXIMATE(job, source, "its loop joins without a crossfade");
    }
    double fade_s = number_of(source, "FadeOutDuration", 0);
    if (fade_s > 0 && loops) {
        APPROXIMATE(job, source, "it loops without its fade-out");
    } else if (fade_s > 0) {
        json_object_set_new(details, "fade_end", yaml_time(fade_s));
    }
    file->duration_s = loops ? 0 : (trim.high - trim.low) / rate;
}

static tree_node *convert_take(conversion *job, const element *source, const element *sound) {
    audio_length length = {0};
    tree_node *node = convert_source(job, source, sound, &length);
    bool loops = flag_of(sound, "IsLoopingEnabled", false);
    if (node && node->kind == TREE_FILE) {
        describe_part(job, source, length, loops, node);
    }
    double volume_db = number_of(source, "VolumeOffset", 0);
    double fade_s = MAX(number_of(source, "FadeInDuration", 0), 0);
    node_traits traits = {.amounts[TONE_VOLUME] = {volume_db, volume_db},
                          .fade_in_s = {fade_s, fade_s}};
    if (loops) {
        traits.plays = flag_of(sound, "IsLoopingInfinite", true)
                           ? FOREVER
                           : (uint32_t)MAX(choice_of(sound, "LoopCount", 2), 1);
    }
    return tree_wrap(job, node, traits);
}

/* For a voice's `language`, or NULL for an effect. The platform's own choice wins. */
static const element *active_source(const element *sound, const GPtrArray *sources,
                                    const char *language) {
    const element *chosen = NULL;
    int best_rank = -1;
    for (guint i = 0; i < sources->len; i++) {
        const element *source = sources->pdata[i];
        if (!source ||
            (language ? !g_str_equal(text_in(source, "Language"), language) : is_voice(source))) {
            continue;
        }
        int rank = 0;
        FOR_EACH_CHILD(active, child_of(sound, "ActiveSourceList", NULL)) {
            if (g_str_equal(active->id, source->id)) {
                rank = MAX(rank, g_str_equal(attribute_of(active, "Platform"), "Linked") ? 1 : 2);
            }
        }
        chosen = rank > best_rank ? source : chosen;
        best_rank = MAX(best_rank, rank);
    }
    return chosen;
}

/* One path with {language}, if each language has a plain file of the same name. */
static tree_node *as_one_path(conversion *job, const tree_node *by_language) {
    const tree_node *first = g_array_index(by_language->links, tree_link, 0).node;
    const char *rest = NULL;
    for (guint i = 0; i < by_language->links->len; i++) {
        const tree_link *link = &g_array_index(by_language->links, tree_link, i);
        g_autofree char *folder = g_strconcat("Voices/", link->label, "/", NULL);
        const char *path =
            link->node->kind == TREE_FILE ? json_string_value(link->node->content) : "";
        if (!g_str_has_prefix(path, folder) || !json_equal(link->node->details, first->details) ||
            (rest && !g_str_equal(rest, path + strlen(folder)))) {
            return NULL;
        }
        rest = path + strlen(folder);
    }
    tree_node *file = tree_copy_file(job, first);
    file->duration_s = 0; /* each language has its own */
    file->content = keep_value(job, json_string(keep_text(job, "Voices/{language}/%s", rest)));
    return file;
}

static tree_node *convert_voice(conversion *job, const element *sound, const GPtrArray *sources) {
    tree_node *by_language = tree_new(job, TREE_SWITCH, sound);
    by_language->content = keep_value(job, json_string("language"));
    by_language->has_every_case = true;
    for (guint i = 0; i < job->languages->len; i++) {
        const element *source = active_source(sound, sources, job->languages->pdata[i]);
        tree_node *take = source ? convert_take(job, source, sound) : NULL;
        if (job->languages->len == 1) {
            return take;
        }
        const char *label = json_string_value(json_array_get(job->language_names, i));
        tree_link_to(by_language, (tree_link){.node = take, .label = label});
    }
    bool is_whole = by_language->links->len > 0 && by_language->links->len == job->languages->len;
    tree_node *file = is_whole ? as_one_path(job, by_language) : NULL;
    return file ? file : tree_close(job, by_language);
}

tree_node *convert_sound(conversion *job, const element *sound) {
    g_autoptr(GPtrArray) sources = members_of(sound);
    if (sources->len == 0) {
        problem_about(job->problems, PROBLEM_MISSING, sound, "it has no source");
        return NULL;
    }
    if (sources->len > MAX_SOURCES) {
        problem_about(job->problems, PROBLEM_LIMIT, sound,
                      "it is left out, as it has more than %u sources", MAX_SOURCES);
        return NULL;
    }
    const element *source = active_source(sound, sources, NULL);
    return source ? convert_take(job, source, sound) : convert_voice(job, sound, sources);
}
