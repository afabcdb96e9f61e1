/* Tempo, bars, pickups and tails, in playlists, layers and stingers. */
#include "music/band.h"

static void a_beat_is_one_of_the_meters_lower_number(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_music(box, "meter: 3/8, file: fill.wav", "0s play e");
    assert_beats(box, out,
                 "1.1@0 1.2@2400 1.3@4800 2.1@7200 2.2@9600 2.3@12000 3.1@14400 3.2@16800");
}

static void each_item_counts_its_own_bars_at_its_own_tempo(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_music(
        box, "meter: 2/4, sequence: [fill.wav, {file: fill.wav, tempo: 300}, {silence: 1beat}]",
        "0s play e");
    assert_beats(box, out, "1.1@0 1.2@4800 2.1@9600 2.2@14400 1.1@19200 1.2@28800 1.1@38400");
}

static void a_timelines_tempos_replace_the_nodes(void **state) {
    sandbox *box = band_new(state).box;
    sandbox_write(box, "t.yaml",
                  "tempo: [{at: 100f, bpm: 1200, meter: 2/4}, {at: 1bar, bpm: 600, meter: 3/4}]");
    rendered out = render_music(box, "file: fill.wav, timeline: t.yaml", "0s play e");
    assert_beats(box, out, "1.1@100 1.2@2500 2.1@4900 2.2@9700 2.3@14500");
}

/* Every beat from `first_frame` on comes once, on the frame nearest to where the origin puts it. */
static void expect_even_beats(rendered out, double origin, double beat_frames, double first_frame) {
    double beat = ceil((first_frame - origin) / beat_frames);
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        double frame = (double)number_in(line, "frame");
        if (has_type(line, "beat") && frame >= first_frame) {
            assert_true(fabs(frame - origin - beat++ * beat_frames) < 0.6);
        }
    }
    assert_true(origin + beat * beat_frames >= (double)out.audio.frames - 1);
}

static void beats_are_exact_after_hours_at_any_rate_and_pitch(void **state) {
    static const char *const lengths[] = {"", "bars: 1,"};
    sandbox *box = *state;
    sound_save(box, "cd.wav", sound_tone(box, 17640, 100, 44100));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(lengths); i++) {
        int pitch_st = i < 2 ? 0 : 3;
        double speed = exp2(pitch_st / 12.0);
        rendered out = render_music(
            box, text_of(box, "file: cd.wav, %s loop: true, pitch: %dst", lengths[i % 2], pitch_st),
            "0s play e from=10800s; 1.5s end");
        expect_even_beats(out, -round(10800 * 48000 / speed), (double)BEAT / speed, 24000);
    }
}

static void a_change_of_pitch_changes_the_speed_of_the_beats(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_music(box, "file: a.wav, bars: 1", "0s play e; 7200f tune e pitch=12st");
    assert_beats(box, out, "1.1@0 1.2@4800 1.3@8400 1.4@10800");
}

static void a_node_lasts_its_bars_and_its_tail_rings_on(void **state) {
    band s = band_new(state);
    rendered out = render_music(
        s.box, "sequence: [{file: fill.wav, bars: 2}, {file: wide.wav, bars: 2}, a.wav]",
        "0s play e");
    sound want = JOIN(s.box, s.fill, gap(s.box, BAR), gap(s.box, 2 * BAR), s.a);
    sound_add(want, 2 * BAR, s.wide);
    assert_heard_at(out, 0, want);
    assert_trace(s.box, out, "end", "frame", "115200");
}

static void a_pickup_starts_a_play_and_overlaps_each_later_round(void **state) {
    band s = band_new(state);
    rendered out =
        render_music(s.box, "file: wide.wav, pickup: 1beat, bars: 2, loop: 2", "0s play e");
    sound want = JOIN(s.box, s.wide, gap(s.box, 2 * BAR));
    sound_add(want, 2 * BAR, s.wide);
    assert_heard_at(out, 0, want);
    assert_true(g_str_has_prefix(beats_of(s.box, out), "1.1@4800 1.2@9600"));
    assert_contains(beats_of(s.box, out), "2.4@38400 1.1@43200");
}

static void layers_with_different_pickups_share_a_downbeat(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_music(box,
                                "bars: 1, loop: 2, layers: [a.wav, {file: b.wav, pickup: 1beat}, "
                                "{file: c.wav, pickup: 2beats}]",
                                "0s play e");
    assert_starts(box, out, "c@0 b@4800 a@9600 c@19200 b@24000 a@28800");
    assert_true(g_str_has_prefix(beats_of(box, out), "1.1@9600 1.2@14400"));
}

static void any_container_makes_a_playlist(void **state) {
    static const char *const kinds[] = {"sequence", "cycle", "shuffle", "random"};
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const char *keys = text_of(box,
                                   "loop: true, %s: [{file: a.wav, bars: 1, pickup: 1beat}, "
                                   "{file: b.wav, bars: 1, pickup: 1beat}]",
                                   kinds[i]);
        rendered out = render_music(box, keys, "0s play e; 70000f end");
        assert_trace(box, out, "start", "frame", "0 19200 38400 57600");
        assert_contains("ababa", initials_of(box, out));
        expect_even_beats(out, BEAT, BEAT, BEAT);
    }
}

