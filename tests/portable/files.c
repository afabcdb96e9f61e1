/* Paths and files, as each system has them. It writes in the folder that it runs in. */
#include "base/maths.h"
#include "base/memory.h"
#include "platform/file.h"
#include "portable/banks.h"
#include "portable/os.h"
#include "portable/render.h"
#include "support/unit.h"

#include <string.h>

/* A second of a stream, which is read from the file as it plays. */
static uint64_t hash_of_wind(render out) {
    assert_non_null(out.engine);
    assert_int_equal(ear_command(out.engine, "play wind"), EAR_OK);
    render_until(&out, EAR_CLOCK_HZ);
    assert_true(ear_get_stats(out.engine).sounding);
    ear_destroy(out.engine);
    return out.sound_hash;
}

static void expect_the_scenes_wind(void **state, render out) {
    assert_int_equal(
        hash_of_wind(out),
        hash_of_wind(render_start(ear_default_config(), join(*state, "scene.bank").text)));
}

static void a_bank_and_a_capture_take_long_paths_in_any_script(void **state) {
    path folder = {"Klänge"};
    os_make_folder(folder.text);
    for (int depth = 0; depth < 6; depth++) {
        folder = join(folder.text, "音 звук 🎧 in a folder with a name that is long enough");
        os_make_folder(folder.text);
    }
    copy_bank(state, "scene.bank", join(folder.text, "épée.bank").text);
    path capture = join(folder.text, "録音.capture");
    os_remove(capture.text);
    ear_config config = ear_default_config();
    config.capture_path = capture.text;
    path roundabout = join("./Klänge/..", join(folder.text, "./épée.bank").text);
    expect_the_scenes_wind(state, render_start(config, roundabout.text));

    FILE *file = os_open(capture.text, false);
    assert_true(file && os_seek(file, 1000) && fgetc(file) != EOF && fclose(file) == 0);
}

static void what_is_no_file_cannot_be_read(void **state) {
    char too_long[40000] = "";
    memset(too_long, 'a', sizeof too_long - 1);
    const char *paths[] = {*state, "missing.bank", "", "\xFF.bank", "NUL", too_long};
    for (size_t i = 0; i < EAR_COUNT_OF(paths); i++) {
        ear_config config = ear_default_config();
        config.output = EAR_OUTPUT_OFFLINE;
        config.bank_path = paths[i];
        ear_engine *engine = NULL;
        assert_int_equal(ear_create(&config, &engine), EAR_ERROR_READ);
    }
}

static void reads_reach_past_four_gigabytes_and_are_whole_or_fail(void **state) {
    (void)state;
    const int64_t far_bytes = INT64_C(5) << 30;
    FILE *file = os_open("sparse", true);
    assert_true(file && os_seek(file, far_bytes) && fputs("far", file) >= 0 && fclose(file) == 0);
    ear_allocator allocator = ear_system_allocator();
    ear_reader reader = {0};
    assert_int_equal(ear_file_open(&reader, "sparse", &allocator), EAR_OK);
    assert_true(os_remove("sparse"));
    char bytes[4];
    assert_true(reader.read(reader.user, (uint64_t)far_bytes, bytes, 3));
    assert_memory_equal(bytes, "far", 3);
    assert_false(reader.read(reader.user, (uint64_t)far_bytes, bytes, 4));
    assert_false(reader.read(reader.user, UINT64_MAX - 1, bytes, 4));
    ear_file_close(&reader, &allocator);
}

static void a_bank_that_is_replaced_plays_on(void **state) {
    copy_bank(state, "scene.bank", "game.bank");
    render out = render_start(ear_default_config(), "game.bank");
    copy_bank(state, "small.bank", "next.bank");
    assert_true(os_replace("next.bank", "game.bank"));
    expect_the_scenes_wind(state, out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bank_and_a_capture_take_long_paths_in_any_script),
        cmocka_unit_test(what_is_no_file_cannot_be_read),
        cmocka_unit_test(reads_reach_past_four_gigabytes_and_are_whole_or_fail),
        cmocka_unit_test(a_bank_that_is_replaced_plays_on),
    };
    return cmocka_run_group_tests(tests, find_banks, NULL);
}
