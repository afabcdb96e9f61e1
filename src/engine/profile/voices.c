/* The census of what plays: asking the audio thread for one, and writing it out. */
#include "engine/profile/state.h"

enum {
    NAP_US = 2000,
    FRESH_FRAMES = EAR_CLOCK_HZ / 2,
    ROWS_AT_ONCE = 64,
};

static bool take_census(ear_engine *engine, uint32_t patience_ms) {
    ear_profile *profile = engine->profile;
    int64_t frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
    int turn = profile->census_turn;
    if (turn == EAR_CENSUS_IDLE ||
        (turn == EAR_CENSUS_DONE && frame - profile->census_frame > FRESH_FRAMES)) {
        ear_census *census = &profile->census;
        *census = (ear_census){.rows = census->rows, .capacity = census->capacity};
        profile->census_turn = EAR_CENSUS_ASKED;
    }
    int64_t deadline_ns = ear_monotonic_ns() + (int64_t)patience_ms * 1000000;
    while (profile->census_turn != EAR_CENSUS_DONE) {
        if (ear_monotonic_ns() >= deadline_ns) {
            return false;
        }
        ear_sleep_us(NAP_US);
    }
    return true;
}

static bool write_row(ear_report_text *text, const ear_census_row *row,
                      const ear_object_label *object) {
    static const char *const states[EAR_ROW_STATE_COUNT] = {
        [EAR_ROW_REAL] = "real",       [EAR_ROW_FADING] = "fading",   [EAR_ROW_MUTED] = "muted",
        [EAR_ROW_VIRTUAL] = "virtual", [EAR_ROW_STARVED] = "starved", [EAR_ROW_PAUSED] = "paused",
        [EAR_ROW_QUEUED] = "queued",   [EAR_ROW_LOADING] = "loading", [EAR_ROW_SYNCING] = "syncing",
        [EAR_ROW_RESTING] = "resting"};
    ear_line_begin(text, "voice");
    ear_line_add_number(text, (int64_t)row->instance.bits);
    ear_line_add_text(text, row->event);
    ear_line_add_object(text, object);
    ear_line_add_text(text, row->file);
    ear_line_add_text(text, row->bus);
    ear_line_add_scaled(text, row->gain, 1e6);
    ear_line_add_scaled(text, row->distance_m, 100);
    ear_line_add_scaled(text, row->far_m, 100);
    ear_line_add_number(text, row->priority);
    ear_line_add_text(text, states[row->state]);
    ear_line_add_cause(text, (ear_reason)row->reason, row->cause);
    return ear_line_end(text);
}

/* Only a few at a time, so that the game never waits long for its mutex. Returns how many fit. */
static uint32_t write_rows(ear_engine *engine, ear_report_text *text, const ear_census_row *rows,
                           uint32_t count) {
    ear_object_label objects[ROWS_AT_ONCE];
    uint32_t written = 0;
    ear_mutex_lock(engine->mutex);
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = ear_object_names_label(&engine->object_names, rows[i].object);
    }
    ear_mutex_unlock(engine->mutex);
    for (uint32_t i = 0; i < count; i++) {
        written += write_row(text, &rows[i], &objects[i]);
    }
    return written;
}

void ear_profile_write_voices(ear_engine *engine, ear_report_text *text, uint32_t patience_ms) {
    const ear_census *census = &engine->profile->census;
    if (!take_census(engine, patience_ms)) {
        return;
    }
    ear_line_begin(text, "voices");
    ear_line_add_number(text, (int64_t)census->count + census->left_out);
    ear_line_end(text);
    for (uint32_t first = 0; first < census->count; first += ROWS_AT_ONCE) {
        uint32_t count = (uint32_t)ear_min(census->count - first, ROWS_AT_ONCE);
        if (write_rows(engine, text, census->rows + first, count) < count) {
            break;
        }
    }
    engine->profile->census_turn = EAR_CENSUS_IDLE;
}
