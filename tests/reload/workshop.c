#include "reload/workshop.h"

#include "support/render.h"

#include <glib/gstdio.h>

void workshop_build(game *g, const char *project) {
    g->config.bank_path = sandbox_path(g->box, "live.bank");
    assert_int_equal(g_rename(build_bank(g->box, project), g->config.bank_path), 0);
}

void workshop_reload(game *g, const char *project) {
    workshop_build(g, project);
    assert_int_equal(ear_reload_bank(g->engine, NULL), EAR_OK);
}

void workshop_command(game *g, const char *commands) {
    g_auto(GStrv) lines = g_strsplit(commands, ";", -1);
    for (char **line = lines; *line; line++) {
        assert_int_equal(ear_command(g->engine, *line), EAR_OK);
    }
}

void workshop_write_audio(game *g) {
    sound_save(g->box, "a1.wav", sound_noise(g->box, 3000, 1));
    sound_save(g->box, "a2.wav", sound_tone(g->box, 5000, 441, 44100));
    sound_save(g->box, "a3.wav", sound_noise(g->box, 9000, 3));
    sound_save(g->box, "long.wav", sound_noise(g->box, 120000, 4));
    sandbox_write(
        g->box, "x.yaml",
        "lead: 100ms\ncues: [{at: 0.1s, length: 0.3s, key: Q}, {at: 0.2s, length: open, key: W}]");
    sandbox_write(g->box, "y.yaml", "cues: [{at: 0s, length: 1s, key: E}]");
}

static const char *one_of(GRand *random, const char *choices) {
    g_auto(GStrv) parts = g_strsplit(choices, "|", -1);
    int count = (int)g_strv_length(parts);
    return count > 0 ? g_intern_string(parts[g_rand_int_range(random, 0, count)]) : "";
}

const char *workshop_edition(game *g, GRand *random) {
    /* Each part has a few forms, the first of them the most likely. */
    static const char *const parts[] = {
        "settings: {keep: 0s, voices: 6}\n|settings: {voices: 40, memory: 700kB}\n",
        "switches: {mood: [calm, fight, idle]}\n|switches: {extra: [a], mood: [fight, idle, "
        "calm]}\n",
        "parameters: {heat: {glide: 50ms}}\n|parameters: {cold: {}, heat: {range: [0, 0.5]}}\n",
        "buses:\n  hall: {effects: [{reverb: {decay: 0.3s}}]}\n|buses:\n  spare: {}\n  hall: {}\n",
        "  sfx: {send: {hall: -9dB}}\n  music: {duck: {by: sfx}}\n|  music: {}\n  sfx: {limit: "
        "3}\n",
        "snapshots: {menu: {music: {lowpass: 500Hz}}}\n|",
        "groups: {level: [step, song]}\n|",
        "events:\n|events:\n  first: a3.wav\n",
        "  step: {random: a*.wav, bus: sfx, pitch: [-1st, 1st]}\n|  step: {cycle: [a2.wav, "
        "a1.wav], bus: sfx}\n",
        "  hum: {file: a3.wav, loop: true, volume: {heat: {0: -9dB, 1: 0dB}}, distance: [1m, "
        "30m]}\n|"
        "  hum: {layers: [a3.wav, a2.wav], loop: true}\n|",
        "  song: {file: long.wav, stream: true, loop: true, timeline: x.yaml, bus: music}\n|"
        "  song: {file: long.wav, stream: true, loop: true, timeline: y.yaml, volume: -3dB}\n|"
        "  song: {file: long.wav, trim: [0s, 1s], loop: true}\n",
        "  birds: {scatter: a*.wav, every: [20ms, 90ms], radius: 5m}\n|  birds: {scatter: "
        "[a1.wav], every: 50ms}\n|",
        "  go: {do: [play step, set mood=fight]}\n|  go: {sequence: [a1.wav, {do: [play step]}, "
        "a2.wav]}\n",
        "  score:\n    tempo: 480\n    switch: mood\n|  score:\n    tempo: 400\n    switch: mood\n",
        "    transition: {sync: bar, fade: 80ms, via: a1.wav}\n|    transition: {sync: beat, "
        "position: resume}\n|",
        "    cases:\n      calm: {shuffle: a*.wav, loop: true}\n|    cases:\n      calm: "
        "{sequence: a*.wav, loop: true}\n",
        "      other: {file: a3.wav, bars: 1, pickup: 1beat, loop: true}\n|      fight: {file: "
        "a2.wav, loop: true}\n",
    };
    GString *text = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char *usual_end = strchr(parts[i], '|');
        if (g_rand_int_range(random, 0, 3) == 0) {
            g_string_append(text, one_of(random, usual_end + 1));
        } else {
            g_string_append_len(text, parts[i], usual_end - parts[i]);
        }
    }
    return sandbox_keep(g->box, g_string_free(text, FALSE));
}

void workshop_act(game *g, GRand *random) {
    ear_command(g->engine,
                one_of(random,
                       "play step on=a|play step|play hum on=a|play hum on=b loop|play song|"
                       "music score|play birds on=b|play go|play first loop|stop song|stop hum|"
                       "stop birds fade=200ms|stop first|pause bus=music|resume bus=music|"
                       "pause hum|resume hum|seek song 1.2s|release hum|finish song 1|"
                       "set mood=calm|set mood=fight|set mood=idle on=a|set heat=0.9 on=a|"
                       "set heat=0.2|move a 3 0 4|listener 1 0 0|remove b|snapshot menu on|"
                       "snapshot menu off fade=100ms|volume sfx 0.5|load level|load hum|"
                       "unload level|report"));
}
