#include "charts/importing.h"

#include <string.h>

#define END " 00 FF2F00"

static void append_hex(GByteArray *bytes, const char *hex) {
    for (; *(hex += strspn(hex, " ")); hex += 2) {
        uint8_t byte = (uint8_t)(g_ascii_xdigit_value(hex[0]) * 16 + g_ascii_xdigit_value(hex[1]));
        g_byte_array_append(bytes, &byte, 1);
    }
}

/* Chunks are written as "TAG:HEX", between bars. */
static GByteArray *file_of(const char *description) {
    GByteArray *file = g_byte_array_new();
    g_auto(GStrv) chunks = g_strsplit(description, "|", 0);
    for (char **chunk = chunks; *chunk; chunk++) {
        g_autoptr(GByteArray) body = g_byte_array_new();
        append_hex(body, *chunk + 5);
        uint32_t length = GUINT32_TO_BE(body->len);
        g_byte_array_append(file, (const uint8_t *)*chunk, 4);
        g_byte_array_append(file, (const uint8_t *)&length, 4);
        g_byte_array_append(file, body->data, body->len);
    }
    return file;
}

static imported import_midi(sandbox *box, const char *description, const char *track) {
    g_autoptr(GByteArray) file = file_of(description);
    return import_bytes(box, "song.mid", file->data, file->len, track);
}

/* At 16 ticks to the quarter. */
#define ONE_TRACK "MThd:0000 0001 0010|MTrk:"

static const char two_tracks[] =
    "MThd:0001 0002 0010"
    "|MTrk:00 FF5804 03021808  30 FF5103 0F4240  00 FF5804 06031808  00 FF0602 4869" END
    "|XFIH:010203"
    "|MTrk:00 FF0305 466CFB7465  20 903C64  20 803C00" END;

static void tempos_and_meters_of_one_track_hold_for_all(void **state) {
    imported song = import_midi(*state, two_tracks, NULL);
    assert_string_equal(song.cues, "1+1.5 60; 1.5 marker");
    assert_string_equal(song.data, "track=2 channel=1 velocity=100; Hi");
    assert_string_equal(song.tempos, "0 120 3/4; 1.5 60 6/8");
    assert_string_equal(song.beats, "|0 0.5 1 |1.5 2 2.5 3 3.5 4 |4.5 5 5.5");
    assert_contains(song.messages, "left out chunks of unknown kinds: 1");
}

static void a_track_is_chosen_by_number_or_by_a_name_in_latin_1(void **state) {
    imported song = import_midi(*state, two_tracks, "fl\xC3\xBBte");
    assert_string_equal(song.cues, "1+1.5 60");
    assert_contains(song.messages, "markers of other tracks: 1");
    assert_string_equal(import_midi(*state, two_tracks, "1").cues, "1.5 marker");
    assert_refused(import_midi(*state, two_tracks, "Bass"), "it has 1 '', 2 'Fl\xC3\xBBte'");
}

static void running_status_survives_meta_events_and_sysex(void **state) {
    imported song = import_midi(
        *state, ONE_TRACK "00 903C40 00 FF010178 10 3C00 00 F0027EF7 00 3E40 10 3E00 00 C005" END,
        NULL);
    assert_string_equal(song.cues, "0+0.5 60; 0.5+0.5 62");
    assert_string_equal(song.tempos, "0 120 4/4");
    assert_contains(song.messages, "text events: 1");
    assert_contains(song.messages, "system messages: 1");
    assert_contains(song.messages, "program changes: 1");
}

static void overlapping_notes_end_in_order_and_unended_ones_with_the_track(void **state) {
    imported song = import_midi(
        *state, ONE_TRACK "00 903C40 10 3C40 00 913C40 10 803C00 20 3C00 40 FF2F00", NULL);
    assert_string_equal(song.cues, "0+1 60; 0.5+1.5 60; 0.5+3.5 60");
    assert_contains(song.messages, "last as their track does: 1");
}

