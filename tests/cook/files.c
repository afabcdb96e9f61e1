#include "base/hash.h"
#include "cook/cook.h"
#include "cook/cooking.h"

#include <string.h>

static bool is_vorbis(const ear_bank *bank, const char *path) {
    return file_named(bank, path)->setup != EAR_NONE;
}

static void encoding_comes_from_the_node_then_the_buses(void **state) {
    save_clips(*state, "bus.wav own.wav plain.wav both.wav routed.wav");
    const ear_bank *bank =
        &cook_yaml(*state, "buses: {music: {encode: vorbis}, stems: {parent: music}}\n"
                           "events:\n"
                           "  a: {bus: stems, layers: [bus.wav, both.wav,\n"
                           "      {file: own.wav, encode: pcm}, {file: plain.wav, bus: master}]}\n"
                           "  b: both.wav\n"
                           "  c: {file: routed.wav, bus: music}\n"
                           "  d: {event: c, bus: master}\n")
             ->bank;
    assert_true(is_vorbis(bank, "bus.wav"));
    assert_true(is_vorbis(bank, "routed.wav"));
    assert_false(is_vorbis(bank, "own.wav"));
    assert_false(is_vorbis(bank, "plain.wav"));
    assert_false(is_vorbis(bank, "both.wav"));
}

static void the_higher_quality_wins(void **state) {
    save_clips(*state, "a.wav");
    const char *low = "events:\n  low: {file: a.wav, encode: {vorbis: 1}}\n";
    const char *high = "events:\n  high: {file: a.wav, encode: {vorbis: 9}}\n";
    g_autofree char *both = g_strconcat(high, strchr(low, '\n'), NULL);
    uint64_t chosen = cook_yaml(*state, both)->bank.pages[0].checksum;
    assert_int_equal(chosen, cook_yaml(*state, high)->bank.pages[0].checksum);
    assert_int_not_equal(chosen, cook_yaml(*state, low)->bank.pages[0].checksum);
}

static void assert_intact(const cooked *result, const ear_bank_chunk *chunks, uint32_t count) {
    const char *media = result->bytes + result->bank.header->table_bytes;
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(ear_checksum(media + chunks[i].offset_bytes, chunks[i].bytes),
                         chunks[i].checksum);
    }
}

static void equal_data_and_setups_are_stored_once(void **state) {
    sound_save(*state, "a.wav", sound_noise(*state, 20000, 1));
    sound_save(*state, "copy.wav", sound_noise(*state, 20000, 1));
    save_clips(*state, "v1.wav v2.wav");
    const cooked *result =
        cook_yaml(*state, "events: {a: a.wav, b: copy.wav, v: {random: 'v*.wav', encode: vorbis}}");
    const ear_bank *bank = &result->bank;
    assert_int_equal(bank->pages[file_named(bank, "a.wav")->first_page].offset_bytes,
                     bank->pages[file_named(bank, "copy.wav")->first_page].offset_bytes);
    assert_in_range(bank->header->media_bytes, 80000, 100000);
    assert_int_equal(bank->header->setups.count, 1);
    assert_intact(result, bank->pages, bank->header->pages.count);
    assert_intact(result, bank->setups, bank->header->setups.count);
}

/* "whole", or a stream's heads as runs of pages. */
static char *describe_heads(const ear_bank *bank) {
    if (!(bank->files->flags & EAR_FILE_STREAMS)) {
        return g_strdup("whole");
    }
    GString *text = g_string_new("pages");
    for (uint32_t i = 0; i < bank->header->heads.count; i++) {
        const ear_bank_head *head = &bank->heads[i];
        g_string_append_printf(text, " %u-%u", head->first_frame / EAR_PAGE_FRAMES,
                               ear_page_count(head->first_frame + head->frames));
    }
    return g_string_free(text, FALSE);
}

