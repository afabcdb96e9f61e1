#include "bank/layout.h"
#include "project/reading.h"

static void a_star_gives_audio_files_in_natural_order(void **state) {
    touch(*state, "s/10.wav s/2.WAV s/01.ogg s/.DS_Store s/._2.wav s/Thumbs.db s/2.wav.reapeaks "
                  "s/old.wav/3.wav");
    g_auto(reading) result = read_sound(*state, "events:\n"
                                                "  a: {cycle: s/*}\n"
                                                "  b: {layers: [silence, s/*.wav, s/01.ogg]}");
    assert_string_equal(tree_of(*state, &result, "a"), "cycle(s/01.ogg s/2.WAV s/10.wav)");
    assert_string_equal(tree_of(*state, &result, "b"), "layers(silence s/2.WAV s/10.wav s/01.ogg)");
}

static void paths_are_stored_as_they_are_on_disk(void **state) {
    touch(*state, "Sfx/Cafe\xCC\x81.wav");
    g_auto(reading) result = read_sound(*state, "events:\n"
                                                "  a: .\\sfx\\\\CAFÉ.wav\n"
                                                "  b: sfx//x/../café.wav");
    assert_string_equal(tree_of(*state, &result, "a"), "Sfx/Cafe\xCC\x81.wav");
    assert_string_equal(tree_of(*state, &result, "b"), "Sfx/Cafe\xCC\x81.wav");
}

static void an_exact_name_wins_over_its_twin(void **state) {
    touch(*state, "ab.wav AB.wav");
    g_auto(reading) result =
        read_sound(*state, "events: {a: AB.wav, b: {random: \"a*.wav\"}, c: {random: \"*.wav\"}}");
    assert_string_equal(tree_of(*state, &result, "a"), "AB.wav");
    assert_string_equal(tree_of(*state, &result, "b"), "random(ab.wav)");
    assert_string_equal(tree_of(*state, &result, "c"), "random(AB.wav ab.wav)");
    expect_error(*state, "events: {a: Ab.wav}", "differ only in letter case");
}

static void a_path_may_leave_the_folder(void **state) {
    touch(*state, "shared/a.wav");
    g_auto(reading) result = read_folder(
        *state, sandbox_write(*state, "game/earshot.yaml", "events: {a: ../shared/a.wav}"));
    assert_string_equal(tree_of(*state, &result, "a"), "../shared/a.wav");
}

static void values_may_hold_the_separator(void **state) {
    touch(*state,
          "wet_bare_1.wav wet_wood_bare_1.wav wet_old_boots_1.wav Wet_Wood_old_boots_2.wav");
    g_auto(reading) result =
        read_sound(*state, "switches: {a: [wet, wet_wood], b: [bare, old_boots]}\n"
                           "events: {step: {random: \"{a}_{b}_*.wav\"}}");
    assert_string_equal(
        tree_of(*state, &result, "step"),
        "a(wet=b(bare=random(wet_bare_1.wav) old_boots=random(wet_old_boots_1.wav)) "
        "wet_wood=b(bare=random(wet_wood_bare_1.wav) old_boots=random(Wet_Wood_old_boots_2.wav)))");
    assert_int_equal(result.warning_count, 0);
}

static void the_longest_value_takes_a_file(void **state) {
    touch(*state, "wet_1.wav wet_wood_1.wav");
    g_auto(reading) result = read_sound(*state, "switches: {s: [wet, wet_wood]}\n"
                                                "events: {a: {random: \"{s}_*.wav\"}}");
    assert_string_equal(tree_of(*state, &result, "a"),
                        "s(wet=random(wet_1.wav) wet_wood=random(wet_wood_1.wav))");
}

static void a_switch_named_twice_has_one_value(void **state) {
    touch(*state, "u/u.wav u/v.wav v/v.wav");
    g_auto(reading) result = read_sound(*state, "switches: {s: [u, v]}\n"
                                                "events: {a: \"{s}/{s}.wav\"}");
    assert_string_equal(tree_of(*state, &result, "a"), "s(u=u/u.wav v=v/v.wav)");
}

static void each_gap_without_other_is_a_warning(void **state) {
    touch(*state, "dirt_bare.wav grass_other.wav");
    g_auto(reading) result =
        read_sound(*state, "switches: {s: [dirt, grass, ice], f: [bare, boots]}\n"
                           "events: {a: \"{s}_{f}.wav\"}");
    assert_string_equal(tree_of(*state, &result, "a"),
                        "s(dirt=f(bare=dirt_bare.wav) grass=f(other=grass_other.wav))");
    assert_int_equal(result.warning_count, 2);
    assert_contains(result.messages, "no file for s=dirt f=boots,");
    assert_contains(result.messages, "no file for s=ice,");
}

