/* What a running game reads. The checksums are mended first, so that inputs get past them. */
#include "base/hash.h"
#include "engine/save/format.h"
#include "fuzz/exercise.h"
#include "fuzz/target.h"
#include "link/request.h"

#define LINK_TOKEN "0123456789abcdef"

/* The input is laid over the rig's bank, so one that is only tables still has its media. */
static bool run_bank(fuzz_rig *rig, blob input) {
    blob bank = blob_splice(rig->box, rig->bank, 0, MIN(input.bytes, rig->bank.bytes), input.data,
                            input.bytes);
    reseal_bank(bank);
    return exercise_bank(rig, blob_reader(&bank));
}

static void make_banks(fuzz_rig *rig, GPtrArray *seeds) {
    const ear_bank *bank = &rig->audio->tables;
    size_t table_bytes = bank->header->table_bytes;
    g_ptr_array_add(seeds, g_bytes_new(rig->bank.data, table_bytes));
    g_ptr_array_add(seeds, g_bytes_new(rig->bank.data, table_bytes + bank->setups[0].bytes + 1024));
}

static bool run_save(fuzz_rig *rig, blob input) {
    if (input.bytes >= EAR_SAVE_HEADER_BYTES) {
        uint64_t checksum = ear_checksum(input.data + 16, input.bytes - 16);
        memcpy(input.data + 8, &checksum, sizeof checksum);
    }
    g_autofree void *exact = g_memdup2(input.data, input.bytes);
    ear_engine *engine = exercise_start(rig);
    ear_command(engine, "music score");
    exercise_mix(engine, 1);
    bool is_restored = ear_restore(engine, exact, input.bytes) == EAR_OK;
    if (is_restored) {
        exercise_mix(engine, 4);
        ear_command(engine, "resume bus=master");
        exercise_mix(engine, 4);
        assert_int_equal(ear_save(engine, EAR_SAVE_ALL, NULL, 0, &(size_t){0}), EAR_ERROR_FULL);
    }
    ear_destroy(engine);
    return is_restored;
}

static void make_saves(fuzz_rig *rig, GPtrArray *seeds) {
    static const char *const commands[] = {"volume music 0.5", "mono on", "calibrate audio 20ms",
                                           "pause score"};
    ear_engine *engine = exercise_start(rig);
    exercise_events(engine, &rig->audio->tables);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_int_equal(ear_command(engine, commands[i]), EAR_OK);
        exercise_mix(engine, 5);
        char save[4096];
        size_t bytes = 0;
        assert_int_equal(ear_save(engine, EAR_SAVE_ALL, save, sizeof save, &bytes), EAR_OK);
        g_ptr_array_add(seeds, g_bytes_new(save, bytes));
    }
    ear_destroy(engine);
}

/* The line goes straight to the server's reader, with no socket. */
static bool run_link(fuzz_rig *rig, blob input) {
    ear_look look = {0};
    g_autofree char *exact = g_memdup2(input.data, MAX(input.bytes, 1));
    if (ear_request_read(exact, input.bytes, LINK_TOKEN, &look) != EAR_REQUEST_LOOK) {
        return false;
    }
    assert_true(g_str_has_prefix((char *)input.data, "earshot " LINK_TOKEN " "));
    ear_engine *engine = exercise_start(rig);
    assert_true(ear_profile_start(engine));
    size_t capacity = ear_profile_report_bytes(engine);
    g_autofree char *report = g_malloc(capacity);
    static const char *const commands[] = {"load level", "play birds", "music score"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        ear_command(engine, commands[i]);
        exercise_mix(engine, 1);
        size_t length = ear_profile_look(engine, look, 0, report, capacity);
        assert_memory_equal(report + length - 5, "\nend\n", 5);
    }
    ear_destroy(engine);
    return true;
}

const fuzz_target BANK_TARGET = {"bank", run_bank, make_banks};
const fuzz_target SAVE_TARGET = {"save", run_save, make_saves};
const fuzz_target LINK_TARGET = {"link", run_link, NULL};
