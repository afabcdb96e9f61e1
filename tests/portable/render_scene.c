/* Renders a scene through the public API, and prints hashes of its sound and its notices. Every
 * platform must print the same. It needs only standard C. */
#include <earshot/earshot.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK_FRAMES 441
#define FNV_START 0xCBF29CE484222325U

typedef struct render {
    ear_engine *engine;
    uint32_t rate_hz;
    uint64_t frames;
    uint64_t notices;
    uint64_t sound_hash;
    uint64_t notice_hash;
} render;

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
        out->notice_hash = hash(out->notice_hash, fields, sizeof fields);
    }
}

static void pull_until(render *out, uint64_t clock_frame) {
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

/* A line that starts with a time such as `4800f` is a command. The rest are comments. */
static bool perform(render *out, FILE *scene) {
    for (char line[256]; fgets(line, sizeof line, scene);) {
        char *unit = NULL;
        uint64_t frame = strtoull(line, &unit, 10);
        if (*unit != 'f') {
            continue;
        }
        pull_until(out, frame);
        line[strcspn(line, "\r\n")] = '\0';
        if (ear_command(out->engine, unit + 1) != EAR_OK) {
            char why[256];
            ear_command_error(out->engine, why, sizeof why);
            fprintf(stderr, "%s: %s\n", line, why);
            return false;
        }
    }
    return true;
}

static bool print_render(const char *bank_path, FILE *scene, uint32_t rate_hz, ear_simd simd) {
    ear_config config = ear_default_config();
    config.bank_path = bank_path;
    config.output = EAR_OUTPUT_OFFLINE;
    config.pull_rate_hz = rate_hz;
    config.simd = simd;
    config.seed = 7;
    render out = {.rate_hz = rate_hz, .sound_hash = FNV_START, .notice_hash = FNV_START};
    ear_result result = ear_create(&config, &out.engine);
    if (result != EAR_OK) {
        fprintf(stderr, "%s: %s\n", bank_path, ear_result_text(result));
        return false;
    }
    rewind(scene);
    bool is_done = perform(&out, scene);
    ear_destroy(out.engine);
    printf("%" PRIu32 " Hz, %s: %" PRIu64 " frames %016" PRIx64 ", %" PRIu64 " notices %016" PRIx64
           "\n",
           rate_hz, simd == EAR_SIMD_NONE ? "plain C" : "vectors", out.frames, out.sound_hash,
           out.notices, out.notice_hash);
    return is_done;
}

int main(int argc, char **argv) {
    FILE *scene = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!scene) {
        fputs("Usage: render_scene BANK SCENE\n", stderr);
        return 2;
    }
    bool is_done = print_render(argv[1], scene, 48000, EAR_SIMD_NONE) &&
                   print_render(argv[1], scene, 48000, EAR_SIMD_BEST) &&
                   print_render(argv[1], scene, 44100, EAR_SIMD_BEST);
    return fclose(scene) == 0 && is_done ? 0 : 1;
}
