/* Creating an engine, and getting sound out of it. */
#ifndef EARSHOT_ENGINE_H
#define EARSHOT_ENGINE_H

#include <earshot/plugins.h>

typedef enum ear_output {
    EAR_OUTPUT_DEVICE,  /* Earshot opens the device. Without one, the game runs on in silence */
    EAR_OUTPUT_PULL,    /* the host owns the device, and calls ear_pull from its audio thread */
    EAR_OUTPUT_OFFLINE, /* no threads: ear_pull also loads, so equal input gives equal bytes */
} ear_output;

/* Every instruction set gives the same bytes. On a processor of another family, one stands for the
 * widest there that is no wider. */
typedef enum ear_simd {
    EAR_SIMD_BEST,
    EAR_SIMD_NONE,
    EAR_SIMD_SSE2,
    EAR_SIMD_AVX2,
    EAR_SIMD_AVX512, /* with VNNI and VBMI2 */
    EAR_SIMD_NEON,
} ear_simd;

/* The game's own heap. Called from the game's threads and the loader thread, possibly at once, and
 * never from the audio thread. `allocate` aligns as malloc does, and may return NULL. */
typedef struct ear_allocator {
    void *user;
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
} ear_allocator;

/* The game's own way to read the bank. Called from ear_create and then from the loader thread, one
 * call at a time. `read` may block, and returns true only if it read all the bytes. */
typedef struct ear_reader {
    void *user;
    bool (*read)(void *user, uint64_t offset_bytes, void *into, size_t bytes);
} ear_reader;

/* The game's own monotonic clock, in seconds, on which its inputs are stamped. Called from any
 * thread, the audio thread included, so it must not block. */
typedef struct ear_timer {
    void *user;
    double (*now_s)(void *user);
} ear_timer;

#define EAR_FROM_PROJECT UINT64_MAX

typedef struct ear_config {
    const char *bank_path;   /* UTF-8; not used when `reader` is set */
    ear_reader reader;       /* must work until ear_destroy returns */
    ear_allocator allocator; /* likewise. Default: malloc and free */
    ear_output output;       /* default: EAR_OUTPUT_DEVICE */
    uint32_t pull_rate_hz;   /* the rate of ear_pull, 8,000 to 384,000. Default: 48,000 */
    ear_simd simd;           /* the most to use. Default: EAR_SIMD_BEST */
    uint32_t objects;        /* alive at once. Default: 4,096 */
    uint32_t commands;       /* on their way, or waiting for their frame. Default: 4,096 */
    uint64_t memory_bytes;   /* the budget for media. Default: EAR_FROM_PROJECT */
    uint64_t seed;           /* decides every random choice. Default: 0 */
    double io_delay_s;       /* offline only: each read takes this long on the clock. Default: 0 */
    const ear_effect_type *effects; /* the game's own. These two arrays are copied */
    size_t effect_count;
    const ear_source_type *sources;
    size_t source_count;
    ear_timer timer;          /* default: the system's monotonic clock; offline, the time mixed */
    const char *device_id;    /* as for ear_choose_device. Default: NULL */
    bool watches_bank;        /* reload whenever the file at `bank_path` changes. Not offline */
    const char *capture_path; /* UTF-8: record all input there, for `earshot replay`; or NULL */
} ear_config;

/* The engine as of its last step. */
typedef struct ear_stats {
    int64_t frame;            /* the next frame to be mixed */
    uint32_t instances;       /* plays that have not ended */
    uint32_t paused;          /* those of them that are paused */
    uint32_t looping;         /* those that may go on for ever: not paused, no transition due */
    uint32_t real_voices;     /* files being mixed */
    uint32_t virtual_voices;  /* files that keep time unheard */
    uint32_t loads_pending;   /* `load` commands that have no answer yet */
    uint64_t media_bytes;     /* counted against the budget */
    uint64_t dropped_notices; /* lost because the game did not poll */
    ear_simd simd;            /* the instruction set in use */
    bool sounding;            /* something is being mixed, if only a tail */
    bool has_device;          /* sound is going to a device that Earshot opened */
    bool capture_has_failed;  /* it has stopped early, because the disk is full or too slow */
} ear_stats;

/* A configuration to start from. Needs no engine, and cannot fail. */
EAR_API ear_config ear_default_config(void);

/* Opens the bank, reads no media but that of `preload` events, and starts the threads. The caller
 * owns *engine, which is NULL on failure: EAR_ERROR_ARGUMENT, _MEMORY, _READ, _NOT_A_BANK,
 * _VERSION, _DAMAGED or _WRITE. */
EAR_API ear_result ear_create(const ear_config *config, ear_engine **engine);

/* Stops the threads and frees everything. No other call may be running, ear_pull included. NULL is
 * ignored. */
EAR_API void ear_destroy(ear_engine *engine);

/* Takes a new bank while playing, without a click: from `reader`, which must then work until
 * ear_destroy, or for NULL from `bank_path` again. Handles, ids, values and loads carry over by
 * name, and media that has not changed stays in memory. `instances` keeps its old value.
 *
 * It reads the tables, then holds up other callers until the mixer's next step, so it is for
 * development. Not for the thread that calls ear_pull, unless offline. It fails as ear_create does,
 * or with EAR_ERROR_TIMEOUT, and the old bank then plays on. */
EAR_API ear_result ear_reload_bank(ear_engine *engine, const ear_reader *reader);

/* Sends the commands given since the last call, as one batch. Call it once a game frame. It never
 * waits for the mixer, and cannot fail. */
EAR_API void ear_update(ear_engine *engine);

/* Fills `frames` of interleaved stereo, any number at a time, for EAR_OUTPUT_PULL and _OFFLINE.
 * One thread at a time may call it. With EAR_OUTPUT_PULL it never locks, allocates or reads.
 * With EAR_OUTPUT_DEVICE it gives silence and EAR_ERROR_ARGUMENT. */
EAR_API ear_result ear_pull(ear_engine *engine, float *stereo, size_t frames);

/* How many frames of ear_pull's output come before frame 0 of the clock: the limiter's look-ahead,
 * and at other rates the converter's. 0 for a NULL engine. */
EAR_API uint32_t ear_pull_delay_frames(const ear_engine *engine);

/* All zero for a NULL engine. */
EAR_API ear_stats ear_get_stats(ear_engine *engine);

#endif
