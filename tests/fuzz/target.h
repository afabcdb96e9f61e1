/* A fuzz target gives any bytes to one parser, and uses whatever that accepts. A broken promise
 * fails a cmocka assertion. The same targets run under libFuzzer and in the test of the corpus. */
#ifndef EAR_TESTS_FUZZ_TARGET_H
#define EAR_TESTS_FUZZ_TARGET_H

#include "fuzz/rig.h"

typedef struct fuzz_target {
    const char *name;

    /* Whether the parser accepted the input, which it may change. A NUL follows its bytes. */
    bool (*run)(fuzz_rig *rig, blob input);

    /* Adds GBytes that the product itself writes, so that they follow its formats. Or NULL. */
    void (*make_seeds)(fuzz_rig *rig, GPtrArray *seeds);
} fuzz_target;

extern const fuzz_target PROJECT_TARGET, TIMELINE_TARGET, SCENE_TARGET, COMMAND_TARGET, BANK_TARGET,
    SAVE_TARGET, CAPTURE_TARGET, LINK_TARGET, AUDIO_TARGET, CHART_TARGET, ANGELICA_TARGET,
    ARCHIVE_TARGET, WWISE_TARGET, EDITOR_TARGET;

/* Up to a NULL. */
extern const fuzz_target *const FUZZ_TARGETS[];

/* The files of corpus/NAME, then the seeds that it makes, as GBytes. The caller frees the array. */
GPtrArray *fuzz_seeds(const fuzz_target *target, fuzz_rig *rig);

/* Runs it on a copy of the bytes. An input whose paths could climb out of the sandbox is not run.
 */
bool fuzz_run(const fuzz_target *target, fuzz_rig *rig, const void *bytes, size_t length);

#endif
