#include "platform/file.h"

#include "base/memory.h"
#include "support/sandbox.h"

#include <sys/stat.h>

static void reads_are_whole_or_fail(void **state) {
    ear_allocator allocator = ear_system_allocator();
    ear_reader reader = {0};
    const char *path = sandbox_write(*state, "Klänge.bank", "0123456789");
    assert_int_equal(ear_file_open(&reader, path, &allocator), EAR_OK);

    char bytes[4];
    assert_true(reader.read(reader.user, 6, bytes, 4));
    assert_memory_equal(bytes, "6789", 4);
    assert_true(reader.read(reader.user, 1, bytes, 4));
    assert_memory_equal(bytes, "1234", 4);
    assert_false(reader.read(reader.user, 7, bytes, 4));
    assert_false(reader.read(reader.user, UINT64_MAX - 1, bytes, 4));
    ear_file_close(&reader, &allocator);
}

static void only_a_regular_file_opens(void **state) {
    sandbox *box = *state;
    ear_allocator allocator = ear_system_allocator();
    const char *paths[] = {sandbox_path(box, "pipe"), sandbox_path(box, "missing"), box->folder};
    assert_int_equal(mkfifo(paths[0], 0600), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        ear_reader reader = {0};
        assert_int_equal(ear_file_open(&reader, paths[i], &allocator), EAR_ERROR_READ);
        ear_file_close(&reader, &allocator);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(reads_are_whole_or_fail),
        SANDBOX_TEST(only_a_regular_file_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
