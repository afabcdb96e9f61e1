#include "support/render.h"
#include "waveform/canvas.h"
#include "waveform/lanes.h"
#include "waveform/peaks.h"

#define SECOND 48000

/* In a picture 460 pixels wide, four seconds take 100 pixels each. */
#define DRAW "waveform song.wav -o out.png --size 460x300 "
#define LEFT_PX 44

/* Loud only in its third second, and there the channels are opposite. */
static void write_song(sandbox *box) {
    sound song = sound_silence(box, 4 * SECOND, 2, SECOND);
    for (size_t i = 2 * SECOND; i < 3 * SECOND; i++) {
        song.samples[2 * i] = i % 4 == 0 ? 0.75F : 0.25F;
        song.samples[2 * i + 1] = -0.25F;
    }
    sound_save(box, "song.wav", song);
}

static void columns_hold_peaks_and_means_of_both_channels(void **state) {
    write_song(*state);
    g_autofree peak_column *columns = peaks_read(sandbox_path(*state, "song.wav"), 1, 5, 4, NULL);
    const peak_column want[4] = {[1] = {0.75F, -0.25F, 0.375F, -0.25F}};
    assert_memory_equal(columns, want, sizeof want);
}

static void columns_narrower_than_a_frame_follow_the_samples(void **state) {
    sound ramp = sound_silence(*state, 4, 1, 8000);
    ramp.samples[2] = 0.5F;
    sound_save(*state, "ramp.wav", ramp);
    g_autofree peak_column *columns =
        peaks_read(sandbox_path(*state, "ramp.wav"), 1 / 8000.0, 2 / 8000.0, 10, NULL);
    for (size_t i = 1; i < 9; i++) {
        assert_float_equal(columns[i].highest, 0.05F * ((float)i + 0.5F), 1e-4F);
    }
}

/* How many pixels of each column have exactly that colour. */
static const int *count_colour(sandbox *box, uint32_t colour) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(sandbox_path(box, "out.png"));
    assert_int_equal(cairo_image_surface_get_width(image), 460);
    assert_int_equal(cairo_image_surface_get_height(image), 300);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    int *counts = sandbox_keep(box, g_new0(int, 460));
    for (int i = 0; i < 460 * 300; i++) {
        counts[i % 460] += (pixels[i] & 0xFFFFFFU) == colour;
    }
    cairo_surface_destroy(image);
    return counts + LEFT_PX;
}

static void the_sound_is_drawn_where_it_is(void **state) {
    write_song(*state);
    assert_int_equal(run_earshot(*state, DRAW).status, 0);
    const int *body = count_colour(*state, COLOUR_BODY);
    for (int x = 0; x < 400; x++) {
        assert_int_equal(body[x] > 0, x >= 200 && x < 300);
    }
    assert_in_range(body[250], 70, 74);
    assert_in_range(count_colour(*state, COLOUR_PEAK)[250], 40, 44);

    assert_int_equal(run_earshot(*state, DRAW "--tempo 60 --from 2beats --to 1bar").status, 0);
    body = count_colour(*state, COLOUR_BODY);
    assert_true(body[10] > 0 && body[190] > 0 && body[210] == 0);
}

static void the_timeline_beside_the_audio_gives_grid_and_cues(void **state) {
    write_song(*state);
    sandbox_write(
        *state, "song.yaml",
        "tempo: [{at: 0.2s, bpm: 120}]\ncues: [{at: 1.5s, key: 0, data: \"\\uFFFF\"}, {at: 9s}]");
    program_run run = run_earshot(*state, DRAW);
    assert_int_equal(run.status, 0);
    assert_contains(run.errors, "the audio ends before 1 cue,");
    const int *green = count_colour(*state, 0x5FD68BU);
    assert_true(green[149] == 0 && green[150] > 0 && green[155] == 0);
    const int *panel = count_colour(*state, COLOUR_PANEL);
    for (int x = 0; x < 140; x++) {
        assert_int_equal(panel[x] == 0, x % 50 == 20);
    }
}

static void keys_that_find_no_room_share_a_lane(G_GNUC_UNUSED void **state) {
    static const char *const keys[] = {"9", "10", "one", "9", "two", "10", "three", "late"};
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(model_cue));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        model_cue cue = {.at.seconds = (double)i, .key = keys[i], .data = ""};
        g_array_append_val(cues, cue);
    }
    g_autoptr(GPtrArray) lanes = lanes_new(cues, 0, 6.5, 60);
    assert_int_equal(lanes->len, 3);
    assert_string_equal(lane_name(lanes->pdata[0]), "10");
    assert_string_equal(lane_name(lanes->pdata[1]), "9");
    assert_int_equal(((const cue_lane *)lanes->pdata[2])->cues->len, 3);
}

static void mistakes_are_explained_and_write_nothing(void **state) {
    static const struct {
        const char *command;
        int status;
        const char *message;
    } cases[] = {
        {DRAW "--from 5s", 2, "the end of the audio (4s)"},
        {DRAW "--from 2s --to 1s", 2, "must come before --to"},
        {DRAW "--to 2bars", 2, "needs a timeline with a tempo"},
        {DRAW "--from -1s", 2, "--from"},
        {"waveform song.wav -o out.png --size 99999x300", 2, "from 200 to 16384"},
        {"waveform song.wav -o song.wav", 2, "would overwrite the audio"},
        {DRAW "--timeline beats.yaml", 1, "beats.yaml:1:8: error: beats and bars need a tempo"},
        {"waveform notes.txt -o out.png", 1, "it is not a WAV"},
    };
    write_song(*state);
    sandbox_write(*state, "beats.yaml", "cues: [{at: 2beats}]");
    sandbox_write(*state, "notes.txt", "no audio");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        program_run run = run_earshot(*state, cases[i].command);
        assert_contains(run.errors, cases[i].message);
        assert_int_equal(run.status, cases[i].status);
        assert_false(g_file_test(sandbox_path(*state, "out.png"), G_FILE_TEST_EXISTS));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(columns_hold_peaks_and_means_of_both_channels),
        SANDBOX_TEST(columns_narrower_than_a_frame_follow_the_samples),
        SANDBOX_TEST(the_sound_is_drawn_where_it_is),
        SANDBOX_TEST(the_timeline_beside_the_audio_gives_grid_and_cues),
        SANDBOX_TEST(keys_that_find_no_room_share_a_lane),
        SANDBOX_TEST(mistakes_are_explained_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
