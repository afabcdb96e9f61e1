/* A game on a watched disk and heap. Whatever the test does, the rig fails it if the engine passes
 * its budget, or leaves memory behind. */
#ifndef EAR_TESTS_RIG_H
#define EAR_TESTS_RIG_H

#include "engine/game.h"
#include "memory/disk.h"
#include "memory/heap.h"
#include "support/wait.h"

#define SECOND ((size_t)EAR_CLOCK_HZ)
#define STEREO_PAGE_BYTES ((size_t)EAR_PAGE_FRAMES * 4)

/* What the engine allocates besides media: a page as it is read, tickets, and the game's queues. */
#define RIG_SCRATCH_BYTES 80000

typedef struct rig {
    game *game;
    sandbox *box;
    disk *disk;
    heap heap;
    uint64_t budget_bytes;
    uint64_t peak_media_bytes; /* by the engine's own count */
    uint32_t files_made;
} rig;

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* Writes NAME.wav for each word of `names`: noise of its own, that takes `bytes` in memory.
 * Returns the last. */
sound rig_files(rig *r, const char *names, size_t bytes);

/* Starts an engine in place of any earlier one, after cooking `project` unless that is NULL. */
void rig_start(rig *r, const char *project);

/* Sends text commands, separated by `;`, as one batch. */
void rig_send(rig *r, const char *commands);

/* Pulls and polls. The sound lags the clock by ear_pull_delay_frames. */
sound rig_run(rig *r, size_t frames);

/* Sends, then runs for 20 ms: long enough for ramps to end and for `keep: 0s` to act. */
void rig_do(rig *r, const char *commands);

/* For an engine with threads: pulls one step at a time until the condition holds. */
#define rig_run_until(r, condition) wait_until((rig_run((r), EAR_STEP_FRAMES), (condition)))

/* The subject of each notice of a type, with its reason if it has one: "a.wav:damaged
 * b.wav:damaged". */
const char *rig_said(rig *r, ear_notice_type type);

/* The frame of the latest notice of a type, or -1. */
int64_t rig_frame_of(const rig *r, ear_notice_type type);

void rig_forget_notices(rig *r);

/* The files that a `report` lists, by path and joined by spaces. */
const char *rig_resident(rig *r);

ear_stats rig_stats(const rig *r);

#endif
