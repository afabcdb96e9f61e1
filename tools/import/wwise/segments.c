/* Music segments: tracks as layers, clips at their places, and cues. Wwise's times are in ms. */
#include "import/wwise/converters.h"

#include <math.h>

#define SAME_TIME_S 0.00005 /* a few frames, which is how far Wwise rounds a cue */
#define END_SLACK_S 0.01
#define SHORTEST_S 0.001
#define LONGEST_S 86400.0

enum {
    CUE_ENTRY,
    CUE_EXIT
};

enum {
    TRACK_NORMAL,
    TRACK_RANDOM,
    TRACK_SEQUENCE,
    TRACK_SWITCH
};

/* On the segment's own clock. */
typedef struct segment_times {
    double start_s; /* of its audio, or of its entry cue if that is earlier */
    double entry_s;
    double exit_s;
} segment_times;

static double seconds_of(const element *item, const char *name, double unsaid_ms) {
    double seconds = number_of(item, name, unsaid_ms) / 1000;
    return CLAMP(seconds, -LONGEST_S, LONGEST_S);
}

/* The part of its source that a clip plays. What lies before the segment's start is not heard. */
static span clip_part(const element *clip) {
    return (span){fmax(seconds_of(clip, "BeginTrimOffset", 0), -seconds_of(clip, "PlayAt", 0)),
                  seconds_of(clip, "EndTrimOffset", 0)};
}

static tree_node *file_part(conversion *job, const tree_node *file, span part_s, double length_s) {
    if (part_s.high - part_s.low < SHORTEST_S) {
        return NULL;
    }
    tree_node *copy = tree_copy_file(job, file);
    if (part_s.low > SAME_TIME_S / 10 || part_s.high < length_s - SAME_TIME_S) {
        json_object_set_new(copy->details, "trim", yaml_time_range(part_s));
    }
    return copy;
}

/* The clip's part, less the trims that would leave nothing of its file. */
static span usable_part(conversion *job, const element *clip, double length_s) {
    span part = clip_part(clip);
    if (!value_of(property_of(clip, "EndTrimOffset"))) {
        part.high = length_s;
    } else if (part.high - part.low < SHORTEST_S) {
        APPROXIMATE(job, clip, "its end at %gs is ignored, as it is not after its start",
                    part.high);
        part.high = length_s;
    }
    double high_s = part.high <= length_s + END_SLACK_S ? fmin(part.high, length_s) : part.high;
    if (high_s - part.low < SHORTEST_S) {
        APPROXIMATE(job, clip, "its start at %gs is ignored, as it lies outside its file of %gs",
                    part.low, length_s);
        part.low = 0;
    }
    return part;
}

/* A clip that is drawn out past its file repeats it. */
static tree_node *fill_clip(conversion *job, const element *clip, const tree_node *file,
                            double length_s) {
    span part = usable_part(job, clip, length_s);
    if (part.low >= 0 && part.high <= length_s + END_SLACK_S) {
        return file_part(job, file, (span){part.low, fmin(part.high, length_s)}, length_s);
    }
    APPROXIMATE(job, clip, "it runs outside its file of %gs, which repeats to fill it", length_s);
    double first_s = floor(part.low / length_s) * length_s;
    part = (span){part.low - first_s, part.high - first_s};
    double rounds = floor((part.high + SAME_TIME_S) / length_s);
    tree_node *pieces = tree_new(job, TREE_SEQUENCE, clip);
    bool has_head = part.low > SAME_TIME_S || rounds < 1;
    if (has_head) {
        tree_add(pieces,
                 file_part(job, file, (span){part.low, fmin(part.high, length_s)}, length_s));
    }
    tree_node *whole =
        rounds > has_head ? file_part(job, file, (span){0, length_s}, length_s) : NULL;
    if (whole) {
        /* In place of any loop that the file stores. */
        json_object_set_new(whole->details, "loop_start", yaml_time(0));
        json_object_set_new(whole->details, "loop_end", yaml_time(length_s));
        uint32_t plays = (uint32_t)fmin(rounds - has_head, FOREVER - 1);
        tree_add(pieces, tree_wrap(job, whole, (node_traits){.plays = plays}));
    }
    if (rounds >= 1) {
        tree_add(pieces, file_part(job, file, (span){0, part.high - rounds * length_s}, length_s));
    }
    return tree_close(job, pieces);
}

