#include "cook/cooking.h"

static const ear_bank *cook_music(sandbox *box, const char *events) {
    save_clips(box, "a.wav b.wav");
    g_autofree char *yaml = g_strconcat("buses: {music: {}}\nevents:\n", events, NULL);
    return &cook_yaml(box, yaml)->bank;
}

/* 0 if the node gives no beats. */
static double beat_frames_of(const ear_bank *bank, const ear_bank_node *node) {
    if (extra_of(bank, node)->timeline == EAR_NONE || timeline_of(bank, node)->tempos.count == 0) {
        return 0;
    }
    return bank->tempos[timeline_of(bank, node)->tempos.first].beat_frames;
}

static void a_loop_goes_round_an_item_over_the_bare_file(void **state) {
    const ear_bank *bank =
        cook_music(*state, "  e: {file: a.wav, tempo: 120, bars: 2, pickup: 1beat, loop: true,\n"
                           "      bus: music, volume: -6dB, pan: 0.5, delay: 1bar,\n"
                           "      fade_out: 2beats, fade_shape: power}\n");
    const ear_bank_node *loop = root_of(bank, "e");
    assert_int_equal(loop->kind, EAR_NODE_LOOP);
    assert_ticks(loop->delay.low, 2);
    assert_ticks(loop->fade_out.high, 1);
    assert_ticks(extra_of(bank, loop)->pickup_ticks, 0.5);
    assert_int_equal(extra_of(bank, loop)->fade_shape, EAR_SHAPE_POWER);

    const ear_bank_node *item = child_of(bank, loop, 0);
    assert_int_equal(item->kind, EAR_NODE_ITEM);
    assert_int_equal(item->flags, EAR_NODE_HAS_LENGTH);
    assert_int_equal(item->bus, 1);
    assert_true(item->volume_db.low == -6 && extra_of(bank, item)->pan.low == 0.5F);
    assert_ticks(item->length.low, 4);
    assert_ticks(bank->tempos[timeline_of(bank, item)->tempos.first].at_ticks, 0.5);

    const ear_bank_node *file = child_of(bank, item, 0);
    assert_true(file->plays == 1 && file->extra == 0 && file->volume_db.low == 0);
    assert_true(event_named(bank, "e")->flags & EAR_EVENT_IS_MUSIC);
}

static void a_file_with_only_a_tempo_keeps_its_own_loop(void **state) {
    const ear_bank *bank = cook_music(
        *state, "  e: {file: a.wav, tempo: 2000, meter: 6/16, loop: true, loop_end: 2beats}\n");
    const ear_bank_node *file = root_of(bank, "e");
    assert_int_equal(file->plays, EAR_FOREVER);
    assert_true(beat_frames_of(bank, file) == 360);
    assert_int_equal(bank->clips[file->subject].loop_end, 720);
}

static void a_length_is_rounded_once(void **state) {
    const ear_bank *bank =
        cook_music(*state, "  e: {file: a.wav, tempo: 133, meter: 7/8, bars: 1000}\n");
    int64_t ticks = (ear_ticks_of_frames(INT64_C(7000) * 30 * EAR_CLOCK_HZ) + 133 / 2) / 133;
    assert_int_equal(root_of(bank, "e")->length.low, ticks);
}

static void the_topmost_stretch_keeps_the_beat(void **state) {
    const ear_bank *bank = cook_music(*state, "  e:\n"
                                              "    tempo: 120\n"
                                              "    sequence:\n"
                                              "      - layers: [a.wav, {file: b.wav, tempo: 120}]\n"
                                              "      - a.wav\n"
                                              "      - silence\n"
                                              "      - silence: 1bar\n");
    const ear_bank_node *root = root_of(bank, "e");
    const ear_bank_node *item = child_of(bank, root, 0);
    assert_true(beat_frames_of(bank, root) == 0 && beat_frames_of(bank, item) == 24000);
    assert_true(beat_frames_of(bank, child_of(bank, child_of(bank, item, 0), 1)) == 0);
    assert_true(beat_frames_of(bank, child_of(bank, root, 1)) == 24000);
    assert_int_equal(child_of(bank, root, 2)->kind, EAR_NODE_SILENCE);
    assert_true(beat_frames_of(bank, child_of(bank, root, 3)) == 24000);
    assert_int_equal(bank->header->timelines.count, 3);
}