static void a_loop_goes_to_single_files_but_stays_on_containers(void **state) {
    touch(*state, "u1.wav v1.wav");
    g_auto(reading) result =
        read_sound(*state, "switches: {s: [u, v]}\n"
                           "events:\n"
                           "  a: {file: \"{s}1.wav\", loop: true, volume: -3dB, default: v}\n"
                           "  b: {random: \"{s}*.wav\", loop: true}");
    const model_node *a = event_named(&result, "a")->root;
    const model_node *b = event_named(&result, "b")->root;
    assert_true(a->plays == 1 && child_of(a, 1)->plays == EAR_FOREVER && a->default_value == 1);
    assert_true(a->sound.volume_db.low == -3 && !child_of(a, 1)->sound.volume_db.given);
    assert_true(b->plays == EAR_FOREVER && child_of(b, 0)->plays == 1);
}

static void lines_fall_back_in_the_order_of_languages(void **state) {
    touch(*state, "en/hi.wav de/Hi.wav de/bye.wav fr/bye.wav fr/oui.wav");
    g_auto(reading) result = read_sound(*state, "languages: [en, de, fr]\n"
                                                "events: {line.*: \"{language}/*.wav\"}");
    assert_int_equal(result.model->events->len, 3);
    assert_string_equal(tree_of(*state, &result, "line.hi"),
                        "language(en=en/hi.wav de=de/Hi.wav fr=en/hi.wav)");
    assert_string_equal(tree_of(*state, &result, "line.bye"),
                        "language(en=de/bye.wav de=de/bye.wav fr=fr/bye.wav)");
    assert_int_equal(result.warning_count, 3);
    assert_contains(result.messages,
                    "language 'en' lacks 2 lines, and falls back to another: line.bye, line.oui");
}

static void a_language_falls_back_case_by_case(void **state) {
    touch(*state, "en/u.wav en/v.wav de/v.wav");
    g_auto(reading) result = read_sound(*state, "languages: [en, de]\n"
                                                "switches: {s: [u, v]}\n"
                                                "events: {a: \"{language}/{s}.wav\"}");
    assert_string_equal(tree_of(*state, &result, "a"),
                        "language(en=s(u=en/u.wav v=en/v.wav) de=s(u=en/u.wav v=de/v.wav))");
    assert_int_equal(result.warning_count, 1);
}

static void a_switch_on_language_falls_back_too(void **state) {
    touch(*state, "e/a.wav e/b.wav d/a.wav");
    g_auto(reading) result =
        read_sound(*state, "languages: [en, de]\n"
                           "events:\n"
                           "  x.*: {switch: language, cases: {de: d/*.wav, en: e/*.wav}}");
    assert_string_equal(tree_of(*state, &result, "x.a"), "language(en=e/a.wav de=d/a.wav)");
    assert_string_equal(tree_of(*state, &result, "x.b"), "language(en=e/b.wav de=e/b.wav)");
}

static void a_name_takes_the_first_star_of_its_own_paths(void **state) {
    touch(*state, "barks/cat_1.wav barks/cat_2.wav barks/dog_1.wav click1.wav say/hi.ogg");
    g_auto(reading) result =
        read_sound(*state, "events:\n"
                           "  bark.*: {random: barks/*_*.wav}\n"
                           "  radio.*: {sequence: [{random: click*.wav}, say/*]}");
    assert_int_equal(result.model->events->len, 3);
    assert_string_equal(tree_of(*state, &result, "bark.cat"),
                        "random(barks/cat_1.wav barks/cat_2.wav)");
    assert_string_equal(tree_of(*state, &result, "radio.hi"),
                        "sequence(random(click1.wav) say/hi.ogg)");
}

static void a_leading_star_finds_its_files_in_a_large_folder(void **state) {
    for (int i = 0; i < 300; i++) {
        touch(*state, sandbox_keep(*state, g_strdup_printf("%d_Take%d.wav", i % 7, i % 150)));
    }
    g_auto(reading) result = read_sound(*state, "events: {a: {cycle: '*_take12.wav'}}");
    assert_string_equal(tree_of(*state, &result, "a"), "cycle(1_Take12.wav 5_Take12.wav)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_leading_star_finds_its_files_in_a_large_folder),
        SANDBOX_TEST(a_star_gives_audio_files_in_natural_order),
        SANDBOX_TEST(paths_are_stored_as_they_are_on_disk),
        SANDBOX_TEST(an_exact_name_wins_over_its_twin),
        SANDBOX_TEST(a_path_may_leave_the_folder),
        SANDBOX_TEST(values_may_hold_the_separator),
        SANDBOX_TEST(the_longest_value_takes_a_file),
        SANDBOX_TEST(a_switch_named_twice_has_one_value),
        SANDBOX_TEST(each_gap_without_other_is_a_warning),
        SANDBOX_TEST(a_loop_goes_to_single_files_but_stays_on_containers),
        SANDBOX_TEST(lines_fall_back_in_the_order_of_languages),
        SANDBOX_TEST(a_language_falls_back_case_by_case),
        SANDBOX_TEST(a_switch_on_language_falls_back_too),
        SANDBOX_TEST(a_name_takes_the_first_star_of_its_own_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
