/* What the Timeline view draws and plays, on an engine that is pulled by hand. */
#include "editor/timeline/conductor.h"
#include "editor/timeline/draft_bank.h"
#include "editor/timeline/pyramid.h"
#include "support/sound.h"

#include <math.h>

#define SECOND ((size_t)EAR_CLOCK_HZ)
#define TICK_FRAMES 480

typedef struct rehearsal {
    project_model *model;
    audio_bank *project;
    arena *storage;
    arrangement arranged;
    audio_bank *draft;
    conductor lead;
} rehearsal;

static rehearsal *rehearse(sandbox *box, const char *event, const double *cues_s, size_t count) {
    sandbox_write(box, "earshot.yaml",
                  sandbox_keep(box, g_strconcat("events:\n  a: ", event, NULL)));
    g_autoptr(diagnostics) list = diagnostics_new();
    rehearsal *run = sandbox_keep(box, g_new0(rehearsal, 1));
    run->model = project_read(box->folder, list);
    run->project = audio_open(box->folder, list, NULL, NULL);
    assert_string_equal(sandbox_keep(box, diagnostics_text(list)), "");
    run->storage = arena_new();
    GArray *songs = arena_array(run->storage, sizeof(song));
    songs_add(songs, run->model->events->pdata[0]);
    run->arranged = arrange_song((song *)(void *)songs->data, &run->project->tables, run->storage);
    GArray *cues = arena_array(run->storage, sizeof(chart_cue));
    for (size_t i = 0; i < count; i++) {
        g_array_append_vals(cues, &(chart_cue){-1, cues_s[i], 0, "Q", ""}, 1);
    }
    run->lead.clicks_s =
        g_array_append_vals(arena_array(run->storage, sizeof(double)), cues_s, (guint)count);
    run->draft = draft_bank_new(run->model, &run->arranged, cues, list);
    assert_string_equal(sandbox_keep(box, diagnostics_text(list)), "");
    ear_config config = ear_default_config();
    config.output = EAR_OUTPUT_OFFLINE;
    config.sources = &CLICK_SOURCE;
    config.source_count = 1;
    run->lead.engine = audio_start_engine(run->draft, config, list);
    return run;
}

static void finish(rehearsal *run) {
    ear_destroy(run->lead.engine);
    audio_free(run->draft);
    audio_free(run->project);
    arena_free(run->storage);
    project_model_free(run->model);
}

static sound listen_for(sandbox *box, rehearsal *run, size_t frames) {
    sound heard = sound_silence(box, frames, 2, EAR_CLOCK_HZ);
    for (size_t done = 0; done < frames; done += TICK_FRAMES) {
        conductor_tick(&run->lead);
        ear_update(run->lead.engine);
        ear_pull(run->lead.engine, heard.samples + 2 * done, TICK_FRAMES);
    }
    return heard;
}

/* Each cue's notice has a click that begins on its frame. Returns how many there were. */
static size_t count_clicked_cues(rehearsal *run, sound heard, int64_t gap_frames,
                                 size_t each_pass) {
    int64_t frames[64] = {0};
    size_t count = 0;
    for (ear_notice notice; count < G_N_ELEMENTS(frames) && ear_poll(run->lead.engine, &notice);) {
        size_t at = (size_t)notice.frame + ear_pull_delay_frames(run->lead.engine);
        if (notice.type == EAR_NOTICE_CUE && at < heard.frames) {
            assert_true(heard.samples[2 * at] > 0.3F && heard.samples[2 * at - 2] == 0);
            if (count >= each_pass) {
                assert_int_equal(notice.frame - frames[count - each_pass], gap_frames);
            }
            frames[count++] = notice.frame;
        }
    }
    return count;
}

static void a_loop_to_the_very_end_clicks_on_each_cues_frame(void **state) {
    sound_save(*state, "a.wav", sound_silence(*state, SECOND, 2, EAR_CLOCK_HZ));
    const double cues_s[] = {0.25, 0.5, 0.7125};
    for (int slowness = 1; slowness <= 2; slowness++) {
        rehearsal *run = rehearse(*state, "a.wav", cues_s, G_N_ELEMENTS(cues_s));
        conductor_set(&run->lead, (transport_settings){1.0 / slowness, true, 0.5, 1});
        conductor_start(&run->lead, DRAFT_SONG, 0.5);
        sound heard = listen_for(*state, run, 2 * SECOND * (size_t)slowness);
        assert_int_equal(count_clicked_cues(run, heard, slowness * EAR_CLOCK_HZ / 2, 2), 8);
        finish(run);
    }
}

