/* libFuzzer's entry points. `--target=NAME` chooses a target, whose seeds are written to the corpus
 * folder that comes last. Without a target, it lists them. */
#include "fuzz/mutate.h"
#include "fuzz/target.h"

#define TARGET_OPTION "--target="

typedef struct fuzzing {
    const fuzz_target *target;
    void *rig;
} fuzzing;

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t capacity);

/* libFuzzer passes nothing from one call to the next. */
static fuzzing *this_run(void) {
    static fuzzing run;
    return &run;
}

static void finish(void) {
    rig_tear_down(&this_run()->rig);
}

static const fuzz_target *chosen_target(char **arguments) {
    for (const fuzz_target *const *target = FUZZ_TARGETS; *target; target++) {
        g_autofree char *option = g_strconcat(TARGET_OPTION, (*target)->name, NULL);
        if (g_strv_contains((const char *const *)arguments, option)) {
            return *target;
        }
    }
    return NULL;
}

static void write_seeds(const fuzzing *run, const char *folder) {
    g_autoptr(GPtrArray) seeds = fuzz_seeds(run->target, run->rig);
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        size_t length = 0;
        const char *bytes = g_bytes_get_data(seeds->pdata[i], &length);
        assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    }
}

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments) {
    fuzzing *run = this_run();
    run->target = chosen_target(*arguments);
    if (!run->target) {
        for (const fuzz_target *const *target = FUZZ_TARGETS; *target; target++) {
            puts((*target)->name);
        }
        exit(*argument_count > 1 ? 2 : 0);
    }
    g_setenv("CMOCKA_TEST_ABORT", "1", TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    assert_int_equal(rig_set_up(&run->rig), 0);
    assert_int_equal(atexit(finish), 0);
    const char *last = (*arguments)[*argument_count - 1];
    if (g_file_test(last, G_FILE_TEST_IS_DIR)) {
        write_seeds(run, last);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    fuzz_run(this_run()->target, this_run()->rig, bytes, length);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed) {
    return seed % 3 == 0 ? LLVMFuzzerMutate(bytes, length, capacity)
                         : mutate_gently(bytes, length, capacity, seed);
}