static void a_layer_that_a_parameter_brings_in_is_locked_to_the_others(void **state) {
    static const char *const detours[] = {"",
                                          "1s pause e; 1.1s resume e;",
                                          "1s seek e 0.33s;",
                                          "1s volume master 0; 1.2s volume master 1;",
                                          "1s tune e volume=off; 1.2s tune e;",
                                          "0.9s set k=1; 1s set k=0; 1.3s seek e 7s;"};
    band s = band_new(state);
    sound_save(s.box, "minus.wav", faded(s.box, s.a, -1, -1));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(detours); i++) {
        const char *keys =
            text_of(s.box,
                    "loop: true, %s layers: [{file: a.wav, stream: true}, "
                    "{file: minus.wav, stream: true, volume: {k: {0: off, 1: 0dB}}}]",
                    i % 2 ? "bars: 2," : "");
        const char *lines = text_of(s.box, "0s play e; %s 2s set k=1; 3s end", detours[i / 2]);
        rendered out = render_slowly(s.box, keys, lines, 0.1);
        assert_true(sound_rms(sound_part(out.audio, 91200, 96000)) > 0.1);
        assert_true(sound_peak(sound_part(out.audio, 97000, 144000)) < 1e-4);
    }
}

static rendered render_stinger(sandbox *box, const char *music, const char *stinger,
                               const char *lines, double io_delay_s) {
    return render_scene_with(box, music_project(box, music, text_of(box, "sting: {%s}", stinger)),
                             lines, (render_options){.io_delay_s = io_delay_s});
}

static void a_stinger_lands_its_downbeat_on_the_grid(void **state) {
    static const struct {
        const char *stinger;
        const char *lines;
        size_t frame;
    } plays[] = {
        {"sync: beat", "5000f play sting", 2 * BEAT},
        {"sync: beat", "5000f play sting sync=bar", BAR},
        {"sync: bar", "19200f play sting", BAR},
        {"sync: bar", "38000f play sting", 2 * BAR},
        {"sync: bar, pickup: 1000f", "5000f play sting", BAR - 1000},
        {"sync: bar, pickup: 1000f", "19000f play sting", 2 * BAR - 1000},
        {"sync: bar", "1000f stop e; 5000f play sting", 5000},
        {"sync: bar", "5000f play sting; 6000f seek e 0s", 6000 + BAR},
    };
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < G_N_ELEMENTS(plays); i++) {
        rendered out = render_stinger(box, "file: a.wav, loop: true",
                                      text_of(box, "file: fill.wav, %s", plays[i].stinger),
                                      text_of(box, "0s play e; %s; 1s end", plays[i].lines), 0);
        assert_int_equal(first_start_of(out, "fill.wav"), plays[i].frame);
    }
}

static void a_stinger_follows_a_transition_and_late_media_takes_a_later_beat(void **state) {
    sandbox *box = band_new(state).box;
    const char *music = "switch: s, transition: {sync: beat}, cases: {x: a.wav, y: b.wav}";
    rendered out = render_stinger(box, music, "file: fill.wav, sync: bar",
                                  "0s play e; 1000f play sting; 2000f set s=y; 1s end", 0);
    assert_in_set(first_start_of(out, "fill.wav"), ((uintmax_t[]){BEAT, BEAT + BAR}), 2);

    out = render_stinger(box, music, "file: fill.wav, sync: beat",
                         "0s play e; 0.39s play sting; 1s end", 0.15);
    assert_int_equal((first_start_of(out, "fill.wav") - first_start_of(out, "a.wav")) % BEAT, 0);
}

/* After the restore, it sounds as it did after the save. */
static void a_save_restores_the_case_the_item_the_position_and_the_parameters(void **state) {
    static const char *const cases[] = {
        "sequence: [fill.wav, {file: b.wav, loop: true}]",
        "cycle: [fill.wav, b.wav, c.wav], loop: true",
        "cycle: [a.wav, b.wav, c.wav], bars: 1, loop: true, volume: -6dB",
        "loop: true, layers: [b.wav, {file: c.wav, volume: {k: {0: off, 1: 0dB}}}]",
    };
    sandbox *box = band_new(state).box;
    const char *path = sandbox_path(box, "slot.sav");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        rendered out = render_music(
            box,
            text_of(box, "switch: s, transition: {sync: bar}, cases: {x: a.wav, y: {%s}}",
                    cases[i]),
            text_of(box,
                    "0s music e; 1000f set s=y; 1000f set k=0.5; 58000f save %s;"
                    "70000f set s=x; 70000f set k=0; 90000f restore %s; 100000f end",
                    path, path));
        bool has_lost_tail = i == 2;
        sound want = sound_part(out.audio, 59000, 68000);
        if (has_lost_tail) {
            assert_true(g_str_has_suffix(starts_of(box, out), " c@90000"));
        } else {
            assert_heard_at(out, 91000, want);
        }
        assert_contains(beats_of(box, out), "@94400");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_beat_is_one_of_the_meters_lower_number),
        SANDBOX_TEST(each_item_counts_its_own_bars_at_its_own_tempo),
        SANDBOX_TEST(a_timelines_tempos_replace_the_nodes),
        SANDBOX_TEST(beats_are_exact_after_hours_at_any_rate_and_pitch),
        SANDBOX_TEST(a_change_of_pitch_changes_the_speed_of_the_beats),
        SANDBOX_TEST(a_node_lasts_its_bars_and_its_tail_rings_on),
        SANDBOX_TEST(a_pickup_starts_a_play_and_overlaps_each_later_round),
        SANDBOX_TEST(layers_with_different_pickups_share_a_downbeat),
        SANDBOX_TEST(any_container_makes_a_playlist),
        SANDBOX_TEST(a_layer_that_a_parameter_brings_in_is_locked_to_the_others),
        SANDBOX_TEST(a_stinger_lands_its_downbeat_on_the_grid),
        SANDBOX_TEST(a_stinger_follows_a_transition_and_late_media_takes_a_later_beat),
        SANDBOX_TEST(a_save_restores_the_case_the_item_the_position_and_the_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