static tree_node *convert_clip(conversion *job, const element *clip, const element *track,
                               double start_s) {
    const element *source = follow(job, child_of(clip, "AudioSourceRef", NULL));
    audio_length length = {0};
    tree_node *file = source ? convert_source(job, source, track, &length) : NULL;
    if (!file || file->kind != TREE_FILE) {
        return NULL;
    }
    tree_node *audio = fill_clip(job, clip, file, (double)length.frames / length.rate_hz);
    double fade_end_s = seconds_of(clip, "FadeOutDuration", 0);
    if (fade_end_s > 0 && audio && audio->kind == TREE_FILE) {
        json_object_set_new(audio->details, "fade_end", yaml_time(fade_end_s));
    } else if (fade_end_s > 0) {
        APPROXIMATE(job, clip, "it repeats without its fade-out");
    }
    if (part_of(clip, "PropertyCurve")) {
        LEAVE_OUT(job, clip, "its automation is left out");
    }
    double delay_s = seconds_of(clip, "PlayAt", 0) + clip_part(clip).low - start_s;
    delay_s = delay_s > SAME_TIME_S / 10 ? delay_s : 0;
    double fade_s = fmax(seconds_of(clip, "FadeInDuration", 0), 0);
    double volume_db = number_of(source, "VolumeOffset", 0);
    return tree_wrap(job, audio,
                     (node_traits){.amounts[TONE_VOLUME] = {volume_db, volume_db},
                                   .delay_s = {delay_s, delay_s},
                                   .fade_in_s = {fade_s, fade_s}});
}

static tree_node *convert_sub_track(conversion *job, const element *sub_track, const element *track,
                                    double start_s) {
    tree_node *layers = tree_new(job, TREE_LAYERS, track);
    g_autoptr(GPtrArray) clips = parts_of(sub_track, "MusicClip");
    for (guint i = 0; i < clips->len; i++) {
        tree_add(layers, convert_clip(job, clips->pdata[i], track, start_s));
    }
    if (part_of(sub_track, "MusicClipMidi")) {
        LEAVE_OUT(job, track, "MIDI has no counterpart; render it to audio");
    }
    if (part_of(sub_track, "MusicEventCue")) {
        LEAVE_OUT(job, track, "its event cues are left out");
    }
    return tree_close(job, layers);
}

static tree_node *convert_track(conversion *job, const element *track, double start_s) {
    int type = choice_of(track, "MusicTrackType", TRACK_NORMAL);
    const element *group =
        type == TRACK_SWITCH ? follow_to_group(job, reference_of(track, "SwitchGroupOrStateGroup"))
                             : NULL;
    bool steps = type == TRACK_RANDOM || type == TRACK_SEQUENCE;
    tree_kind stepping = type == TRACK_RANDOM ? TREE_RANDOM : TREE_CYCLE;
    tree_node *node =
        group ? switch_on(job, group, track) : tree_new(job, steps ? stepping : TREE_LAYERS, track);
    g_autoptr(GPtrArray) sub_tracks = parts_of(track, "MusicTrackSequence");
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sub_tracks->len && (group || type != TRACK_SWITCH); i++) {
        const element *value = reference_of(sub_tracks->pdata[i], "TrackSequenceSwitch");
        value = value ? value : part_of(sub_tracks->pdata[i], "SwitchRef");
        const char *label = group ? follow_to_value(job, value, group) : NULL;
        tree_node *child = convert_sub_track(job, sub_tracks->pdata[i], track, start_s);
        if (group && !(label && g_hash_table_add(labels, (void *)label))) {
            LEAVE_OUT(job, track, "a sub-track without a value of its own is left out");
            continue;
        }
        child = child || !steps ? child : tree_silence(job, track, (span){0});
        tree_link_to(node, (tree_link){.node = child, .label = label});
    }
    if (type == TRACK_SWITCH) {
        APPROXIMATE(job, track, "it has no transitions of its own");
        node->is_accompanied = true;
    }
    return wrap_in_tones(job, group ? close_switch(job, node, group) : tree_close(job, node),
                         track);
}

