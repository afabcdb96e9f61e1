#include "text/quantity.h"

#include "base/clock.h"
#include "support/sandbox.h"

static double amount_of(const char *text, ear_quantity quantity) {
    double value = 0;
    ear_message why;
    if (!ear_read_quantity(ear_slice_of(text), quantity, &value, &why)) {
        fail_msg("%s", why.text);
    }
    return value;
}

static ear_message refusal_of(const char *text, ear_quantity quantity) {
    double value = 7;
    ear_message why;
    assert_false(ear_read_quantity(ear_slice_of(text), quantity, &value, &why));
    assert_true(value == 7);
    return why;
}

static void each_unit_is_read_in_any_case_and_after_a_space(void **state) {
    (void)state;
    static const struct {
        const char *text;
        ear_quantity quantity;
        double value;
    } cases[] = {
        {"1.5s", EAR_QUANTITY_SECONDS, 1.5},    {" 250 MS ", EAR_QUANTITY_SECONDS, 0.25},
        {"4800f", EAR_QUANTITY_SECONDS, 0.1},   {"-.5\xC2\xA0s", EAR_QUANTITY_SECONDS, -0.5},
        {"1e3ms", EAR_QUANTITY_SECONDS, 1},     {"0", EAR_QUANTITY_SECONDS, 0},
        {"-6dB", EAR_QUANTITY_DECIBELS, -6},    {"-1 DB", EAR_QUANTITY_DECIBELS, -1},
        {"Off", EAR_QUANTITY_DECIBELS, -1000},  {"-5000dB", EAR_QUANTITY_DECIBELS, -1000},
        {"+2st", EAR_QUANTITY_SEMITONES, 2},    {"-48st", EAR_QUANTITY_SEMITONES, -48},
        {"300kB", EAR_QUANTITY_BYTES, 300000},  {"1.1 mb", EAR_QUANTITY_BYTES, 1100000},
        {"2.5E-2", EAR_QUANTITY_NUMBER, 0.025}, {"5.", EAR_QUANTITY_NUMBER, 5},
        {"2.5 KHZ", EAR_QUANTITY_HERTZ, 2500},  {"12m", EAR_QUANTITY_METRES, 12},
        {"90deg", EAR_QUANTITY_DEGREES, 90},    {"-3", EAR_QUANTITY_COORDINATE, -3},
        {"-3 m", EAR_QUANTITY_COORDINATE, -3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (amount_of(cases[i].text, cases[i].quantity) != cases[i].value) {
            fail_msg("'%s' is not %g", cases[i].text, cases[i].value);
        }
    }
}

static void ordinary_decimals_give_the_nearest_double(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        int whole = g_rand_int_range(random, -99999, 99999);
        g_autofree char *text =
            g_strdup_printf("%d.%09d", whole, g_rand_int_range(random, 0, 1000000000));
        assert_true(amount_of(text, EAR_QUANTITY_NUMBER) == g_ascii_strtod(text, NULL));
    }
    assert_true(amount_of("0.100000000000000000000000000000", EAR_QUANTITY_NUMBER) == 0.1);
}

static void frames_survive_the_trip_through_seconds(void **state) {
    (void)state;
    for (int64_t frames = 1; frames < 29000000000; frames = frames * 3 + 1) {
        g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT "f", frames);
        ear_ticks ticks = ear_ticks_of_seconds(amount_of(text, EAR_QUANTITY_SECONDS));
        assert_int_equal(ear_nearest_frame(ticks), frames);
    }
}

static void each_refusal_names_its_cause(void **state) {
    (void)state;
    static const struct {
        const char *text;
        ear_quantity quantity;
        const char *cause;
    } cases[] = {
        {"5", EAR_QUANTITY_SECONDS, "needs a unit: write a number with s, ms or f"},
        {"5sec", EAR_QUANTITY_SECONDS, "'5sec' is not a time"},
        {"", EAR_QUANTITY_SECONDS, "is not a time"},
        {"1,5s", EAR_QUANTITY_SECONDS, "decimal point"},
        {"2 bars", EAR_QUANTITY_SECONDS, "use seconds"},
        {"0", EAR_QUANTITY_HERTZ, "above 0"},
        {"800", EAR_QUANTITY_HERTZ, "Hz or kHz"},
        {"-1m", EAR_QUANTITY_METRES, "out of range"},
        {"90", EAR_QUANTITY_DEGREES, "deg"},
        {"2e9", EAR_QUANTITY_COORDINATE, "out of range"},
        {"604801s", EAR_QUANTITY_SECONDS, "a week"},
        {"\u22126dB", EAR_QUANTITY_DECIBELS, "Unicode minus"},
        {"-inf dB", EAR_QUANTITY_DECIBELS, "not a finite number"},
        {"49dB", EAR_QUANTITY_DECIBELS, "+48dB"},
        {"48.1st", EAR_QUANTITY_SEMITONES, "4 octaves"},
        {"-1MB", EAR_QUANTITY_BYTES, "out of range"},
        {".NaN", EAR_QUANTITY_NUMBER, "not a finite number"},
        {"1e99999999999999999999", EAR_QUANTITY_NUMBER, "finite"},
        {"2s", EAR_QUANTITY_NUMBER, "no unit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ear_message why = refusal_of(cases[i].text, cases[i].quantity);
        assert_contains(why.text, cases[i].cause);
    }
}

static void a_musical_time_keeps_its_own_unit(void **state) {
    (void)state;
    static const struct {
        const char *text;
        ear_musical_time time;
    } cases[] = {{"250ms", {.seconds = 0.25}},  {"1beat", {.beats = 1}},
                 {"2.5 Beats", {.beats = 2.5}}, {"1bar", {.bars = 1}},
                 {"8bars", {.bars = 8}},        {"0", {.seconds = 0}}};
    ear_musical_time time;
    ear_message why;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(ear_read_musical_time(ear_slice_of(cases[i].text), &time, &why));
        assert_true(time.seconds == cases[i].time.seconds && time.beats == cases[i].time.beats &&
                    time.bars == cases[i].time.bars);
    }
    assert_false(ear_read_musical_time(ear_slice_of("4"), &time, &why));
    assert_contains(why.text, "beats or bars");
    assert_false(ear_read_musical_time(ear_slice_of("1e999bars"), &time, &why));
}

static void a_long_text_is_cut_between_characters(void **state) {
    (void)state;
    ear_message why =
        refusal_of("x音音音音音音音音音音音音音音音音音音音音音音音音音", EAR_QUANTITY_SECONDS);
    assert_true(g_utf8_validate(why.text, -1, NULL));
    assert_contains(why.text, "s, ms or f");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_unit_is_read_in_any_case_and_after_a_space),
        cmocka_unit_test(ordinary_decimals_give_the_nearest_double),
        cmocka_unit_test(frames_survive_the_trip_through_seconds),
        cmocka_unit_test(each_refusal_names_its_cause),
        cmocka_unit_test(a_musical_time_keeps_its_own_unit),
        cmocka_unit_test(a_long_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
