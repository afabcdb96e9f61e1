#include "portable/banks.h"

#include "portable/os.h"
#include "support/unit.h"

#include <stdlib.h>

path join(const char *folder, const char *name) {
    path whole;
    assert_in_range(snprintf(whole.text, sizeof whole.text, "%s/%s", folder, name), 1,
                    sizeof whole.text - 1);
    return whole;
}

void copy_bank(void **state, const char *name, const char *to) {
    FILE *source = os_open(join(*state, name).text, false);
    FILE *copy = os_open(to, true);
    assert_true(source && copy);
    char bytes[16384];
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, source)) > 0;) {
        assert_int_equal(fwrite(bytes, 1, length, copy), length);
    }
    assert_int_equal(fclose(source) | fclose(copy), 0);
}

int find_banks(void **state) {
    *state = getenv("EARSHOT_BANKS");
    return *state ? 0 : -1;
}
