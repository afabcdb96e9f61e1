#include "engine/busy.h"

#include <math.h>

static const uint32_t rates_hz[] = {8000, 22050, 44100, 47999, 48000, 96000, 384000};

/* From the first and last of the left channel's rising zero crossings. */
static double frequency_hz(sound tone) {
    double first = 0;
    double last = 0;
    int crossings = 0;
    for (size_t i = 1; i < tone.frames; i++) {
        double before = tone.samples[2 * (i - 1)];
        double after = tone.samples[2 * i];
        if (before < 0 && after >= 0) {
            last = (double)i - after / (after - before);
            first = crossings++ == 0 ? last : first;
        }
    }
    return (crossings - 1) * (double)tone.rate_hz / (last - first);
}

static size_t loudest_frame(sound audio) {
    size_t loudest = 0;
    for (size_t i = 0; i < audio.frames; i++) {
        loudest = audio.samples[2 * i] > audio.samples[2 * loudest] ? i : loudest;
    }
    return loudest;
}

static void a_tone_keeps_its_pitch_and_level_at_any_rate(void **state) {
    game *g = *state;
    sound_save(g->box, "tone.wav", sound_tone(g->box, 48000, 997, 48000));
    game_build(g, "events: {tone: tone.wav}");
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        g->config.pull_rate_hz = rates_hz[i];
        game_start(g);
        game_play(g, "tone");
        sound steady = sound_part(game_run(g, rates_hz[i] / 2), rates_hz[i] / 10, rates_hz[i] / 2);
        assert_true(fabs(frequency_hz(steady) - 997) < 0.02);
        assert_true(fabs(sound_rms(steady) - 0.5 / G_SQRT2) < 0.002);
    }
}

static void the_stated_delay_finds_a_frame_of_the_clock_at_any_rate(void **state) {
    game *g = *state;
    sound_save(g->box, "pulse.wav", sound_steady(g->box, 1, 0.5F));
    game_build(g, "events: {pulse: {file: pulse.wav, delay: 100ms}}");
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        g->config.pull_rate_hz = rates_hz[i];
        game_start(g);
        game_play(g, "pulse");
        size_t due = ear_pull_delay_frames(g->engine) + rates_hz[i] / 10;
        assert_in_range(loudest_frame(game_run(g, rates_hz[i] / 5)), due, due + 1);
    }
}

static void send_at(game *g, int64_t frame, ear_command_type type, const char *event) {
    ear_command_data command = ear_default_command(type);
    command.frame = frame;
    command.name = ear_id_of(event);
    assert_int_equal(ear_send(g->engine, &command, NULL), EAR_OK);
}

/* A size of 0 stands for a different one each time. */
static sound pull_in_blocks(game *g, size_t block_frames) {
    game_start(g);
    send_at(g, 0, EAR_COMMAND_PLAY, "song");
    send_at(g, 777, EAR_COMMAND_PLAY, "tune");
    send_at(g, 1001, EAR_COMMAND_PLAY, "step");
    send_at(g, 5003, EAR_COMMAND_SEEK, "song");
    send_at(g, 9001, EAR_COMMAND_STOP, "tune");
    game_update(g);
    uint32_t rate_hz = g->config.pull_rate_hz;
    sound heard = sound_silence(g->box, rate_hz / 4, 2, rate_hz);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t done = 0; done < heard.frames;) {
        size_t frames = block_frames ? block_frames : (size_t)g_rand_int_range(random, 0, 700);
        frames = MIN(frames, heard.frames - done);
        assert_int_equal(ear_pull(g->engine, heard.samples + 2 * done, frames), EAR_OK);
        done += frames;
    }
    return heard;
}

static void the_size_of_the_blocks_changes_no_byte(void **state) {
    static const size_t sizes[] = {1, 127, 128, 441, 0};
    game *g = *state;
    busy_build(g);
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        g->config.pull_rate_hz = rates_hz[i];
        sound whole = pull_in_blocks(g, SIZE_MAX);
        assert_true(sound_rms(whole) > 0.1);
        for (size_t k = 0; k < G_N_ELEMENTS(sizes); k++) {
            assert_memory_equal(pull_in_blocks(g, sizes[k]).samples, whole.samples,
                                whole.frames * 2 * sizeof(float));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_tone_keeps_its_pitch_and_level_at_any_rate),
        GAME_TEST(the_stated_delay_finds_a_frame_of_the_clock_at_any_rate),
        GAME_TEST(the_size_of_the_blocks_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
