/* What holds for any music under any commands. */
#include "common/order.h"
#include "music/composer.h"

#define LAST_FRAME 120000
/* A player that looks at every cue on every frame. */
typedef struct model {
    const cue *cues;
    GPtrArray *notices;
    bool is_active[CUE_COUNT];
    int position;
} model;

static void set_active(model *song, int i, bool is_active, int frame) {
    if (song->is_active[i] != is_active) {
        g_ptr_array_add(song->notices,
                        g_strdup_printf("%cK%d@%d", is_active ? '+' : '-', i, frame));
    }
    song->is_active[i] = is_active;
}

static void arrive(model *song, int position, int frame) {
    song->position = position;
    for (int i = 0; i < CUE_COUNT; i++) {
        int into = position - song->cues[i].at;
        set_active(song, i, song->is_active[i] && into > 0 && into < song->cues[i].length, frame);
        set_active(song, i, into == 0 || (into > 0 && into < song->cues[i].length), frame);
        song->is_active[i] = song->is_active[i] && song->cues[i].length > 0;
    }
}

static const char *in_order(sandbox *box, GPtrArray *notices) {
    g_ptr_array_sort(notices, by_text);
    g_ptr_array_add(notices, NULL);
    return sandbox_keep(box, g_strjoinv(" ", (char **)notices->pdata));
}

/* Seeks and pauses at random, and has the model do the same. All falls on multiples of 200. */
static const char *wander(sandbox *box, GRand *dice, model *song) {
    GString *lines = g_string_new("0s play e;");
    arrive(song, 0, 0);
    int frame = 0;
    while (frame < LAST_FRAME) {
        frame += 200;
        arrive(song, (song->position + 200) % (int)(2 * BAR), frame);
        if (one_in(dice, 60)) {
            int position = roll(dice, 0, 500) * 200;
            g_string_append_printf(lines, "%df seek e %df;", frame, position);
            arrive(song, position % (int)(2 * BAR), frame);
        } else if (one_in(dice, 100)) {
            g_string_append_printf(lines, "%df pause e; %df resume e;", frame, frame + 1000);
            frame += 1000;
        }
    }
    arrive(song, -1, frame);
    g_string_append_printf(lines, "%df stop e", frame);
    return sandbox_keep(box, g_string_free(lines, FALSE));
}

static void cues_match_a_model_under_any_seeks_and_pauses(void **state) {
    static const char *const songs[] = {"file: a.wav", "file: a.wav, bars: 2", "file: cd.wav",
                                        "file: a.wav, volume: off",
                                        "sequence: [fill.wav, fill.wav]"};
    sandbox *box = band_new(state).box;
    sound_save(box, "cd.wav", sound_tone(box, 35280, 100, 44100));
    for (uint32_t seed = 0; seed < seed_count(15); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) want = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) got = g_ptr_array_new();
        cue cues[CUE_COUNT];
        write_timeline(box, dice, cues);
        const char *lines = wander(box, dice, &(model){.cues = cues, .notices = want});
        const char *keys = text_of(box, "%s, timeline: t.yaml, loop: true", ANY_OF(dice, songs));
        g_auto(GStrv) notices = g_strsplit(cues_of(box, render_music(box, keys, lines)), " ", -1);
        for (char **notice = notices; *notice; notice++) {
            if (**notice != '?') {
                g_ptr_array_add(got, *notice);
            }
        }
        if (!g_str_equal(in_order(box, got), in_order(box, want))) {
            fail_msg("seed %u: %s\n%s\n%s", seed, keys, sandbox_read(box, "t.yaml", NULL), lines);
        }
    }
}

/* Most commands come on or near a beat. None moves the grid, but by whole beats. */
static const char *random_scene(sandbox *box, GRand *dice) {
    static const char *const commands[] = {"set s=x", "set s=y", "set s=z", "set s=x",
                                           "set s=y", "set t=p", "set t=q", "set t=q"};
    static const int misses[] = {0, 1, -1, -30, -500, -1024, -2500};
    GString *lines = g_string_new("0s play e;");
    for (int beat = 1; beat < LAST_FRAME / (int)BEAT - 1; beat++) {
        for (int left = roll(dice, -2, 3); left > 0; left--) {
            int frame = beat * (int)BEAT + ANY_OF(dice, misses);
            g_string_append_printf(lines, "%df %s;", frame, ANY_OF(dice, commands));
        }
        if (one_in(dice, 20)) {
            int frame = beat * (int)BEAT + 700;
            g_string_append_printf(lines, "%df pause e; %df resume e;", frame, frame + (int)BEAT);
        }
    }
    g_string_append_printf(lines, "%df stop e; %df report; %df end", LAST_FRAME, LAST_FRAME + 1000,
                           LAST_FRAME + 1000);
    return sandbox_keep(box, g_string_free(lines, FALSE));
}

/* The promise that the trace breaks, or NULL. */
static const char *broken_promise(rendered out, bool keeps_grid) {
    int64_t last_beat = -1;
    int open_cues[CUE_COUNT] = {0};
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        int64_t frame = number_in(line, "frame");
        int *open = &open_cues[number_in(line, "index")];
        *open += has_type(line, "cue") && number_in(line, "length") > 0;
        *open -= has_type(line, "cue_end");
        if (*open < 0) {
            return "a cue ends twice";
        }
        if (has_type(line, "beat") && last_beat >= 0 &&
            (frame == last_beat || (keeps_grid && (frame - last_beat) % (int64_t)BEAT != 0))) {
            return "a beat is doubled or off the grid";
        }
        last_beat = has_type(line, "beat") ? frame : last_beat;
        if (has_type(line, "report") &&
            number_in(line, "real_voices") + number_in(line, "virtual_voices") > 0) {
            return "a voice is left";
        }
    }
    if (memcmp(open_cues, (int[CUE_COUNT]){0}, sizeof open_cues) != 0) {
        return "a cue never ends";
    }
    return sound_steepest(out.audio) > 0.002 ? "there is a click" : NULL;
}

static bool holds_for(sandbox *box, uint32_t seed) {
    static const uint32_t blocks[] = {37, 257, 4096};
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    cue cues[CUE_COUNT];
    write_timeline(box, dice, cues);
    const char *keys = random_music(box, dice);
    const char *lines = random_scene(box, dice);
    render_options options = {.seed = seed, .io_delay_s = one_in(dice, 4) ? 0.07 : 0};
    rendered out = render_scene_with(box, music_project(box, keys, ""), lines, options);
    const char *broken = broken_promise(out, options.io_delay_s == 0);
    if (!broken && seed % 4 == 0) {
        options.block_frames = ANY_OF(dice, blocks);
        rendered again = render_scene_with(box, NULL, lines, options);
        assert_sound_equal(again.audio, out.audio);
        assert_true(json_equal(again.trace, out.trace));
    }
    if (broken) {
        g_printerr("seed %u, reads of %g s: %s\n%s\n%s\n", seed, options.io_delay_s, broken, keys,
                   lines);
    }
    return !broken;
}

static void any_changes_keep_the_grid_pair_the_cues_and_never_click(void **state) {
    save_pieces(*state);
    int failures = 0;
    for (uint32_t seed = 0; seed < seed_count(30); seed++) {
        failures += !holds_for(*state, seed);
    }
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(cues_match_a_model_under_any_seeks_and_pauses),
        SANDBOX_TEST(any_changes_keep_the_grid_pair_the_cues_and_never_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