static void heads_cover_each_place_that_must_play_at_once(void **state) {
    /* At this rate a page is a second. */
    sound_save(*state, "long.wav", sound_silence(*state, 20 * 8192 - 100, 1, 8192));
    sound_save(*state, "ten.wav", sound_silence(*state, 10 * 8192, 1, 8192));
    const struct {
        const char *node;
        const char *heads;
    } cases[] = {
        {"ten.wav", "whole"},
        {"{file: ten.wav, stream: true}", "pages 0-1"},
        {"{file: long.wav, prefetch: 0s}", "pages 0-1"},
        {"{file: long.wav, prefetch: 2.5s}", "pages 0-3"},
        {"{file: long.wav, prefetch: 30s}", "whole"},
        {"{file: long.wav, from: 5s}", "pages 4-6"},
        {"{file: long.wav, trim: [5s, 5.5s]}", "pages 5-6"},
        {"{file: long.wav, from: 19.5s}", "pages 19-20"},
        {"{file: long.wav, from: random}", "pages 0-1"},
        {"{file: long.wav, loop_start: 8s, loop_end: 15s}", "pages 0-1"},
        {"{file: long.wav, loop_start: 8s, loop_end: 15s, loop: 2}", "pages 0-1 7-9 14-16"},
        {"{file: long.wav, loop_start: 2s, loop: true}", "pages 0-3"},
        {"{layers: [{file: long.wav, from: 9.5s}, long.wav]}", "pages 0-1 9-11"},
        {"{layers: [{file: long.wav, stream: false}, {file: long.wav, stream: true}]}", "whole"},
    };
    for (size_t i = 0; i < EAR_COUNT_OF(cases); i++) {
        g_autofree char *yaml = g_strdup_printf("events: {e: %s}", cases[i].node);
        g_autofree char *heads = describe_heads(&cook_yaml(*state, yaml)->bank);
        assert_string_equal(heads, cases[i].heads);
    }
}

static void a_bad_source_is_named_once_beside_other_errors(void **state) {
    sandbox_write(*state, "bad.wav", "not audio");
    const char *errors = cook_errors(*state, "events:\n"
                                             "  a: bad.wav\n"
                                             "  b: {file: bad.wav, from: 1s}\n"
                                             "  c: {event: nothing}\n");
    assert_contains(errors, "earshot.yaml:2:6: error: bad.wav: ");
    assert_contains(errors, "nothing");
    assert_null(strstr(errors, "earshot.yaml:3:"));
}

static void what_cannot_fit_the_budget_is_warned_of(void **state) {
    save_clips(*state, "a.wav b.wav");
    assert_contains(cook_yaml(*state, "settings: {memory: 3kB}\nevents: {a: a.wav}")->messages,
                    "warning: 'a.wav' takes 4.0 kB");
    assert_string_equal(cook_yaml(*state, "settings: {memory: 4kB}\nevents:\n"
                                          "  a: {file: a.wav, preload: true}\n"
                                          "  b: {file: a.wav, preload: true}\n")
                            ->messages,
                        "");
    assert_contains(cook_yaml(*state, "settings: {memory: 7kB}\nevents:\n"
                                      "  a: {file: a.wav, preload: true}\n"
                                      "  b: {file: b.wav, preload: true}\n")
                        ->messages,
                    "earshot.yaml:4:3: warning: the events with 'preload' take 8.0 kB");
}

static void a_failed_write_is_left_for_the_caller_to_name(void **state) {
    sandbox *box = *state;
    sound_save(box, "a.wav", sound_noise(box, 20000, 1));
    sandbox_write(box, "earshot.yaml", "events: {e: a.wav}");
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(box->folder, list, NULL, NULL);
    char too_small[4096];
    FILE *stream = fmemopen(too_small, sizeof too_small, "w");
    assert_true(cook_write_bank(project, stream, list));
    assert_true(ferror(stream));
    assert_int_equal(diagnostics_error_count(list), 0);
    (void)fclose(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(encoding_comes_from_the_node_then_the_buses),
        SANDBOX_TEST(the_higher_quality_wins),
        SANDBOX_TEST(equal_data_and_setups_are_stored_once),
        SANDBOX_TEST(heads_cover_each_place_that_must_play_at_once),
        SANDBOX_TEST(a_bad_source_is_named_once_beside_other_errors),
        SANDBOX_TEST(what_cannot_fit_the_budget_is_warned_of),
        SANDBOX_TEST(a_failed_write_is_left_for_the_caller_to_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
