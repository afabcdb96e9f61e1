/* The profiler's side of an engine: one implementation for the editor's own and for a linked game.
 * A look is answered with a report, whose lines docs/profiler.md describes. */
#ifndef EAR_ENGINE_PROFILE_H
#define EAR_ENGINE_PROFILE_H

#include "command/record.h"
#include "dsp/output.h"

#include <earshot/engine.h>

#define EAR_PROFILE_VERSION 1
#define EAR_PROFILE_MAX_BYTES (8U << 20)

typedef struct ear_profile ear_profile;

/* The parts of a report that cost something. */
enum {
    EAR_LOOK_VOICES = 1,
    EAR_LOOK_FILES = 2
};

typedef struct ear_look {
    uint32_t parts;
    uint64_t next_entry; /* of the log, as the last report gave it; 0 for all that is kept */
    uint32_t next_file;  /* whose holders to give first, likewise */
} ear_look;

/* Begins the log, and takes all the memory that looking needs, until ear_destroy. A second call
 * does nothing. False if there is no memory. */
bool ear_profile_start(ear_engine *engine);

/* The room that a whole report needs. These two are only for after ear_profile_start. */
size_t ear_profile_report_bytes(ear_engine *engine);

/* Writes a report, and returns its length. Lines that do not fit are left out. Any thread may call
 * it but the one that pulls. For voices it waits up to `patience_ms` for the audio thread; if that
 * is not enough, a later look gets them. */
size_t ear_profile_look(ear_engine *engine, ear_look look, uint32_t patience_ms, char *text,
                        size_t capacity);

/* The rest are for the engine. */

/* Audio thread: ear_output_pull, which it times if someone is looking. */
void ear_profile_pull(ear_engine *engine, ear_step_source step, float *stereo, size_t frames);

/* With the mutex held. The first logs what is new in the ring of notices, and leaves it there. The
 * second logs a notice that never was in the ring. */
void ear_profile_tap_ring(ear_engine *engine);
void ear_profile_tap(ear_engine *engine, const ear_notice_record *notice);

/* Once no other thread runs. */
void ear_profile_free(ear_engine *engine);

#endif
