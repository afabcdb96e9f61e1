#include "engine/live/capture.h"

#include "base/hash.h"
#include "engine/live/capture_format.h"
#include "platform/file.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Two seconds of a game that moves 256 objects in each frame. */
    JOURNAL_INPUTS = 32768,
    INPUTS_PER_BLOCK = 1024,
    NAP_US = 20000,
    /* With no input, the file still says this often how far the game has got. */
    IDLE_FRAMES = EAR_CLOCK_HZ / 4,
};

struct ear_capture {
    ear_journal journal;
    ear_allocator allocator;
    ear_thread *thread;
    _Atomic bool is_closing;
    _Atomic bool has_failed;

    ear_mutex *mutex; /* over the rest */
    ear_sink sink;
    int64_t written_frames;
    int64_t cue_lists;
    ear_input block[INPUTS_PER_BLOCK];
};

static void write_block(ear_capture *capture, ear_block_kind kind, uint64_t number,
                        const void *bytes, size_t length) {
    ear_block_header header = {kind, (uint32_t)length, number, ear_checksum(bytes, length), 0};
    header.header_checksum = ear_checksum(&header, offsetof(ear_block_header, header_checksum));
    if (atomic_load(&capture->has_failed) ||
        !ear_sink_write(capture->sink, &header, sizeof header) ||
        !ear_sink_write(capture->sink, bytes, length)) {
        atomic_store(&capture->has_failed, true);
    }
}

static void flush(ear_capture *capture, int64_t least_new_frames) {
    ear_ring *ring = &capture->journal.inputs;
    ear_mutex_lock(capture->mutex);
    int64_t whole_frames = atomic_load(&capture->journal.whole_frames);
    uint32_t left = ear_ring_ready(ring);
    while (left > 0 || whole_frames - capture->written_frames >= least_new_frames) {
        uint32_t count = (uint32_t)ear_min(left, INPUTS_PER_BLOCK);
        for (uint32_t i = 0; i < count; i++) {
            ear_ring_take(ring, &capture->block[i]);
        }
        left -= count;
        capture->written_frames = left == 0 ? whole_frames : capture->written_frames;
        write_block(capture, EAR_BLOCK_INPUTS, (uint64_t)capture->written_frames, capture->block,
                    count * sizeof(ear_input));
    }
    ear_mutex_unlock(capture->mutex);
}

void ear_capture_flush(ear_capture *capture) {
    if (capture) {
        flush(capture, IDLE_FRAMES);
    }
}

static void run(void *user) {
    ear_capture *capture = user;
    for (; !atomic_load(&capture->is_closing); ear_sleep_us(NAP_US)) {
        ear_capture_flush(capture);
    }
}

static void write_tables(ear_capture *capture, const ear_world *world) {
    write_block(capture, EAR_BLOCK_TABLES, world->reload.edition, world->bank.header,
                world->bank.header->table_bytes);
}

static void write_start(ear_capture *capture, const ear_config *config, const ear_world *world) {
    ear_capture_header header = {.version = EAR_CAPTURE_VERSION};
    memcpy(header.magic, EAR_CAPTURE_MAGIC, sizeof header.magic);
    ear_capture_setup setup = {
        .seed = config->seed,
        .objects = config->objects,
        .commands = config->commands,
        .rate_hz = config->output == EAR_OUTPUT_DEVICE ? EAR_CLOCK_HZ : config->pull_rate_hz,
        .plugin_count = (uint32_t)(config->effect_count + config->source_count),
    };
    atomic_store(&capture->has_failed, !ear_sink_write(capture->sink, &header, sizeof header));
    write_block(capture, EAR_BLOCK_SETUP, 0, &setup, sizeof setup);
    write_tables(capture, world);
}

ear_result ear_capture_start(ear_capture **capture, ear_arena *arena, const ear_config *config,
                             const ear_world *world) {
    ear_capture *made = EAR_NEW(arena, ear_capture, 1);
    if (made) {
        ear_ring_init(&made->journal.inputs, arena, JOURNAL_INPUTS, sizeof(ear_input));
        made->mutex = ear_mutex_create(arena);
    }
    if (!made || !made->mutex) {
        return EAR_ERROR_MEMORY;
    }
    made->allocator = config->allocator;
    if (!ear_sink_open(&made->sink, config->capture_path)) {
        ear_mutex_destroy(made->mutex);
        return EAR_ERROR_WRITE;
    }
    *capture = made;
    write_start(made, config, world);
    if (config->output != EAR_OUTPUT_OFFLINE) {
        made->thread = ear_thread_start(arena, "earshot capture", run, made);
    }
    if (config->output != EAR_OUTPUT_OFFLINE && !made->thread) {
        return EAR_ERROR_MEMORY;
    }
    return atomic_load(&made->has_failed) ? EAR_ERROR_WRITE : EAR_OK;
}

