/* What holds for any tree under any commands. */
#include "playback/dice.h"
#include "playback/stage.h"

#define PLAYS 8
#define LAST_FRAME 16000

static void append_file(GString *yaml, GRand *dice) {
    static const char *const files[] = {
        "a.wav",
        "b.wav",
        "song.wav",
        "tiny.wav",
        "slow.wav",
        "hiss.wav, trim: [100f, 900f]",
        "c.wav, from: random",
        "long.wav, stream: true, prefetch: 10ms, loop_start: 9000f"};
    g_string_append_printf(yaml, "file: %s", ANY_OF(dice, files));
}

static void append_properties(GString *yaml, GRand *dice) {
    static const char *const properties[][2] = {{"loop: true", "loop: 3"},
                                                {"pitch: [-14st, 14st]", "pitch: 0.3st"},
                                                {"delay: [0, 9ms]", "delay: 0.3ms"},
                                                {"fade_in: 20ms", "fade_in: [0, 2ms]"},
                                                {"fade_out: 40ms", "fade_out: 2ms"},
                                                {"volume: [-20dB, 0dB]", "volume: off"},
                                                {"bus: near", "bus: far"}};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        if (one_in(dice, 6)) {
            g_string_append_printf(yaml, ", %s", ANY_OF(dice, properties[i]));
        }
    }
}

/* It may refer to the events numbered below `event`. */
static void append_node(GString *yaml, GRand *dice, int depth, int event) {
    static const char *const containers[] = {"sequence", "sequence", "layers",
                                             "random",   "shuffle",  "cycle"};
    int kind = roll(dice, 0, depth > 0 ? 11 : 4);
    g_string_append_c(yaml, '{');
    if (kind == 0) {
        g_string_append_printf(yaml, "silence: %df", roll(dice, 0, 2) * 150 + 1);
    } else if (kind == 5 && event > 0) {
        g_string_append_printf(yaml, "event: e%d", roll(dice, 0, event - 1));
    } else if (kind <= 5) {
        append_file(yaml, dice);
    } else if (kind == 6) {
        g_string_append(yaml, "switch: s, cases: {x: ");
        append_node(yaml, dice, depth - 1, event);
        g_string_append(yaml, ", y: ");
        append_node(yaml, dice, depth - 1, event);
        g_string_append_c(yaml, '}');
    } else {
        g_string_append_printf(yaml, "%s: [", ANY_OF(dice, containers));
        for (int left = roll(dice, 1, 3); left > 0; left--) {
            append_node(yaml, dice, depth - 1, event);
            g_string_append(yaml, left > 1 ? ", " : "]");
        }
    }
    append_properties(yaml, dice);
    g_string_append_c(yaml, '}');
}

static const char *random_project(sandbox *box, GRand *dice) {
    GString *yaml = g_string_new("switches: {s: {values: [x, y, z], default: x}}\n"
                                 "buses: {near: {}, far: {parent: near}}\n");
    g_string_append_printf(yaml, "settings: {voices: %d, instances: %d}\nevents:\n",
                           one_in(dice, 3) ? 2 : 64, one_in(dice, 4) ? 3 : 64);
    for (int event = 0; event < 3; event++) {
        g_string_append_printf(yaml, "  e%d: ", event);
        append_node(yaml, dice, 3, event);
        g_string_append_c(yaml, '\n');
    }
    return sandbox_keep(box, g_string_free(yaml, FALSE));
}

static void append_command(GString *lines, GRand *dice, int frame) {
    static const char *const plain[] = {"set s=x", "set s=y",  "set s=z on=o",
                                        "unset s", "remove o", "report"};
    static const char *const targets[] = {"e0", "e1", "e2", "on=o", "bus=near", "bus=far"};
    static const char *const verbs[][2] = {
        {"stop", ""},     {"stop", "fade=30ms"}, {"pause", ""},           {"resume", ""},
        {"resume", ""},   {"release", ""},       {"release", "sync=now"}, {"seek", "0s"},
        {"seek", "21ms"}, {"seek", "0.4s"}};
    if (one_in(dice, 4)) {
        g_string_append_printf(lines, "%df %s;", frame, ANY_OF(dice, plain));
    } else {
        const char *const *verb = ANY_OF(dice, verbs);
        g_string_append_printf(lines, "%df %s %s %s;", frame, verb[0], ANY_OF(dice, targets),
                               verb[1]);
    }
}

