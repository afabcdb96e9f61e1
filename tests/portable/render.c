#include "portable/render.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define BLOCK_FRAMES 441
#define FNV_START 0xCBF29CE484222325U

/* FNV-1a, which is short to write again in any language. */
static uint64_t hash(uint64_t state, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        state = (state ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    }
    return state;
}

static void take_notices(render *out) {
    for (ear_notice notice; ear_poll(out->engine, &notice); out->notices++) {
        const uint64_t fields[] = {notice.type, notice.reason, (uint64_t)notice.frame,
                                   notice.id,   notice.beat,   ear_id_of(notice.file)};
        unsigned char bytes[sizeof fields];
        memcpy(bytes, fields, sizeof fields);
        out->notice_hash = hash(out->notice_hash, bytes, sizeof bytes);
    }
}

render render_start(ear_config config, const char *bank_path) {
    config.bank_path = bank_path;
    config.output = EAR_OUTPUT_OFFLINE;
    render out = {
        .rate_hz = config.pull_rate_hz, .sound_hash = FNV_START, .notice_hash = FNV_START};
    ear_result result = ear_create(&config, &out.engine);
    if (result != EAR_OK) {
        fprintf(stderr, "%s: %s\n", bank_path, ear_result_text(result));
    }
    return out;
}

void render_until(render *out, uint64_t clock_frame) {
    uint64_t end = clock_frame * out->rate_hz / EAR_CLOCK_HZ;
    while (out->frames < end) {
        float stereo[2 * BLOCK_FRAMES];
        size_t frames =
            end - out->frames < BLOCK_FRAMES ? (size_t)(end - out->frames) : BLOCK_FRAMES;
        ear_update(out->engine);
        ear_pull(out->engine, stereo, frames);
        out->sound_hash = hash(out->sound_hash, stereo, 2 * frames * sizeof *stereo);
        out->frames += frames;
        take_notices(out);
    }
}

void render_print(const render *out, const char *name) {
    printf("%" PRIu32 " Hz, %s: %" PRIu64 " frames %016" PRIx64 ", %" PRIu64 " notices %016" PRIx64
           "\n",
           out->rate_hz, name, out->frames, out->sound_hash, out->notices, out->notice_hash);
}