ear_journal *ear_capture_journal(ear_capture *capture) {
    return capture ? &capture->journal : NULL;
}

static uint32_t chunk_count(const ear_bank *bank) {
    return bank->header->pages.count + bank->header->setups.count;
}

static const ear_bank_chunk *chunk_at(const ear_bank *bank, uint32_t index) {
    uint32_t pages = bank->header->pages.count;
    return index < pages ? &bank->pages[index] : &bank->setups[index - pages];
}

static int compare_checksums(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* One that cannot be read is left out: the game could not have played it either. */
static void write_chunks_lacking_in(ear_capture *capture, const ear_world *world,
                                    const ear_bank *other) {
    uint64_t *known = ear_allocate(&capture->allocator, chunk_count(other), sizeof *known);
    void *bytes = capture->allocator.allocate(capture->allocator.user, EAR_MAX_CHUNK_BYTES);
    for (uint32_t i = 0; known && i < chunk_count(other); i++) {
        known[i] = chunk_at(other, i)->checksum;
    }
    if (known && bytes) {
        qsort(known, chunk_count(other), sizeof *known, compare_checksums);
    } else {
        atomic_store(&capture->has_failed, true);
    }
    for (uint32_t i = 0; known && bytes && i < chunk_count(&world->bank); i++) {
        const ear_bank_chunk *chunk = chunk_at(&world->bank, i);
        uint64_t offset_bytes = world->bank.header->table_bytes + chunk->offset_bytes;
        if (!bsearch(&chunk->checksum, known, chunk_count(other), sizeof *known,
                     compare_checksums) &&
            world->reader.read(world->reader.user, offset_bytes, bytes, chunk->bytes)) {
            ear_mutex_lock(capture->mutex);
            write_block(capture, EAR_BLOCK_CHUNK, chunk->checksum, bytes, chunk->bytes);
            ear_mutex_unlock(capture->mutex);
        }
    }
    ear_free(&capture->allocator, bytes);
    ear_free(&capture->allocator, known);
}

void ear_capture_add_bank(ear_capture *capture, const ear_world *old, const ear_world *world) {
    if (capture) {
        write_chunks_lacking_in(capture, old, &world->bank);
        write_chunks_lacking_in(capture, world, &old->bank);
        ear_mutex_lock(capture->mutex);
        write_tables(capture, world);
        ear_mutex_unlock(capture->mutex);
    }
}

int64_t ear_capture_add_cues(ear_capture *capture, const ear_cue_list *list) {
    if (!capture) {
        return 0;
    }
    const uint32_t counts[] = {list->count, list->end_count};
    size_t cue_bytes = list->count * sizeof *list->cues;
    size_t length = sizeof counts + cue_bytes + list->end_count * sizeof *list->ends;
    unsigned char *bytes = ear_allocate(&capture->allocator, length, 1);
    ear_mutex_lock(capture->mutex);
    int64_t number = ++capture->cue_lists;
    if (bytes) {
        memcpy(bytes, counts, sizeof counts);
        memcpy(bytes + sizeof counts, list->cues, cue_bytes);
        memcpy(bytes + sizeof counts + cue_bytes, list->ends, length - sizeof counts - cue_bytes);
        write_block(capture, EAR_BLOCK_CUES, (uint64_t)number, bytes, length);
    } else {
        atomic_store(&capture->has_failed, true);
    }
    ear_mutex_unlock(capture->mutex);
    ear_free(&capture->allocator, bytes);
    return number;
}

bool ear_capture_has_failed(const ear_capture *capture) {
    return capture &&
           (atomic_load(&capture->has_failed) || atomic_load(&capture->journal.has_overflowed));
}

void ear_capture_finish(ear_capture *capture) {
    if (!capture) {
        return;
    }
    atomic_store(&capture->is_closing, true);
    ear_thread_join(capture->thread);
    flush(capture, 1);
    write_block(capture, EAR_BLOCK_END, atomic_load(&capture->journal.has_overflowed), "", 0);
    ear_sink_close(capture->sink);
    ear_mutex_destroy(capture->mutex);
}