static void another_tempo_or_meter_below_hands_the_beat_down(void **state) {
    const ear_bank *bank = cook_music(
        *state, "  e: {tempo: 120, bars: 8, sequence: [a.wav, {file: b.wav, tempo: 60}]}\n"
                "  f: {tempo: 120, bars: 8, sequence: [a.wav, {file: b.wav, meter: 2/2}]}\n");
    const char *events[] = {"e", "f"};
    for (size_t i = 0; i < EAR_COUNT_OF(events); i++) {
        const ear_bank_node *item = root_of(bank, events[i]);
        const ear_bank_node *sequence = child_of(bank, item, 0);
        assert_true(beat_frames_of(bank, item) == 0);
        assert_true(beat_frames_of(bank, child_of(bank, sequence, 0)) == 24000);
        assert_true(beat_frames_of(bank, child_of(bank, sequence, 1)) == 48000);
    }
}

static void a_tree_is_shared_by_the_uses_with_one_tempo(void **state) {
    const ear_bank *bank = cook_music(*state, "  plain: a.wav\n"
                                              "  slow: {event: plain, tempo: 60}\n"
                                              "  also_slow: {event: plain, tempo: 60}\n"
                                              "  fast: {event: plain, tempo: 120}\n");
    const ear_bank_node *slow = child_of(bank, root_of(bank, "slow"), 0);
    assert_ptr_equal(slow, child_of(bank, root_of(bank, "also_slow"), 0));
    assert_true(beat_frames_of(bank, slow) == 48000);
    assert_true(beat_frames_of(bank, child_of(bank, root_of(bank, "fast"), 0)) == 24000);
    assert_int_equal(root_of(bank, "plain")->extra, 0);
    assert_false(event_named(bank, "plain")->flags & EAR_EVENT_IS_MUSIC);
}

static void containers_know_how_early_they_can_sound(void **state) {
    const ear_bank *bank =
        cook_music(*state, "  short: {file: a.wav, pickup: 1s}\n"
                           "  long: {pickup: 2s, delay: 9s, layers: [a.wav, {event: short}]}\n"
                           "  choice: {random: [{event: short}, {event: long}]}\n"
                           "  list: {sequence: [{event: short}, {event: long}], loop: 2}\n");
    assert_ticks(extra_of(bank, root_of(bank, "long"))->pickup_ticks, 2);
    assert_ticks(extra_of(bank, root_of(bank, "choice"))->pickup_ticks, 3);
    assert_ticks(extra_of(bank, root_of(bank, "list"))->pickup_ticks, 1);
    assert_ticks(event_named(bank, "list")->foresight_ticks, 3);
}

static void times_that_the_tempo_spoils_are_errors_at_their_places(void **state) {
    save_clips(*state, "a.wav");
    const char *errors =
        cook_errors(*state, "events:\n"
                            "  a: {file: a.wav, bars: 2}\n"
                            "  b: {file: a.wav, tempo: 1, bars: 100000}\n"
                            "  c: {file: a.wav, tempo: 60, delay: [2beats, 1s]}\n"
                            "  d: {scatter: [a.wav], tempo: 2000, every: 0.1beats}\n"
                            "  e: {file: a.wav, tempo: 60, from: 1beat}\n");
    assert_contains(errors, "yaml:2:26: error: beats and bars need a tempo");
    assert_contains(errors, "yaml:3:36: error: this comes to 2.4e+07s");
    assert_contains(errors, "yaml:4:38: error: at this tempo the range runs backwards");
    assert_contains(errors, "yaml:5:45: error: at this tempo 'every' is under 10ms");
    assert_contains(errors, "yaml:6:37: error: 'from' at 1s is outside the file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_loop_goes_round_an_item_over_the_bare_file),
        SANDBOX_TEST(a_file_with_only_a_tempo_keeps_its_own_loop),
        SANDBOX_TEST(a_length_is_rounded_once),
        SANDBOX_TEST(the_topmost_stretch_keeps_the_beat),
        SANDBOX_TEST(another_tempo_or_meter_below_hands_the_beat_down),
        SANDBOX_TEST(a_tree_is_shared_by_the_uses_with_one_tempo),
        SANDBOX_TEST(containers_know_how_early_they_can_sound),
        SANDBOX_TEST(times_that_the_tempo_spoils_are_errors_at_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
