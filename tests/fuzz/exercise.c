#include "fuzz/exercise.h"

#include "base/hash.h"

#include <math.h>

enum {
    MOST_NAMES = 96,
    LARGEST_ALLOCATION_BYTES = 24 << 20,
};

static void *allocate_modestly(G_GNUC_UNUSED void *user, size_t bytes) {
    return bytes <= LARGEST_ALLOCATION_BYTES ? malloc(bytes) : NULL;
}

ear_config exercise_config(ear_reader reader) {
    ear_config config = ear_default_config();
    config.reader = reader;
    config.allocator.allocate = allocate_modestly;
    config.output = EAR_OUTPUT_OFFLINE;
    config.simd = EAR_SIMD_AVX2;
    config.objects = 16;
    config.commands = 64;
    return config;
}

ear_engine *exercise_start(fuzz_rig *rig) {
    ear_config config = exercise_config(blob_reader(&rig->bank));
    ear_engine *engine = NULL;
    assert_int_equal(ear_create(&config, &engine), EAR_OK);
    return engine;
}

static void check_notice(ear_engine *engine, const ear_notice *notice) {
    assert_true(*ear_notice_type_name(notice->type));
    const char *const texts[] = {notice->event, notice->what, notice->file, notice->cue.key,
                                 notice->cue.data};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_true(!texts[i] || strlen(texts[i]) < EAR_MAX_TABLE_BYTES);
    }
    if (notice->type == EAR_NOTICE_BEAT || notice->type == EAR_NOTICE_CUE) {
        ear_position position = ear_get_position(engine, notice->instance, EAR_TIME_MIXED);
        assert_true(isfinite(position.song_s));
        ear_nearest_cue(engine, notice->instance, NULL, position.song_s, &(ear_cue_match){0});
    }
}

uint64_t exercise_mix(ear_engine *engine, int steps) {
    uint64_t checksum = 0;
    ear_update(engine);
    for (int step = 0; step < steps; step++) {
        float samples[2 * EAR_STEP_FRAMES];
        assert_int_equal(ear_pull(engine, samples, EAR_STEP_FRAMES), EAR_OK);
        bool is_within_full_scale = true;
        for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
            is_within_full_scale &= fabsf(samples[i]) <= 1;
        }
        assert_true(is_within_full_scale);
        checksum = checksum * 3 + ear_checksum(samples, sizeof samples);
        for (ear_notice notice; ear_poll(engine, &notice);) {
            check_notice(engine, &notice);
        }
    }
    return checksum;
}

static void start(ear_engine *engine, const ear_bank *bank, const ear_bank_name *name) {
    if (name->scope == EAR_SCOPE_GROUP) {
        ear_load(engine, name->id);
    } else if (name->scope == EAR_SCOPE_EVENT &&
               (bank->events[name->index].flags & EAR_EVENT_IS_MUSIC)) {
        ear_music(engine, name->id, EAR_DEFAULT_FADE, true);
    } else if (name->scope == EAR_SCOPE_EVENT) {
        ear_play(engine, name->id, ear_named_object(engine, "hero"));
    }
}

static void change(ear_engine *engine, const ear_bank *bank, const ear_bank_name *name) {
    if (name->scope == EAR_SCOPE_PARAMETER) {
        ear_set_parameter(engine, EAR_GLOBAL, name->id, 0.7F);
    } else if (name->scope == EAR_SCOPE_SNAPSHOT) {
        ear_command_data command = ear_default_command(EAR_COMMAND_SNAPSHOT);
        command.name = name->id;
        command.on = true;
        ear_send(engine, &command, NULL);
    } else if (name->scope >= EAR_SCOPE_VALUES) {
        const char *owner =
            ear_bank_text(bank, bank->switches[name->scope - EAR_SCOPE_VALUES].name);
        ear_set_switch(engine, EAR_GLOBAL, ear_id_of(owner), name->id);
        exercise_mix(engine, 1);
    }
}

uint64_t exercise_events(ear_engine *engine, const ear_bank *bank) {
    static const char *const commands[] = {
        "move hero 3 0 -2",    "signal menu.open",     "occlude hero 0.5",
        "pause bus=master",    "seek bus=master 45ms", "resume bus=master",
        "finish bus=master 2", "release on=hero",      "report"};
    uint32_t count = MIN(bank->header->names.count, MOST_NAMES);
    for (uint32_t i = 0; i < count; i++) {
        start(engine, bank, &bank->names[i]);
    }
    uint64_t checksum = exercise_mix(engine, 3);
    for (uint32_t i = 0; i < count; i++) {
        change(engine, bank, &bank->names[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        ear_command(engine, commands[i]);
        checksum += exercise_mix(engine, 1);
    }
    return checksum;
}

static void save_and_restore(ear_engine *engine) {
    char save[8192];
    size_t bytes = 0;
    if (ear_save(engine, EAR_SAVE_ALL, save, sizeof save, &bytes) == EAR_OK) {
        assert_int_equal(ear_restore(engine, save, bytes), EAR_OK);
    }
}

bool exercise_bank(fuzz_rig *rig, ear_reader reader) {
    ear_config config = exercise_config(reader);
    ear_engine *engine = NULL;
    if (ear_create(&config, &engine) != EAR_OK) {
        return false;
    }
    ear_bank bank;
    assert_int_equal(ear_bank_open(&bank, &reader, &config.allocator), EAR_OK);
    exercise_events(engine, &bank);
    save_and_restore(engine);
    const ear_reader editions[] = {blob_reader(&rig->bank), reader};
    for (size_t i = 0; i < G_N_ELEMENTS(editions); i++) {
        exercise_mix(engine, 1);
        ear_reload_bank(engine, &editions[i]);
    }
    ear_command(engine, "stop bus=master fade=1ms");
    exercise_mix(engine, 2);
    ear_destroy(engine);
    ear_bank_close(&bank, &config.allocator);
    return true;
}
