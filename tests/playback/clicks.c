/* Smooth material stays smooth, whatever is done to it and on whatever frame. */
#include "playback/dice.h"
#include "playback/stage.h"

#include <math.h>

#define PERIOD_FRAMES 240
#define EDGE_FRAMES 960
#define LAST_FRAME 14000

/* A steady level shows any jump in gain, and a tone any jump in position. */
typedef struct material {
    sandbox *box;
    bool is_tone;
} material;

/* It begins and ends at its crest, unless it rises from silence or falls to it. */
static sound piece(material stuff, size_t frames, bool rises, bool falls) {
    sound audio = gap(stuff.box, frames);
    for (size_t i = 0; i < frames; i++) {
        double level = FLAT_LEVEL * (stuff.is_tone ? cos(2 * G_PI * (double)i / PERIOD_FRAMES) : 1);
        level *= rises ? fmin((double)i / EDGE_FRAMES, 1) : 1;
        level *= falls ? fmin((double)(frames - i) / EDGE_FRAMES, 1) : 1;
        audio.samples[2 * i] = audio.samples[2 * i + 1] = (float)level;
    }
    return audio;
}

static material save_material(sandbox *box, bool is_tone) {
    material stuff = {box, is_tone};
    sound_save(box, "rise.wav", piece(stuff, EDGE_FRAMES, true, false));
    sound_save(box, "fall.wav", piece(stuff, EDGE_FRAMES, false, true));
    sound_save(box, "short.wav", piece(stuff, 240, false, false));
    sound_save(box, "long.wav", piece(stuff, 1200, false, false));
    sound_save(box, "wide.wav", piece(stuff, 4800, false, false));
    sound_save(box, "tiny.wav", piece(stuff, is_tone ? 240 : 20, false, false));
    sound_save_looped(box, "arch.wav", piece(stuff, 3600, true, true), 1200, 2400);
    return stuff;
}

/* Every seam falls on a multiple of the period, and most commands within a few frames of one. */
static int near_a_seam(GRand *dice, int most_periods) {
    int frame = roll(dice, 0, most_periods) * PERIOD_FRAMES;
    frame += one_in(dice, 4) ? roll(dice, 0, PERIOD_FRAMES) : roll(dice, -2, 2);
    return MAX(frame, 0);
}

static const char *random_scene(sandbox *box, GRand *dice, const char *release) {
    static const char *const pitches[] = {"0", "0", "0", "-12st", "0.4st"};
    GString *lines = g_string_new(NULL);
    g_string_append_printf(lines, "0f play e pitch=%s;", ANY_OF(dice, pitches));
    int frame = near_a_seam(dice, 10);
    for (int left = roll(dice, 1, 5); left > 0; left--) {
        int kind = roll(dice, 0, 9);
        g_string_append_printf(lines, "%df ", frame);
        if (kind < 3) {
            frame += one_in(dice, 2) ? roll(dice, 0, 3) : near_a_seam(dice, 3);
            g_string_append_printf(lines, "pause e; %df resume e;", frame);
        } else if (kind < 6) {
            g_string_append_printf(lines, "seek e %df;", near_a_seam(dice, 16));
        } else if (kind < 8) {
            g_string_append_printf(lines, "%s;", kind == 6 ? release : "release e");
        } else {
            g_string_append(lines, kind == 8 ? "stop e;" : "stop e fade=40ms;");
        }
        frame += one_in(dice, 2) ? roll(dice, 0, 3) : near_a_seam(dice, 3);
    }
    g_string_append_printf(lines, "%df end", LAST_FRAME);
    return sandbox_keep(box, g_string_free(lines, FALSE));
}

static const char *random_body(sandbox *box, GRand *dice, int depth) {
    static const char *const leaves[] = {"short.wav", "long.wav", "{file: short.wav, loop: 3}",
                                         "{file: wide.wav, trim: [480f, 1200f]}"};
    static const char *const containers[] = {"sequence", "random", "cycle"};
    if (depth == 0 || one_in(dice, 3)) {
        return ANY_OF(dice, leaves);
    }
    const char *first = random_body(box, dice, depth - 1);
    if (one_in(dice, 4)) {
        return text_of(box, "{layers: [%s, {silence: 100f}]}", first);
    }
    const char *second = random_body(box, dice, depth - 1);
    const char *container = ANY_OF(dice, containers);
    return text_of(box, "{%s: [%s, %s], loop: %d}", container, first, second, roll(dice, 1, 2));
}

static bool is_smooth(material stuff, const char *node, const char *lines) {
    /* A 5 ms ramp, plus the slope of a rise or a fall, or of a 10 ms ramp over a cut end. Ramps
     * that cross can sum to more than one voice's level, and so steepen a tone. */
    double ramps = strstr(node, "fall.wav") || !strstr(node, "trim") ? 1.3 : 1.55;
    double allowed = FLAT_LEVEL * (ramps / 240 + (stuff.is_tone ? 3 * G_PI / PERIOD_FRAMES : 0));
    sound audio = render_node(stuff.box, node, lines).audio;
    for (size_t frame = 1; frame < audio.frames; frame++) {
        double step = sound_steepest(sound_part(audio, frame - 1, frame + 1));
        if (step > allowed) {
            g_printerr("a step of %.4f at frame %zu: %s | %s\n", step, frame, node, lines);
            return false;
        }
    }
    return true;
}

