#include "mix/studio.h"

static void save_steady(sandbox *box, const char *name, uint32_t channels, int silent_side) {
    sound audio = sound_silence(box, SECOND, channels, SECOND);
    for (size_t i = 0; i < audio.frames * channels; i++) {
        audio.samples[i] = (int)(i % channels) == silent_side ? 0 : (float)FLAT_LEVEL;
    }
    sound_save(box, name, audio);
}

sandbox *studio_open(void **state) {
    sandbox *box = *state;
    save_steady(box, "hum.wav", 2, -1);
    save_steady(box, "left.wav", 2, RIGHT);
    save_steady(box, "right.wav", 2, LEFT);
    save_steady(box, "dot.wav", 1, -1);
    sound_save(box, "tone.wav", sound_tone(box, SECOND, 1000, SECOND));
    sound_save(box, "hiss.wav", sound_noise(box, SECOND, 1));
    return box;
}

static size_t frame_of(double time_s) {
    return (size_t)(time_s * SECOND + 1e-3);
}

double gain_at(rendered out, double time_s, int side) {
    assert_true(frame_of(time_s) < out.audio.frames);
    return out.audio.samples[2 * frame_of(time_s) + (size_t)side] / FLAT_LEVEL;
}

sound between(rendered out, double from_s, double to_s) {
    return sound_part(out.audio, frame_of(from_s), frame_of(to_s));
}

spectrum_tone tone_between(rendered out, double from_s, double to_s) {
    return spectrum_strongest(between(out, from_s, to_s), LEFT);
}

static const char *word_of(const json_t *line, const char *field) {
    return json_string_value(json_object_get(line, field));
}

const char *story_of(sandbox *box, rendered out) {
    GString *story = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        const char *who = word_of(line, "name") ? word_of(line, "name") : word_of(line, "event");
        const char *type = word_of(line, "type");
        const char *reason = word_of(line, "reason");
        if (!who) {
            continue;
        }
        g_string_append_printf(story, "%s%g %s %s", story->len > 0 ? ", " : "",
                               json_number_value(json_object_get(line, "frame")) / 48, who,
                               g_str_equal(type, "end") ? reason : type);
        if (reason && !g_str_equal(type, "end")) {
            g_string_append_printf(story, ":%s", reason);
        }
    }
    return sandbox_keep(box, g_string_free(story, FALSE));
}
