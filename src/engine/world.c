#include "engine/world.h"

#include "platform/file.h"

#include <string.h>

typedef struct kept_text {
    char *bytes;
    size_t length;
} kept_text;

/* Most reloads change no name, and so add nothing. */
static const char *keep_text(ear_queue *texts, const ear_bank *bank,
                             const ear_allocator *allocator) {
    kept_text text = {.length = bank->header->text.count};
    texts->record_bytes = sizeof text;
    for (size_t i = 0; i < texts->count; i++) {
        const kept_text *old = ear_queue_at(texts, i);
        if (old->length == text.length && memcmp(old->bytes, bank->text, text.length) == 0) {
            return old->bytes;
        }
    }
    text.bytes =
        ear_queue_reserve(texts, allocator) ? ear_allocate(allocator, text.length, 1) : NULL;
    if (text.bytes) {
        memcpy(text.bytes, bank->text, text.length);
        ear_queue_push(texts, &text);
    }
    return text.bytes;
}

void ear_world_free_texts(ear_queue *texts, const ear_allocator *allocator) {
    while (texts->count > 0) {
        ear_free(allocator, ((kept_text *)ear_queue_pop(texts))->bytes);
    }
    ear_queue_free(texts, allocator);
}

static ear_result fill(ear_world *world, const ear_config *config, const char *path,
                       ear_queue *texts) {
    ear_result result = EAR_OK;
    if (!world->reader.read) {
        result = ear_file_open(&world->reader, path, &config->allocator);
        world->owns_reader = result == EAR_OK;
    }
    if (result == EAR_OK) {
        result = ear_bank_open(&world->bank, &world->reader, &config->allocator);
    }
    if (result != EAR_OK) {
        return result;
    }
    world->bank.text = keep_text(texts, &world->bank, &config->allocator);
    ear_exchange_init(&world->exchange, &world->arena, &world->bank);
    if (world->bank.text && !world->arena.failed) {
        world->loader = ear_loader_create(&world->arena, &world->exchange, config, world->reader);
    }
    return world->loader ? EAR_OK : EAR_ERROR_MEMORY;
}

ear_result ear_world_open(ear_world **world, const ear_config *config, const char *path,
                          ear_reader reader, ear_queue *texts) {
    *world = ear_allocate(&config->allocator, 1, sizeof **world);
    if (!*world) {
        return EAR_ERROR_MEMORY;
    }
    (*world)->arena.allocator = config->allocator;
    (*world)->reader = reader;
    ear_result result = fill(*world, config, path, texts);
    if (result != EAR_OK) {
        ear_world_close(*world);
        *world = NULL;
    }
    return result;
}

void ear_world_close(ear_world *world) {
    while (world) {
        ear_allocator allocator = world->arena.allocator;
        ear_world *older = world->older;
        ear_loader_destroy(world->loader);
        ear_arena_free(&world->arena);
        ear_bank_close(&world->bank, &allocator);
        if (world->owns_reader) {
            ear_file_close(&world->reader, &allocator);
        }
        ear_free(&allocator, world);
        world = older;
    }
}
