/* Runs every fuzz target on its seeds, and on a few fixed mutations of them. It needs no libFuzzer.
 */
#include "fuzz/mutate.h"
#include "fuzz/target.h"

enum {
    MUTATIONS = 12
};

static void run_mutation(const fuzz_target *target, fuzz_rig *rig, GBytes *original,
                         uint32_t seed) {
    size_t length = 0;
    const void *bytes = g_bytes_get_data(original, &length);
    g_autofree uint8_t *copy = g_memdup2(bytes, length);
    fuzz_run(target, rig, copy,
             seed % 4 == 0 ? length * seed / MUTATIONS : mutate_gently(copy, length, length, seed));
}

/* A seed that is refused would leave its fuzzer at the door. */
static void takes_its_seeds_and_survives_their_mutations(void **state) {
    const fuzz_target *target = *state;
    void *rig = NULL;
    assert_int_equal(rig_set_up(&rig), 0);
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target, rig);
    assert_true(seeds->len > 0);
    for (guint i = 0; i < seeds->len; i++) {
        size_t length = 0;
        const void *bytes = g_bytes_get_data(seeds->pdata[i], &length);
        if (!fuzz_run(target, rig, bytes, length)) {
            fail_msg("seed %u is refused", i);
        }
    }
    for (guint i = 0; seeds->len > 0 && i < MUTATIONS; i++) {
        run_mutation(target, rig, seeds->pdata[i % seeds->len], i);
    }
    rig_tear_down(&rig);
}

int main(void) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (const fuzz_target *const *target = FUZZ_TARGETS; *target; target++) {
        struct CMUnitTest test = {.name = (*target)->name,
                                  .test_func = takes_its_seeds_and_survives_their_mutations,
                                  .initial_state = (void *)*target};
        g_array_append_val(tests, test);
    }
    return _cmocka_run_group_tests("corpus", (void *)tests->data, tests->len, NULL, NULL);
}