/* In `shape`, BODY stands for a random tree of items that join. */
static void assert_never_clicks(sandbox *box, const char *shape, const char *release) {
    g_auto(GStrv) parts = g_strsplit(shape, "BODY", -1);
    int failures = 0;
    for (int is_tone = 0; is_tone < 2; is_tone++) {
        material stuff = save_material(box, is_tone);
        for (uint32_t seed = 0; seed < seed_count(12); seed++) {
            g_autoptr(GRand) dice = g_rand_new_with_seed(2 * seed + (uint32_t)is_tone);
            g_autofree char *node = g_strjoinv(random_body(box, dice, 2), parts);
            failures += !is_smooth(stuff, node, random_scene(box, dice, release));
        }
    }
    assert_int_equal(failures, 0);
}

static void in_a_file_with_loop_points(void **state) {
    assert_never_clicks(*state, "{file: arch.wav, loop: true}", "release e sync=now");
}

/* After sync=now the next item would start from its top, which is never ramped. */
static void in_a_tree_of_items(void **state) {
    assert_never_clicks(*state, "{sequence: [rise.wav, {sequence: [BODY], loop: true}, fall.wav]}",
                        "release e");
}

static void in_a_loop_between_two_files(void **state) {
    assert_never_clicks(*state, "{sequence: [rise.wav, {file: long.wav, loop: true}, fall.wav]}",
                        "release e");
}

static void in_a_loop_of_tiny_items(void **state) {
    assert_never_clicks(*state,
                        "{sequence: [rise.wav, {sequence: [tiny.wav], loop: true}, fall.wav]}",
                        "release e");
}

static void at_the_cut_edges_of_a_trim(void **state) {
    assert_never_clicks(*state, "{file: wide.wav, trim: [480f, 2400f]}", "release e sync=now");
}

static void at_the_cut_edges_of_a_trim_that_loops(void **state) {
    assert_never_clicks(*state, "{file: wide.wav, trim: [480f, 1440f], loop: true}",
                        "release e sync=now");
    assert_never_clicks(*state, "{sequence: [{file: wide.wav, trim: [480f, 1440f]}], loop: true}",
                        "release e sync=now");
}

static void on_each_frame_around_a_resampled_seam(void **state) {
    material stuff = save_material(*state, false);
    static const char *const commands[] = {"pause e", "stop e", "seek e 3000f"};
    /* At this pitch the first seam falls on frame 938. */
    for (int frame = 936; frame <= 940; frame++) {
        for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
            assert_true(
                is_smooth(stuff, "{sequence: [rise.wav, wide.wav, fall.wav], pitch: 0.4st}",
                          text_of(stuff.box, "0f play e; %df %s; 2000f end", frame, commands[i])));
        }
    }
}

static void when_a_trim_is_released_just_before_its_seam(void **state) {
    material stuff = save_material(*state, false);
    assert_true(is_smooth(stuff, "{file: wide.wav, trim: [480f, 1440f], loop: true}",
                          "0f play e; 1910f release e; 4000f end"));
    assert_true(is_smooth(stuff, "{sequence: [{file: wide.wav, trim: [480f, 1440f]}], loop: true}",
                          "0f play e; 1910f release e; 4000f end"));
}

static void when_a_command_comes_while_two_fades_overlap(void **state) {
    assert_true(is_smooth(save_material(*state, false), "{file: wide.wav, trim: [480f, 2400f]}",
                          "0f play e; 1680f stop e; 1736f release e"));
}

static void when_items_of_a_few_frames_are_paused_or_sought(void **state) {
    static const char *const commands[] = {"pause e", "seek e 3000f", "volume master 0"};
    material stuff = save_material(*state, false);
    sound_save(stuff.box, "grain.wav", piece(stuff, 8, false, false));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_true(is_smooth(stuff, "{sequence: [rise.wav, {sequence: [grain.wav], loop: true}]}",
                              text_of(stuff.box, "0f play e; 1203f %s; 2000f end", commands[i])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(in_a_file_with_loop_points),
        SANDBOX_TEST(in_a_tree_of_items),
        SANDBOX_TEST(in_a_loop_between_two_files),
        SANDBOX_TEST(in_a_loop_of_tiny_items),
        SANDBOX_TEST(at_the_cut_edges_of_a_trim),
        SANDBOX_TEST(at_the_cut_edges_of_a_trim_that_loops),
        SANDBOX_TEST(on_each_frame_around_a_resampled_seam),
        SANDBOX_TEST(when_a_trim_is_released_just_before_its_seam),
        SANDBOX_TEST(when_a_command_comes_while_two_fades_overlap),
        SANDBOX_TEST(when_items_of_a_few_frames_are_paused_or_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