static double earliest_clip_s(const GPtrArray *tracks, double start_s) {
    for (guint i = 0; i < tracks->len; i++) {
        g_autoptr(GPtrArray) sub_tracks = parts_of(tracks->pdata[i], "MusicTrackSequence");
        for (guint j = 0; j < sub_tracks->len; j++) {
            g_autoptr(GPtrArray) clips = parts_of(sub_tracks->pdata[j], "MusicClip");
            for (guint k = 0; k < clips->len; k++) {
                const element *clip = clips->pdata[k];
                start_s = fmin(start_s, seconds_of(clip, "PlayAt", 0) + clip_part(clip).low);
            }
        }
    }
    return start_s;
}

static int type_of_cue(const element *cue) {
    return choice_of(cue, "CueType", g_str_equal(cue->name, "Exit Cue") ? CUE_EXIT : CUE_ENTRY);
}

static segment_times times_of(const element *segment, const GPtrArray *tracks,
                              const GPtrArray *cues) {
    segment_times times = {.exit_s = seconds_of(segment, "EndPosition", 4000)};
    for (guint i = 0; i < cues->len; i++) {
        int type = type_of_cue(cues->pdata[i]);
        double time_s = fmax(seconds_of(cues->pdata[i], "TimeMs", 0), 0);
        times.entry_s = type == CUE_ENTRY ? time_s : times.entry_s;
        times.exit_s = type == CUE_EXIT ? time_s : times.exit_s;
    }
    times.start_s = earliest_clip_s(tracks, times.entry_s);
    times.start_s =
        times.entry_s - times.start_s > SAME_TIME_S / 10 ? times.start_s : times.entry_s;
    times.exit_s = fmax(times.exit_s, times.entry_s + SHORTEST_S);
    return times;
}

/* The path of a timeline with the segment's custom cues, or NULL if it has none. */
static const char *add_timeline(conversion *job, const element *segment, const GPtrArray *cues,
                                double start_s) {
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < cues->len; i++) {
        const element *cue = cues->pdata[i];
        if (type_of_cue(cue) != CUE_ENTRY && type_of_cue(cue) != CUE_EXIT) {
            json_array_append_new(list, json_pack("{so ss*}", "at",
                                                  yaml_time(seconds_of(cue, "TimeMs", 0) - start_s),
                                                  "key", *cue->name ? cue->name : NULL));
        }
    }
    if (json_array_size(list) == 0) {
        return NULL;
    }
    const char *path = claim_file(job, "cues", segment->name);
    json_object_set(job->timelines, path, list);
    return path;
}

tree_node *convert_segment(conversion *job, const element *segment) {
    g_autoptr(GPtrArray) tracks = members_of(segment);
    g_autoptr(GPtrArray) cues = parts_of(segment, "MusicCue");
    segment_times times = times_of(segment, tracks, cues);
    tree_node *layers = tree_new(job, TREE_LAYERS, segment);
    for (guint i = 0; i < tracks->len; i++) {
        const element *track = tracks->pdata[i];
        tree_add(layers, is_a(track, "MusicTrack") ? convert_track(job, track, times.start_s)
                                                   : tree_below(job, track, segment));
    }
    tree_node *audio = tree_close(job, layers);

    const element *clock = overrider_of(segment, "OverrideClockSettings");
    const char *tempo =
        text_of_value(job, yaml_amount(CLAMP(number_of(clock, "Tempo", 120), 1, 2000), ""));
    int beats = CLAMP(choice_of(clock, "TimeSignatureUpper", 4), 1, 128);
    int unit = 64;
    while (unit > 1 && unit > choice_of(clock, "TimeSignatureLower", 4)) {
        unit /= 2;
    }
    double bar_s = 60 / g_ascii_strtod(tempo, NULL) * beats * 4 / unit;
    node_traits item = {.length_s = times.exit_s - times.entry_s,
                        .pickup_s = times.entry_s - times.start_s,
                        .timeline = add_timeline(job, segment, cues, times.start_s)};
    double bars = round(item.length_s / bar_s);
    item.bars = fabs(bars * bar_s - item.length_s) < SAME_TIME_S ? bars : 0;
    tree_node *node = tree_wrap(job, audio ? audio : tree_silence(job, segment, (span){0}), item);
    node->origin = segment;
    node->heritage[HERITAGE_TEMPO] = keep_text(job, "%s %d/%d", tempo, beats, unit);
    return node;
}
