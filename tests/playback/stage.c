#include "playback/stage.h"

stage stage_new(void **state) {
    sandbox *box = *state;
    return (stage){
        .box = box,
        .a = sound_save(box, "a.wav", sound_noise(box, 1000, 1)),
        .b = sound_save(box, "b.wav", sound_noise(box, 700, 2)),
        .c = sound_save(box, "c.wav", sound_noise(box, 1300, 3)),
        .hiss = sound_save(box, "hiss.wav", sound_noise(box, 9600, 4)),
        .song = sound_save_looped(box, "song.wav", sound_noise(box, 3000, 5), 600, 1600),
        .flat = sound_save(box, "flat.wav", sound_steady(box, 24000, FLAT_LEVEL)),
    };
}

rendered render_node(sandbox *box, const char *node, const char *lines) {
    return render_scene(box, text_of(box, "switches: {s: [x, y, z]}\nevents:\n  e: %s\n", node),
                        lines);
}

sound gap(sandbox *box, size_t frames) {
    return sound_silence(box, frames, 2, 48000);
}

sound join_sounds(sandbox *box, const sound *parts, size_t count) {
    size_t frames = 0;
    for (size_t i = 0; i < count; i++) {
        frames += parts[i].frames;
    }
    sound whole = sound_silence(box, frames, 2, parts[0].rate_hz);
    for (size_t i = 0, at = 0; i < count; at += parts[i++].frames) {
        sound_add(whole, at, parts[i]);
    }
    return whole;
}

sound faded(sandbox *box, sound audio, double from, double to) {
    sound copy = JOIN(box, audio);
    for (size_t frame = 0; frame < audio.frames; frame++) {
        float gain = (float)(from + (to - from) * (double)frame / (double)audio.frames);
        copy.samples[2 * frame] *= gain;
        copy.samples[2 * frame + 1] *= gain;
    }
    return copy;
}

sound mixed(sandbox *box, sound first, sound second) {
    sound sum = JOIN(box, first);
    sound_add(sum, 0, second);
    return sum;
}

const char *initials_of(sandbox *box, rendered out) {
    g_auto(GStrv) files = g_strsplit(trace_of(box, out, "start", "file"), " ", -1);
    char *initials = sandbox_keep(box, g_malloc0(g_strv_length(files) + 1));
    for (size_t i = 0; files[i]; i++) {
        initials[i] = files[i][0];
    }
    return initials;
}
