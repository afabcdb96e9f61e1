/* The checks of Host, Origin and token. */
#include "editor/guard.h"
#include "support/sandbox.h"

static void only_this_machine_and_port_pass_as_the_host(void **state) {
    (void)state;
    assert_true(guard_is_own_site("127.0.0.1:4100", NULL, 4100));
    assert_true(guard_is_own_site("LocalHost:4100", NULL, 4100));
    assert_true(guard_is_own_site("127.0.0.1", "http://127.0.0.1", 80));
    const char *const others[] = {NULL,
                                  "",
                                  "127.0.0.1",
                                  "127.0.0.1:41000",
                                  "other.test:4100",
                                  "localhost.other.test:4100",
                                  "localhost:4100.other.test"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        assert_false(guard_is_own_site(others[i], NULL, 4100));
    }
}

static void an_origin_must_be_the_host_itself(void **state) {
    (void)state;
    assert_true(guard_is_own_site("127.0.0.1:4100", "http://127.0.0.1:4100", 4100));
    const char *const others[] = {"null", "", "http://127.0.0.1:4101", "https://127.0.0.1:4100",
                                  "http://127.0.0.1:4100.other.test"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        assert_false(guard_is_own_site("127.0.0.1:4100", others[i], 4100));
    }
}

static void every_character_of_the_token_counts(void **state) {
    (void)state;
    guard_token token;
    guard_token other;
    assert_true(guard_make_token(&token) && guard_make_token(&other));
    assert_string_not_equal(token.text, other.text);
    g_autoptr(GString) header = g_string_append(g_string_new("Bearer "), token.text);
    assert_true(guard_has_token(header->str, &token));
    for (size_t i = 0; i < header->len; i++) {
        header->str[i] ^= 1;
        assert_false(guard_has_token(header->str, &token));
        header->str[i] ^= 1;
    }
    assert_false(guard_has_token(g_string_append_c(header, '0')->str, &token));
    assert_false(guard_has_token(g_string_truncate(header, header->len - 2)->str, &token));
    assert_false(guard_has_token(NULL, &token));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_this_machine_and_port_pass_as_the_host),
        cmocka_unit_test(an_origin_must_be_the_host_itself),
        cmocka_unit_test(every_character_of_the_token_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
