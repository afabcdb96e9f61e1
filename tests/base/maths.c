/* The engine's own maths, hashes and random numbers. */
#include "base/maths.h"
#include "base/clock.h"
#include "base/random.h"
#include "support/unit.h"

#include <math.h>
#include <string.h>

static void exp2_and_log2_agree_with_libm(void **state) {
    (void)state;
    for (int i = -5000; i <= 5000; i++) {
        double exponent = i * 0.01237;
        assert_true(fabs(ear_exp2(exponent) / exp2(exponent) - 1) < 1e-13);
        assert_true(fabs(ear_log2(exp2(exponent)) - exponent) < 1e-13);
    }
    for (int whole = -1000; whole <= 1000; whole++) {
        assert_true(ear_exp2(whole) == ldexp(1, whole));
    }
    assert_true(ear_exp2(1e300) == ldexp(1, 1000));
}

static void sine_and_cosine_agree_with_libm(void **state) {
    (void)state;
    for (int i = -5000; i <= 5000; i++) {
        double turns = i * 0.000613;
        assert_true(fabs(ear_sin_turns(turns) - sin(2 * acos(-1) * turns)) < 1e-13);
        assert_true(fabs(ear_cos_turns(turns) - cos(2 * acos(-1) * turns)) < 1e-13);
    }
    static const double quarters[] = {0, 1, 0, -1};
    for (int i = 0; i < 16; i++) {
        assert_true(ear_sin_turns(i / 4.0 - 2) == quarters[i % 4]);
    }
}

static void gains_agree_with_libm_between_their_bounds(void **state) {
    (void)state;
    for (int db = -199; db <= 96; db++) {
        assert_true(fabs(ear_gain_of_db(db) / pow(10, db / 20.0) - 1) < 1e-7);
    }
    assert_true(ear_gain_of_db(0) == 1);
    assert_true(ear_gain_of_db(EAR_OFF_DB) == 0);
    assert_true(ear_gain_of_db(5000) == ear_gain_of_db(96));
}

static void times_round_to_the_nearest_frame(void **state) {
    (void)state;
    assert_int_equal(ear_nearest_frame(ear_ticks_of_seconds(10.49 / 48000)), 10);
    assert_int_equal(ear_nearest_frame(ear_ticks_of_seconds(10.51 / 48000)), 11);
    assert_int_equal(ear_nearest_frame(ear_ticks_of_seconds(-10.51 / 48000)), -11);
    assert_int_equal(ear_nearest_frame(ear_ticks_of_seconds(EAR_MAX_TIME_S)), INT64_C(29030400000));
    assert_int_equal(ear_nearest_frame(EAR_NEVER), EAR_NEVER);
}

/* The published values of FNV-1a, whose top bits happen to be set. */
static void ids_of_names_never_change(void **state) {
    (void)state;
    assert_int_equal(ear_id_of(""), UINT64_C(0xCBF29CE484222325));
    assert_int_equal(ear_id_of("a"), UINT64_C(0xAF63DC4C8601EC8C));
    assert_int_equal(ear_id_of_bytes("foobar!", 6), UINT64_C(0x85944171F73967E8));
    assert_int_equal(ear_id_of(NULL), EAR_NO_ID);
}

static void digits_are_their_own_id_as_far_as_32_bits(void **state) {
    (void)state;
    assert_int_equal(ear_id_of("007"), 7);
    assert_int_equal(ear_id_of("4294967295"), UINT32_MAX);
    assert_true(ear_id_of("4294967296") >> 63);
    assert_true(ear_id_of("18446744073709551617") >> 63);
    assert_true(ear_id_of("7up") >> 63);
}

static void checksums_never_change(void **state) {
    (void)state;
    const char *text = "Banks that were built last year must still open.";
    assert_int_equal(ear_checksum(text, 0), UINT64_C(0xE96F4B88D51C8EEA));
    assert_int_equal(ear_checksum(text, 32), UINT64_C(0x69FAD364A331B29A));
    assert_int_equal(ear_checksum(text, 45), UINT64_C(0xA100538F4C7C7F8D));
}

static void a_checksum_notices_any_bit_and_any_length(void **state) {
    (void)state;
    unsigned char bytes[75] = {0};
    uint64_t sum = ear_checksum(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        assert_int_not_equal(ear_checksum(bytes, i), sum);
        for (int bit = 0; bit < 8; bit++) {
            bytes[i] = (unsigned char)(1 << bit);
            assert_int_not_equal(ear_checksum(bytes, sizeof bytes), sum);
        }
        bytes[i] = 0;
    }
}

static void random_numbers_are_splitmix64_and_evenly_spread(void **state) {
    (void)state;
    assert_int_equal(ear_random(0, 0), UINT64_C(0xE220A8397B1DCDAF));
    assert_int_equal(ear_random(0, 1), UINT64_C(0x6E789E6AA1B965F4));
    int counts[7] = {0};
    for (uint64_t seed = 0; seed < 70000; seed++) {
        uint32_t drawn = ear_random_below(seed, 3, 7);
        assert_in_range(drawn, 0, 6);
        counts[drawn]++;
        assert_int_equal((uint32_t)(ear_random_unit(seed, 3) * 7), drawn);
    }
    for (size_t i = 0; i < EAR_COUNT_OF(counts); i++) {
        assert_in_range(counts[i], 9600, 10400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exp2_and_log2_agree_with_libm),
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(gains_agree_with_libm_between_their_bounds),
        cmocka_unit_test(times_round_to_the_nearest_frame),
        cmocka_unit_test(ids_of_names_never_change),
        cmocka_unit_test(digits_are_their_own_id_as_far_as_32_bits),
        cmocka_unit_test(checksums_never_change),
        cmocka_unit_test(a_checksum_notices_any_bit_and_any_length),
        cmocka_unit_test(random_numbers_are_splitmix64_and_evenly_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
