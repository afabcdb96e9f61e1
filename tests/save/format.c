/* A save's bytes: the first version, later ones, and damage. */
#include "base/hash.h"
#include "save/saving.h"

static const char PROJECT[] =
    "languages: [en, de]\n"
    "switches: {mood: {values: [calm, combat], default: calm}, shoes: [bare, boots]}\n"
    "parameters: {threat: {range: [0, 10], default: 1}}\n"
    "buses: {music: {}, sfx: {}}\n"
    "snapshots: {menu: {music: {volume: -6dB}}}\n"
    "events: {click: a.wav, tune: {sequence: [a.wav, b.wav, c.wav], loop: true}}\n";

/* Made by version 1, and never to be changed: every later release must read it. It holds
 * volume music 0.5, mono on, language=de, an input offset of 30 ms, mood=combat, threat=8, the
 * snapshot menu, and the music `tune`, 1,344 frames into b.wav. */
static const char VERSION_1[] =
    "454152534156451a63d10597b9d69a2e01000000030000000100000010000000f48a58973f8be3dc"
    "000000000000e03f0200000000000000030000000800000062aa3bb5075391880500000010000000"
    "be7738c4a2fa5c8d217b71ce7cf90bca0600000010000000e151937ecb2b56d90000000000002040"
    "07000000080000009aee11e3a201ffc20a0000000800000000000000000000000900000010000000"
    "8d6a386ea535258900000000000000000b00000018000000f3aebb69ef618d860000005400000000"
    "02000000000000000400000020000000ffffffffffffffff0000000000000000b81e85eb51b89e3f"
    "0000000000000000";

enum {
    CHECKSUM_AT = 8,
    VERSION_AT = 16
};

static saved from_hex(game *g, const char *hex) {
    saved save = {sandbox_keep(g->box, g_malloc(strlen(hex) / 2)), strlen(hex) / 2};
    for (size_t i = 0; i < save.length; i++) {
        save.bytes[i] = (unsigned char)(g_ascii_xdigit_value(hex[2 * i]) * 16 +
                                        g_ascii_xdigit_value(hex[2 * i + 1]));
    }
    return save;
}

static ear_result restore_with_new_checksum(game *g, saved save) {
    uint64_t checksum =
        GUINT64_TO_LE(ear_checksum(save.bytes + VERSION_AT, save.length - VERSION_AT));
    memcpy(save.bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    return ear_restore(g->engine, save.bytes, save.length);
}

static saved with_more(game *g, const char *hex) {
    return from_hex(g, sandbox_keep(g->box, g_strconcat(VERSION_1, hex, NULL)));
}

static void a_save_of_version_1_is_read(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    saved save = from_hex(g, VERSION_1);
    assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_OK);
    assert_true(ear_get_volume(g->engine, ear_id_of("music")) == 0.5F && ear_get_mono(g->engine));
    assert_int_equal(ear_get_switch(g->engine, EAR_GLOBAL, ear_id_of("language")), ear_id_of("de"));
    assert_int_equal(ear_get_switch(g->engine, EAR_GLOBAL, ear_id_of("mood")), ear_id_of("combat"));
    assert_true(ear_get_parameter(g->engine, EAR_GLOBAL, ear_id_of("threat")) == 8);
    assert_true(ear_get_snapshot(g->engine, ear_id_of("menu")));
    assert_true(ear_get_offset(g->engine, EAR_OFFSET_INPUT) == 0.03);
    give(g, "mono off");
    sound heard = game_run(g, 4000);
    size_t delay = ear_pull_delay_frames(g->engine);
    assert_sound_equal(sound_part(heard, delay + 2000, delay + 3000),
                       sound_part(song(g, 'b'), 3344, 4344));
}

static void any_cut_or_changed_byte_is_refused_and_changes_nothing(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    saved before = save_of(g, EAR_SAVE_ALL);
    saved save = from_hex(g, VERSION_1);
    for (size_t at = 0; at < save.length; at++) {
        g_autofree void *cut = g_memdup2(save.bytes, at);
        assert_int_equal(ear_restore(g->engine, cut, at), EAR_ERROR_DAMAGED);
        for (int change = 1; change <= 256; change++) {
            save.bytes[at]++;
            assert_true(change == 256 ||
                        ear_restore(g->engine, save.bytes, save.length) == EAR_ERROR_DAMAGED);
        }
    }
    saved after = save_of(g, EAR_SAVE_ALL);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.bytes, before.bytes, before.length);
}

static void new_entries_are_passed_over_but_a_new_version_is_refused(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    saved newer = from_hex(g, VERSION_1);
    newer.bytes[VERSION_AT] = 2;
    assert_int_equal(restore_with_new_checksum(g, newer), EAR_ERROR_VERSION);
    assert_int_equal(restore_with_new_checksum(g, with_more(g, "6300000009000000abcdef")),
                     EAR_ERROR_DAMAGED);
    assert_false(ear_get_mono(g->engine));
    assert_int_equal(restore_with_new_checksum(g, with_more(g, "6300000003000000abcdef")), EAR_OK);
    assert_true(ear_get_mono(g->engine));
}

static void nonsense_with_a_right_checksum_does_no_harm(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 2000; round++) {
        saved save = from_hex(g, VERSION_1);
        for (int i = 0; i < 3; i++) {
            save.bytes[g_rand_int_range(random, VERSION_AT + 4, (int)save.length)] =
                (unsigned char)g_rand_int(random);
        }
        ear_result result = restore_with_new_checksum(g, save);
        assert_true(result == EAR_OK || result == EAR_ERROR_DAMAGED);
        assert_true(sound_peak(game_run(g, 256)) <= 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_of_version_1_is_read),
        GAME_TEST(any_cut_or_changed_byte_is_refused_and_changes_nothing),
        GAME_TEST(new_entries_are_passed_over_but_a_new_version_is_refused),
        GAME_TEST(nonsense_with_a_right_checksum_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
