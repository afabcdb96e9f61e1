/* Runs every fuzz target on its seeds, on the inputs that once found faults, and on a few fixed
 * mutations. It needs no libFuzzer. */
#include "fuzz/target.h"

enum {
    MUTATIONS = 12
};

static void run_mutation(const fuzz_target *target, fuzz_rig *rig, GBytes *seed, GRand *random) {
    size_t length = 0;
    const void *bytes = g_bytes_get_data(seed, &length);
    g_autofree uint8_t *copy = g_memdup2(bytes, length);
    gint32 at = g_rand_int_range(random, 0, (gint32)length);
    copy[at] = copy[g_rand_int_range(random, 0, (gint32)length)];
    fuzz_run(target, rig, copy, g_rand_int_range(random, 0, 4) == 0 ? (size_t)at : length);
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
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; seeds->len > 0 && i < MUTATIONS; i++) {
        run_mutation(target, rig, seeds->pdata[i % seeds->len], random);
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
