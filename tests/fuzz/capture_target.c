/* An input is a capture's blocks. An empty block of tables stands for the rig's own, which keeps
 * mutations on the commands and the news. */
#include "base/hash.h"
#include "fuzz/exercise.h"
#include "fuzz/target.h"
#include "replay/replay.h"

enum {
    MOST_FRAMES = 32 * EAR_STEP_FRAMES,
    MOST_SLOTS = 256,
};

/* Takes the next block off the front. Its body is cut to what is there. */
static bool take_block(blob *rest, ear_block_header *header, blob *body) {
    if (rest->bytes < sizeof *header) {
        return false;
    }
    memcpy(header, rest->data, sizeof *header);
    *body = (blob){rest->data + sizeof *header, MIN(header->bytes, rest->bytes - sizeof *header)};
    *rest = (blob){body->data + body->bytes, rest->bytes - sizeof *header - body->bytes};
    return true;
}

static void append_block(GByteArray *file, ear_block_header header, blob body) {
    header.bytes = (uint32_t)body.bytes;
    header.checksum = ear_checksum(body.data, body.bytes);
    header.header_checksum = ear_checksum(&header, offsetof(ear_block_header, header_checksum));
    g_byte_array_append(file, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(file, body.data, header.bytes);
}

static const char *write_capture(fuzz_rig *rig, blob blocks) {
    g_autoptr(GByteArray) file = g_byte_array_new();
    ear_capture_header opening = {EAR_CAPTURE_MAGIC, EAR_CAPTURE_VERSION, 0};
    g_byte_array_append(file, (const uint8_t *)&opening, sizeof opening);
    ear_block_header header;
    for (blob body; take_block(&blocks, &header, &body);) {
        if (header.kind == EAR_BLOCK_TABLES && body.bytes == 0) {
            body = (blob){rig->bank.data, rig->audio->tables.header->table_bytes};
        } else if (header.kind == EAR_BLOCK_TABLES) {
            reseal_bank(body);
        }
        append_block(file, header, body);
    }
    g_byte_array_append(file, blocks.data, (guint)blocks.bytes);
    return sandbox_write_bytes(rig->box, "game.capture", file->data, file->len);
}

static bool run_capture(fuzz_rig *rig, blob input) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(capture_file) capture = capture_read(write_capture(rig, input), list);
    expect_verdict(capture != NULL, list);
    if (!capture) {
        return false;
    }
    /* Long captures and large pools are sound, but slow. */
    capture->frames = MIN(capture->frames, MOST_FRAMES);
    capture->setup.objects = MIN(capture->setup.objects, MOST_SLOTS);
    capture->setup.commands = MIN(capture->setup.commands, MOST_SLOTS);
    const char *path = sandbox_path(rig->box, "replay.wav");
    return expect_verdict(replay_to_file(capture, rig->audio, path, list), list) &&
           sound_peak(sound_load(rig->box, path)) >= 0;
}

static blob capture_game(fuzz_rig *rig) {
    ear_config config = exercise_config(blob_reader(&rig->bank));
    config.capture_path = sandbox_path(rig->box, "game.capture");
    ear_engine *engine = NULL;
    assert_int_equal(ear_create(&config, &engine), EAR_OK);
    ear_instance song = ear_play(engine, ear_id_of("song"), EAR_GLOBAL);
    exercise_mix(engine, 2);
    assert_int_equal(ear_add_cue(engine, song, 0.03, 0.01, "K", "", NULL), EAR_OK);
    exercise_events(engine, &rig->audio->tables);
    assert_int_equal(ear_reload_bank(engine, &config.reader), EAR_OK);
    char save[4096];
    size_t bytes = 0;
    assert_int_equal(ear_save(engine, EAR_SAVE_ALL, save, sizeof save, &bytes), EAR_OK);
    assert_int_equal(ear_restore(engine, save, bytes), EAR_OK);
    exercise_mix(engine, 3);
    ear_destroy(engine);
    blob file = blob_read(rig->box, "game.capture");
    return (blob){file.data + sizeof(ear_capture_header), file.bytes - sizeof(ear_capture_header)};
}

static void make_capture(fuzz_rig *rig, GPtrArray *seeds) {
    blob blocks = capture_game(rig);
    GByteArray *seed = g_byte_array_new();
    ear_block_header header;
    for (blob body; take_block(&blocks, &header, &body);) {
        body.bytes = header.kind == EAR_BLOCK_TABLES ? 0 : body.bytes;
        append_block(seed, header, body);
    }
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
}

const fuzz_target CAPTURE_TARGET = {"capture", run_capture, make_capture};