static void a_stop_takes_back_the_clicks_on_their_way(void **state) {
    sound_save(*state, "a.wav", sound_silence(*state, SECOND, 2, EAR_CLOCK_HZ));
    rehearsal *run = rehearse(*state, "a.wav", (double[]){0.1}, 1);
    conductor_set(&run->lead, (transport_settings){.speed = 1, .end_s = 1});
    conductor_start(&run->lead, DRAFT_SONG, 0);
    listen_for(*state, run, SECOND / 20);
    conductor_stop(&run->lead);
    assert_true(sound_peak(listen_for(*state, run, SECOND / 2)) == 0);
    finish(run);
}

static void what_is_drawn_is_what_is_heard_at_any_speed(void **state) {
    sound_save(*state, "a.wav", sound_steady(*state, SECOND, 0.25F));
    sound_save(*state, "b.wav", sound_steady(*state, SECOND, -0.5F));
    const char *event = "{tempo: 120, layers: [{sequence: [{file: a.wav, length: 3beats}, b.wav]},"
                        " {file: a.wav, delay: 0.5s, trim: [0.25s, 0.5s], volume: -6.0206dB}]}";
    const float levels[] = {0.25F, 0.25F, 0.375F, 0.25F, 0, 0, -0.5F, -0.5F, -0.5F, -0.5F, 0};
    rehearsal *run = rehearse(*state, event, NULL, 0);
    g_autoptr(peak_pyramid) pyramid =
        pyramid_new(((sandbox *)*state)->folder, &run->arranged, NULL);
    peak_column columns[PYRAMID_TILE_COLUMNS];
    pyramid_tile(pyramid, 9, 0, columns);
    conductor_set(&run->lead, (transport_settings){.speed = 0.5, .end_s = 3});
    conductor_start(&run->lead, DRAFT_SONG, 0);
    sound heard = listen_for(*state, run, 6 * SECOND);
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        size_t frame = i * SECOND / 4 + SECOND / 8;
        assert_float_equal(columns[frame >> 9].highest, levels[i], 0.002F);
        assert_float_equal(heard.samples[4 * frame], levels[i], 0.002F);
    }
    finish(run);
}

static void every_level_agrees_with_the_samples(void **state) {
    sound noise = sound_save(*state, "a.wav", sound_noise(*state, 70001, 3));
    rehearsal *run = rehearse(*state, "a.wav", NULL, 0);
    g_autoptr(peak_pyramid) pyramid =
        pyramid_new(((sandbox *)*state)->folder, &run->arranged, NULL);
    for (uint32_t level = 0; level <= PYRAMID_MAX_LEVEL; level++) {
        size_t last = (noise.frames - 1) >> level;
        float highest = -1;
        float sum = 0;
        float count = 0;
        for (size_t i = 2 * (last << level); i < 2 * noise.frames; i++) {
            highest = fmaxf(highest, noise.samples[i]);
            sum += fminf(noise.samples[i], 0);
            count += noise.samples[i] < 0 ? 1 : 0;
        }
        peak_column columns[PYRAMID_TILE_COLUMNS];
        pyramid_tile(pyramid, level, (uint32_t)(last / PYRAMID_TILE_COLUMNS), columns);
        assert_float_equal(columns[last % PYRAMID_TILE_COLUMNS].highest, highest, 0.001F);
        assert_float_equal(columns[last % PYRAMID_TILE_COLUMNS].mean_below, (sum / fmaxf(count, 1)),
                           0.001F);
    }
    finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_loop_to_the_very_end_clicks_on_each_cues_frame),
        SANDBOX_TEST(a_stop_takes_back_the_clicks_on_their_way),
        SANDBOX_TEST(what_is_drawn_is_what_is_heard_at_any_speed),
        SANDBOX_TEST(every_level_agrees_with_the_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