/* In the end it stops whatever is left. */
static const char *random_scene(sandbox *box, GRand *dice) {
    static const char *const options[] = {"",          "on=o",           "on=o loop", "fade=15ms",
                                          "from=-3ms", "from=30ms on=o", "pitch=30st"};
    GString *lines = g_string_new("0f set s=x on=o;");
    for (int i = 0; i < PLAYS; i++) {
        int frame = roll(dice, 0, LAST_FRAME / 2);
        g_string_append_printf(lines, "%df play e%d %s;", frame, roll(dice, 0, 2),
                               ANY_OF(dice, options));
        for (int left = roll(dice, 0, 4); left > 0; left--) {
            frame += roll(dice, 0, one_in(dice, 2) ? 3 : 1500);
            append_command(lines, dice, frame);
        }
    }
    g_string_append_printf(lines, "%df stop bus=master fade=0s; %df report; %df end", LAST_FRAME,
                           LAST_FRAME + 1000, LAST_FRAME + 1000);
    return sandbox_keep(box, g_string_free(lines, FALSE));
}

static json_int_t number_in(const json_t *line, const char *field) {
    return json_integer_value(json_object_get(line, field));
}

/* The promise that the render breaks, or NULL. */
static const char *broken_promise(sandbox *box, rendered out) {
    bool is_over[PLAYS + 1] = {false};
    int answers = 0;
    json_int_t frame = 0;
    json_int_t last_end_frame = 0;
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        const char *type = json_string_value(json_object_get(line, "type"));
        json_int_t handle = number_in(line, "handle");
        if (number_in(line, "frame") < frame) {
            return "the trace is out of order";
        }
        frame = number_in(line, "frame");
        if (is_over[handle]) {
            return "a play has a notice after its last";
        }
        if (g_str_equal(type, "end") || g_str_equal(type, "refused")) {
            is_over[handle] = true;
            answers++;
            last_end_frame = g_str_equal(type, "end") ? frame : last_end_frame;
        }
    }
    if (answers != PLAYS) {
        return "a play has no end";
    }
    if (sound_peak(sound_part(out.audio, (size_t)last_end_frame, out.audio.frames)) > 0) {
        return "there is sound after the last end";
    }
    bool has_no_voices = g_str_has_suffix(trace_of(box, out, "report", "real_voices"), "0") &&
                         g_str_has_suffix(trace_of(box, out, "report", "virtual_voices"), "0");
    return has_no_voices ? NULL : "a voice is left";
}

static bool are_same(rendered first, rendered second) {
    return json_equal(first.trace, second.trace) && first.audio.frames == second.audio.frames &&
           memcmp(first.audio.samples, second.audio.samples,
                  first.audio.frames * 2 * sizeof(float)) == 0;
}

static bool holds_for(sandbox *box, uint32_t seed) {
    static const uint32_t blocks[] = {1, 37, 128, 129, 4096};
    static const ear_simd sets[] = {EAR_SIMD_NONE, EAR_SIMD_SSE2};
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    const char *yaml = random_project(box, dice);
    const char *lines = random_scene(box, dice);
    render_options options = {.seed = seed, .io_delay_s = one_in(dice, 4) ? 0.02 : 0};
    rendered usual = render_scene_with(box, yaml, lines, options);
    options.block_frames = ANY_OF(dice, blocks);
    options.simd = ANY_OF(dice, sets);
    const char *broken = are_same(usual, render_scene_with(box, NULL, lines, options))
                             ? broken_promise(box, usual)
                             : "the block size or the instruction set matters";
    if (broken) {
        g_printerr("seed %u, reads of %g s: %s\n%s%s\n", seed, options.io_delay_s, broken, yaml,
                   lines);
    }
    return !broken;
}

static void every_play_ends_once_and_every_render_is_the_same(void **state) {
    sandbox *box = stage_new(state).box;
    sound_save(box, "tiny.wav", sound_noise(box, 9, 6));
    sound_save(box, "slow.wav", sound_tone(box, 500, 300, 22050));
    sound_save(box, "long.wav", sound_noise(box, 20000, 7));
    int failures = 0;
    for (uint32_t seed = 0; seed < seed_count(30); seed++) {
        failures += !holds_for(box, seed);
    }
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_play_ends_once_and_every_render_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