static void a_tempo_may_change_within_a_beat(void **state) {
    imported song = import_midi(*state, ONE_TRACK "08 FF5103 0F4240" END, NULL);
    assert_string_equal(song.tempos, "0 120 4/4; 0.25 60 4/4");
    assert_contains(song.beats, "|0 0.75 1.75 2.75 |3.75");
}

static void smpte_ticks_ignore_the_tempo(void **state) {
    imported song = import_midi(
        *state, "MThd:0000 0001 E728|MTrk:00 FF5103 0F4240 8768 903C40 64 3C00" END, NULL);
    assert_string_equal(song.cues, "1+0.1 60");
    assert_string_equal(song.tempos, "0 60 4/4");
    assert_string_equal(import_midi(*state, "MThd:0000 0001 E301|MTrk:1E FF0600" END, NULL).cues,
                        "1.001 marker");
}

static void the_tracks_of_format_2_follow_one_another(void **state) {
    const char *file = "MThd:0002 0002 0010|MTrk:00 FF5103 0F4240 00 903C40 40 3C00" END
                       "|MTrk:00 903E40 10 3E00" END;
    assert_string_equal(import_midi(*state, file, NULL).cues, "0+4 60; 4+0.5 62");
    assert_string_equal(import_midi(*state, file, "2").cues, "0+0.5 62");
}

static void rmid_is_unwrapped(void **state) {
    g_autoptr(GByteArray) midi = file_of(ONE_TRACK "00 903C40 10 3C00" END);
    g_autoptr(GByteArray) file = g_byte_array_new();
    append_hex(file, "52494646 00000000 524D4944  44495350 01000000 4100  64617461 21000000");
    g_byte_array_append(file, midi->data, midi->len);
    assert_string_equal(import_bytes(*state, "song.rmi", file->data, file->len, NULL).cues,
                        "0+0.5 60");
}

static void a_tempo_past_the_limit_keeps_the_beats_that_it_can(void **state) {
    imported song = import_midi(*state, ONE_TRACK "00 FF5103 004E20 40 FF5103 07A120" END, NULL);
    assert_contains(song.beats, "|0 0.04 |0.08 0.58 1.08 1.58 |2.08");
    assert_contains(song.messages, "need a tempo above 2,000: 2");
}

static void damage_is_refused_with_its_byte(void **state) {
    static const char *const cases[][2] = {
        {ONE_TRACK "00 FF5103 000000", "byte 23: the tempo is 0"},
        {ONE_TRACK "00 3C40", "byte 23: this event has no status"},
        {ONE_TRACK "00 903C90", "byte 25: a status byte"},
        {ONE_TRACK "FFFFFFFF00", "byte 22: a variable-length"},
        {ONE_TRACK "00 FF01 FFFFFF7F", "byte 29: the track ends"},
        {ONE_TRACK "FFFFFF7F 903C40", "byte 26: this cue ends more than a week"},
        {"MThd:0000 0001 0000", "byte 12: the division"},
        {"MThd:0003 0001 0010", "byte 8: the format"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused(import_midi(*state, cases[i][0], NULL), cases[i][1]);
    }
}

static void every_truncation_is_refused(void **state) {
    g_autoptr(GByteArray) file = file_of(two_tracks);
    for (size_t length = 0; length < file->len; length++) {
        assert_refused(import_bytes(*state, "song.mid", file->data, length, NULL), "error: byte ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(tempos_and_meters_of_one_track_hold_for_all),
        SANDBOX_TEST(a_track_is_chosen_by_number_or_by_a_name_in_latin_1),
        SANDBOX_TEST(running_status_survives_meta_events_and_sysex),
        SANDBOX_TEST(overlapping_notes_end_in_order_and_unended_ones_with_the_track),
        SANDBOX_TEST(a_tempo_may_change_within_a_beat),
        SANDBOX_TEST(smpte_ticks_ignore_the_tempo),
        SANDBOX_TEST(the_tracks_of_format_2_follow_one_another),
        SANDBOX_TEST(rmid_is_unwrapped),
        SANDBOX_TEST(a_tempo_past_the_limit_keeps_the_beats_that_it_can),
        SANDBOX_TEST(damage_is_refused_with_its_byte),
        SANDBOX_TEST(every_truncation_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
