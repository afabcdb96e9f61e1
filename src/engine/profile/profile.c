/* Starting the profiler, and a look as a whole. */
#include "engine/profile/state.h"

enum {
    MOST_ROWS = 32768,
    SPARE_ROWS = 256,
    USUAL_LINE_BYTES = 160,
    BASE_REPORT_BYTES = 512 << 10,
    WATCH_FRAMES = 2 * EAR_CLOCK_HZ,
};

static ear_profile *make_profile(const ear_engine *engine) {
    ear_arena arena = {.allocator = engine->config.allocator};
    uint32_t rows =
        (uint32_t)ear_min(2 * (int64_t)ear_profile_instance_limit(engine) + SPARE_ROWS, MOST_ROWS);
    ear_profile *profile = EAR_NEW(&arena, ear_profile, 1);
    ear_census census = {.rows = EAR_NEW(&arena, ear_census_row, rows), .capacity = rows};
    ear_log log = {.entries = EAR_NEW(&arena, ear_log_entry, EAR_LOG_ENTRIES),
                   .tapped = atomic_load(&engine->mailbox.notices.taken)};
    ear_mutex *mutex = arena.failed ? NULL : ear_mutex_create(&arena);
    if (!mutex) {
        ear_arena_free(&arena);
        return NULL;
    }
    int64_t lines = (int64_t)rows + engine->bank.header->files.count;
    *profile =
        (ear_profile){.arena = arena,
                      .mutex = mutex,
                      .started_ns = ear_monotonic_ns(),
                      .report_bytes = (size_t)ear_min(BASE_REPORT_BYTES + lines * USUAL_LINE_BYTES,
                                                      EAR_PROFILE_MAX_BYTES),
                      .log = log,
                      .census = census};
    return profile;
}

bool ear_profile_start(ear_engine *engine) {
    ear_mutex_lock(engine->mutex);
    if (!engine->profile) {
        engine->profile = make_profile(engine);
    }
    ear_mutex_unlock(engine->mutex);
    return engine->profile != NULL;
}

size_t ear_profile_report_bytes(ear_engine *engine) {
    return engine->profile->report_bytes;
}

void ear_profile_free(ear_engine *engine) {
    ear_profile *profile = engine->profile;
    if (profile) {
        ear_arena arena = profile->arena;
        ear_mutex_destroy(profile->mutex);
        ear_arena_free(&arena);
    }
}

static void write_totals(ear_engine *engine, ear_report_text *text) {
    ear_stats stats = ear_get_stats(engine);
    ear_mutex_lock(engine->mutex);
    uint32_t voices = engine->bank.settings->voices;
    uint64_t budget_bytes = ear_profile_budget_bytes(engine);
    ear_mutex_unlock(engine->mutex);
    const int64_t numbers[] = {stats.frame,
                               stats.instances,
                               ear_profile_instance_limit(engine),
                               stats.real_voices,
                               stats.virtual_voices,
                               voices,
                               (int64_t)stats.media_bytes,
                               budget_bytes > INT64_MAX ? INT64_MAX : (int64_t)budget_bytes,
                               engine->config.output == EAR_OUTPUT_DEVICE && !stats.has_device,
                               ear_gauge_read(&engine->mailbox, EAR_GAUGE_DROPPED_NOTICES)};
    ear_line_begin(text, "totals");
    for (size_t i = 0; i < EAR_COUNT_OF(numbers); i++) {
        ear_line_add_number(text, numbers[i]);
    }
    ear_line_end(text);
}

static void write_load(ear_engine *engine, ear_report_text *text) {
    uint64_t load = atomic_exchange(&engine->profile->load, 0);
    double worst_step_ns = (double)atomic_exchange(&engine->profile->worst_step_ns, 0);
    double work_ns = (double)(load & ((UINT64_C(1) << EAR_LOAD_TIME_BITS) - 1));
    double frames = (double)(load >> EAR_LOAD_TIME_BITS);
    bool is_for_device = engine->config.output == EAR_OUTPUT_DEVICE;
    double frame_ns = 1e9 / (is_for_device ? EAR_CLOCK_HZ : engine->config.pull_rate_hz);
    if (frames > 0) {
        ear_line_begin(text, "load");
        ear_line_add_scaled(text, work_ns / (frames * frame_ns), 1e6);
        ear_line_add_scaled(text, worst_step_ns / (EAR_STEP_FRAMES * 1e9 / EAR_CLOCK_HZ), 1e6);
        ear_line_end(text);
    }
}

/* Holding off reloads keeps the bank and the mixer as they are, and holds up no other caller. */
static void write_buses(ear_engine *engine, ear_report_text *text) {
    const ear_bank *bank = &engine->bank;
    ear_mutex_lock(engine->reloading.mutex);
    for (uint32_t i = 0; i < bank->header->buses.count; i++) {
        ear_meter meter = ear_playback_meter(engine->playback, i);
        ear_line_begin(text, "bus");
        ear_line_add_text(text, ear_bank_text(bank, bank->buses[i].name));
        ear_line_add_number(text, i == EAR_MASTER_BUS ? -1 : (int64_t)bank->buses[i].parent);
        for (int side = 0; side < 2; side++) {
            ear_line_add_scaled(text, meter.peak[side], 1e6);
            ear_line_add_scaled(text, meter.rms[side], 1e6);
        }
        ear_line_end(text);
    }
    ear_mutex_unlock(engine->reloading.mutex);
}

size_t ear_profile_look(ear_engine *engine, ear_look look, uint32_t patience_ms, char *text,
                        size_t capacity) {
    ear_profile *profile = engine->profile;
    const size_t end_bytes = sizeof "end";
    ear_report_text report = {.capacity = capacity > end_bytes ? capacity - end_bytes : 0};
    report.bytes = text;
    ear_mutex_lock(profile->mutex);
    profile->watch_end_frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME) + WATCH_FRAMES;
    ear_line_begin(&report, "earshot");
    ear_line_add_number(&report, EAR_PROFILE_VERSION);
    ear_line_add_number(&report, profile->started_ns);
    ear_line_end(&report);
    write_totals(engine, &report);
    write_load(engine, &report);
    write_buses(engine, &report);
    ear_profile_write_log(engine, &report, look.next_entry);
    if (look.parts & EAR_LOOK_VOICES) {
        ear_profile_write_voices(engine, &report, patience_ms);
    }
    if (look.parts & EAR_LOOK_FILES) {
        ear_profile_write_files(engine, &report, look.next_file);
    }
    ear_mutex_unlock(profile->mutex);
    report.capacity = capacity;
    ear_line_begin(&report, "end");
    ear_line_end(&report);
    return report.length;
}
