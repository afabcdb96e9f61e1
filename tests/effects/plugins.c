/* The game's own effects and sources. */
#include "effects/desk.h"

#include <math.h>

/* The state of every effect and source here. */
typedef struct probe {
    int alive;
    int room; /* for effects; more fail */
    int calls;
    int tail_steps;
    float gain;
    int64_t next_frame;
    int64_t last_frame;
} probe;

static void *create_effect(void *user, const ear_effect_setting *settings, size_t count) {
    probe *seen = user;
    if (seen->alive == seen->room) {
        return NULL;
    }
    if (count > 0) {
        assert_string_equal(settings[0].name, "gain");
        seen->gain = settings[0].value;
    }
    seen->alive++;
    return seen;
}

static bool process_effect(void *state, float *left, float *right, uint32_t frames) {
    probe *seen = state;
    for (uint32_t i = 0; i < frames; i++) {
        left[i] *= seen->gain;
        right[i] = -right[i];
    }
    return ++seen->calls < seen->tail_steps;
}

static void destroy_effect(void *state) {
    ((probe *)state)->alive--;
}

static probe *open_with_effect(desk *d, const char *buses, int room) {
    probe *seen = sandbox_keep(d->box, g_new0(probe, 1));
    ear_effect_type *type = sandbox_keep(d->box, g_new0(ear_effect_type, 1));
    *type = (ear_effect_type){"mine", seen, create_effect, process_effect, destroy_effect};
    seen->room = room;
    d->config.effects = type;
    d->config.effect_count = 1;
    desk_open(d, buses, sound_steady(d->box, 4800, 0.25F));
    return seen;
}

static void an_effect_gets_its_settings_and_an_unknown_one_is_left_out(void **state) {
    desk *d = *state;
    probe *seen = open_with_effect(d, "a: {effects: [{custom: lost}, {custom: mine, gain: 3}]}", 1);
    desk_play(d, "a", ear_plain_tone());
    desk_run(d, STEP);
    assert_true(desk_level(d, 0) == 0.75 && desk_level(d, 1) == -0.25);
    assert_true(ear_mixer_lacks_effect(d->mixer, 0));
    assert_false(ear_mixer_lacks_effect(d->mixer, 1));
    desk_close(d);
    assert_int_equal(seen->alive, 0);
}

static void an_effect_runs_only_for_sound_or_its_tail(void **state) {
    desk *d = *state;
    probe *seen = open_with_effect(d, "a: {effects: [{custom: mine}]}", 1);
    seen->tail_steps = 5;
    desk_run(d, 10 * STEP);
    assert_int_equal(seen->calls, 0);
    ear_voice_cut(d->mixer, desk_play(d, "a", ear_plain_tone()), d->frame + 1);
    desk_run(d, 10 * STEP);
    assert_int_equal(seen->calls, 5);
}

static void an_effect_that_fails_ends_those_before_it(void **state) {
    desk *d = *state;
    probe *seen = open_with_effect(
        d, "a: {effects: [{custom: mine}]}, b: {effects: [{custom: mine}, {custom: mine}]}", 2);
    assert_null(d->mixer);
    assert_int_equal(seen->alive, 0);
}

static void what_is_not_finite_is_silence_and_spoils_no_tail(void **state) {
    desk *d = *state;
    static const float wild[] = {NAN, INFINITY, 3e38F};
    probe *seen = open_with_effect(d, "a: {effects: [{custom: mine}, {lowpass: 2kHz}]}", 1);
    desk_play(d, "a", ear_plain_tone());
    for (size_t i = 0; i < G_N_ELEMENTS(wild); i++) {
        seen->gain = wild[i];
        assert_true(sound_rms(left_of(d->box, desk_run(d, STEP))) == 0);
    }
    seen->gain = 1;
    desk_run(d, STEP);
    assert_near(desk_level(d, 0), 0.25, 1e-6);
}

/* A level of `gain`, with one bad sample. It writes past its end. */
static uint32_t read_source(void *user, const ear_source_call *call, float *left, float *right,
                            uint32_t frames) {
    probe *seen = user;
    assert_int_equal(call->frame, seen->next_frame);
    assert_true(call->frame <= seen->last_frame);
    seen->next_frame += frames;
    for (uint32_t i = 0; i < frames; i++) {
        left[i] = call->frame + i == 50 ? NAN : seen->gain;
        if (right) {
            right[i] = -seen->gain;
        }
    }
    return (uint32_t)MIN(frames, seen->last_frame - call->frame);
}

static ear_voice *play_source(desk *d, const ear_source_type *type, ear_tone tone) {
    desk_open(d, "", sound_steady(d->box, 4800, 0));
    ear_voice_setup setup = {.first_frame = 10,
                             .ramp_in_frame = -EAR_NEVER,
                             .tone = tone,
                             .source = type,
                             .call.frame = ((probe *)type->user)->next_frame};
    return ear_voice_start(d->mixer, &setup);
}

static void a_source_plays_until_it_runs_dry(void **state) {
    desk *d = *state;
    probe seen = {.gain = 0.5F, .next_frame = 20, .last_frame = 1020};
    ear_source_type type = {"mine", &seen, false, read_source};
    ear_voice *voice = play_source(d, &type, tone_of(0.5F, -1));
    desk_run(d, 768);
    assert_false(ear_voice_has_run_dry(voice));
    desk_run(d, 1024);
    assert_true(ear_voice_has_run_dry(voice));

    sound want = sound_silence(d->box, (size_t)d->frame, 2, EAR_CLOCK_HZ);
    for (size_t i = 10; i < 1010; i++) {
        want.samples[2 * i] = i == 40 ? 0 : 0.25F;
    }
    assert_sound_equal(desk_so_far(d), want);
    assert_int_equal(ear_voice_ring_out(d->mixer, voice, d->frame, EAR_RAMP_FRAMES), 0);
    assert_false(ear_mixer_is_sounding(d->mixer));
}

static void a_source_keeps_time_unheard_and_ramps_out(void **state) {
    desk *d = *state;
    probe seen = {.gain = 0.5F, .last_frame = EAR_NEVER};
    ear_source_type type = {"mine", &seen, true, read_source};
    ear_voice *voice = play_source(d, &type, tone_of(0, 0));
    desk_run(d, 1024);
    ear_voice_set_tone(d->mixer, voice, d->frame, ear_plain_tone());
    desk_run(d, 1024);
    assert_true(desk_level(d, 0) == 0.5 && desk_level(d, 1) == -0.5);
    ear_voice_ramp_out(d->mixer, voice, d->frame, EAR_RAMP_FRAMES);
    desk_run(d, 1024);
    assert_int_equal(seen.next_frame, 2048 - 10 + EAR_RAMP_FRAMES);
    assert_at_most(sound_steepest(desk_so_far(d)), 0.501 / 480);
    assert_false(ear_mixer_is_sounding(d->mixer));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(an_effect_gets_its_settings_and_an_unknown_one_is_left_out),
        DESK_TEST(an_effect_runs_only_for_sound_or_its_tail),
        DESK_TEST(an_effect_that_fails_ends_those_before_it),
        DESK_TEST(what_is_not_finite_is_silence_and_spoils_no_tail),
        DESK_TEST(a_source_plays_until_it_runs_dry),
        DESK_TEST(a_source_keeps_time_unheard_and_ramps_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
