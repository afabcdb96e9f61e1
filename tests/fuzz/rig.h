/* What the fuzz targets work in: a folder with a project that uses every feature, and its bank. */
#ifndef EAR_TESTS_FUZZ_RIG_H
#define EAR_TESTS_FUZZ_RIG_H

#include "scene/audio.h"
#include "source/fixture.h"

#define CORPUS_FOLDER EARSHOT_SOURCE_DIR "/tests/fuzz/corpus"

/* How many folders lie between the project and the top of the sandbox. */
#define RIG_SPARE_LEVELS 4

typedef struct fuzz_rig {
    sandbox *outer;
    sandbox *box; /* the project's folder */
    char *project_text;
    char *timeline_text;
    audio_bank *audio;
    blob bank;
} fuzz_rig;

/* As cmocka's fixtures. The first keeps the process from every sound device and every game. */
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* Writes the project's two files as they were at first. */
void rig_restore_project(fuzz_rig *rig);

/* Cuts the input at each line of `=====`, and writes the parts to the files that `names` lists up
 * to a NULL. Files that are left over are written empty. */
void rig_write_parts(fuzz_rig *rig, blob input, const char *const *names);

/* Checks that a refusal says why, that an acceptance has no error, and that both can be printed. */
bool expect_verdict(bool is_accepted, const diagnostics *list);

blob blob_of_bank(sandbox *box, const audio_bank *audio);

/* A reader of bytes that outlive it. */
ear_reader blob_reader(blob *bank);

/* Recomputes the checksums of whatever the bank's tables lead to. */
void reseal_bank(blob bank);

#endif
