#include "examples/autoplay.h"

#include "common/order.h"
#include "examples/example.h"

#define TAP_S 0.06

typedef struct stroke {
    double at_s;
    int key;
    bool is_down;
} stroke;

autoplay *autoplay_open(sandbox *box) {
    ear_config config = ear_default_config();
    config.bank_path = BANK_PATH;
    config.output = EAR_OUTPUT_OFFLINE;
    ear_engine *audio = NULL;
    assert_int_equal(ear_create(&config, &audio), EAR_OK);
    autoplay *run = sandbox_keep(box, g_new0(autoplay, 1));
    run->strokes = g_array_new(FALSE, FALSE, sizeof(stroke));
    run->frames_per_update = EAR_CLOCK_HZ / 60;
    game_start(&run->state, audio, sandbox_path(box, "options.sav"));
    return run;
}

void autoplay_close(autoplay *run) {
    ear_destroy(run->state.audio);
    g_array_unref(run->strokes);
}

void autoplay_press(autoplay *run, int key) {
    game_key(&run->state, key, true, ear_now(run->state.audio));
}

static int by_time(const void *a, const void *b) {
    double gap_s = ((const stroke *)a)->at_s - ((const stroke *)b)->at_s;
    return ORDER_OF(gap_s, 0);
}

void autoplay_plan(autoplay *run, int key, double at_s, double length_s) {
    g_array_append_vals(
        run->strokes, (stroke[]){{at_s, key, true}, {at_s + MAX(length_s, TAP_S), key, false}}, 2);
    g_array_sort(run->strokes, by_time);
}

/* The notes come from the chart's text, so that the player does not lean on what is tested. */
void autoplay_song(sandbox *box, autoplay *run, player_style style) {
    char *chart = NULL;
    assert_true(g_file_get_contents(EXAMPLES "rhythm/chart.yaml", &chart, NULL, NULL));
    g_autoptr(GRegex) line =
        g_regex_new("at: ([\\d.]+)beats,(?: length: ([\\d.]+)beats,)? key: (.)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    double start_s = ear_now(run->state.audio) + RUN_UP_S + style.late_s;
    for (g_regex_match(line, sandbox_keep(box, chart), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) fields = g_match_info_fetch_all(match);
        autoplay_plan(run, fields[3][0], start_s + g_ascii_strtod(fields[1], NULL) / 2,
                      style.held * g_ascii_strtod(fields[2], NULL) / 2);
    }
    autoplay_press(run, ' ');
}

void autoplay_run(autoplay *run, double length_s) {
    ear_engine *audio = run->state.audio;
    g_autofree float *stereo = g_new(float, 2 * run->frames_per_update);
    for (double end_s = ear_now(audio) + length_s; ear_now(audio) < end_s;) {
        while (run->strokes->len > 0) {
            stroke next = g_array_index(run->strokes, stroke, 0);
            if (next.at_s > ear_now(audio)) {
                break;
            }
            game_key(&run->state, next.key, next.is_down, next.at_s);
            g_array_remove_index(run->strokes, 0);
        }
        game_update(&run->state);
        assert_int_equal(ear_pull(audio, stereo, run->frames_per_update), EAR_OK);
    }
}

void autoplay_pause(autoplay *run, double length_s) {
    GArray *plan = run->strokes;
    run->strokes = g_array_new(FALSE, FALSE, sizeof(stroke));
    double paused_s = ear_now(run->state.audio);
    autoplay_press(run, KEY_ESCAPE);
    autoplay_run(run, length_s);
    autoplay_press(run, KEY_ESCAPE);
    for (size_t i = 0; i < plan->len; i++) {
        g_array_index(plan, stroke, i).at_s += ear_now(run->state.audio) - paused_s;
    }
    g_array_unref(run->strokes);
    run->strokes = plan;
}
