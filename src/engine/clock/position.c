/* From a play's records to its position. */
#include "bank/tempo.h"
#include "engine/state.h"

#include <math.h>

/* Keeps rounding from putting the moment of a beat in the beat before. */
#define BEAT_SLACK 1e-9

/* The record in force, or one that stands in for it. */
static ear_clock_record record_at(ear_engine *engine, ear_instance play, double frame,
                                  bool *is_early) {
    /* A play that was refused has no record, only a notice. */
    ear_engine_collect_notices(engine);
    const ear_clock_record *found = ear_history_find(&engine->clock.history, play, frame, is_early);
    if (found && found->status != EAR_STATUS_GONE) {
        return *found;
    }
    bool waits = !found && ear_handles_is_alive(&engine->plays, play.bits);
    return (ear_clock_record){.timeline = EAR_NONE,
                              .grid = EAR_NONE,
                              .status = waits ? EAR_STATUS_WAITING : EAR_STATUS_GONE};
}

static double frames_run(const ear_clock_record *record, double frame) {
    return (frame - (double)record->frame) * record->speed;
}

static double song_frames_at(const ear_clock_record *record, double frame) {
    double song_frames = record->song_frames + frames_run(record, frame);
    double lap_frames = record->loop_end_frames - record->loop_start_frames;
    if (lap_frames <= 0 || song_frames < record->loop_end_frames) {
        return song_frames;
    }
    double laps = floor((song_frames - record->loop_start_frames) / lap_frames);
    return song_frames - fmin(laps, record->laps) * lap_frames;
}

static void add_beats(ear_position *position, ear_tempo_map map, double song_frames) {
    const ear_bank_tempo *tempo = ear_tempo_at_time(map, song_frames);
    position->bpm = ear_bpm_of(tempo);
    position->beats = ear_beat_at_time(map, song_frames);
    ear_bar_place place = ear_place_of_beat(map, (int64_t)floor(position->beats + BEAT_SLACK));
    position->bar = (int32_t)(place.bar + 1);
    position->beat = place.beat + 1;
    position->beats_per_bar = tempo->beats_per_bar;
}

static ear_position position_at(ear_engine *engine, ear_instance play, double frame) {
    bool is_early = false;
    ear_clock_record record = record_at(engine, play, frame, &is_early);
    if (is_early && record.status != EAR_STATUS_GONE) {
        record.status = EAR_STATUS_WAITING;
        record.speed = 0;
    }
    double song_frames = song_frames_at(&record, frame);
    ear_position position = {.status = record.status,
                             .play_s =
                                 (record.play_frames + frames_run(&record, frame)) / EAR_CLOCK_HZ,
                             .song_s = song_frames / EAR_CLOCK_HZ,
                             .speed = record.speed};
    if (record.grid != EAR_NONE) {
        add_beats(&position, ear_tempo_map_of(&engine->bank, record.grid), song_frames);
    }
    return position;
}

ear_position ear_get_position(ear_engine *engine, ear_instance play, ear_time_kind kind) {
    if (!engine || (unsigned)kind > EAR_TIME_DRAW) {
        return (ear_position){.status = EAR_STATUS_GONE};
    }
    ear_mutex_lock(engine->mutex);
    ear_position position = position_at(engine, play, ear_clock_frame(engine, kind));
    ear_mutex_unlock(engine->mutex);
    return position;
}

/* The first line reaches back before the start, so that the first note can be hit early. */
ear_result ear_song_time_of_input(ear_engine *engine, ear_instance play, double timestamp_s,
                                  double *song_s) {
    if (!engine || !song_s || !isfinite(timestamp_s * EAR_CLOCK_HZ)) {
        return EAR_ERROR_ARGUMENT;
    }
    bool is_early = false;
    ear_mutex_lock(engine->mutex);
    double frame = ear_clock_frame_of_input(engine, timestamp_s);
    ear_clock_record record = record_at(engine, play, frame, &is_early);
    ear_mutex_unlock(engine->mutex);
    if (record.status == EAR_STATUS_GONE) {
        return EAR_ERROR_STALE;
    }
    *song_s = song_frames_at(&record, frame) / EAR_CLOCK_HZ;
    return EAR_OK;
}

ear_result ear_clock_timeline(ear_engine *engine, ear_instance play, uint32_t *timeline) {
    bool is_early = false;
    ear_clock_record record =
        record_at(engine, play, ear_clock_frame(engine, EAR_TIME_HEARD), &is_early);
    if (record.status == EAR_STATUS_GONE) {
        return EAR_ERROR_STALE;
    }
    *timeline = record.timeline != EAR_NONE ? record.timeline : record.grid;
    return *timeline == EAR_NONE ? EAR_ERROR_UNKNOWN : EAR_OK;
}
