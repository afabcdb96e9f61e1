#include "calibration.h"

#include "rhythm.h"

#include <stdio.h>

#define MAX_SAVE_BYTES 4096

void calibration_start(calibration *test, ear_engine *audio) {
    *test =
        (calibration){.audio = audio, .metronome = ear_play(audio, EVENT_METRONOME, EAR_GLOBAL)};
}

void calibration_stop(calibration *test) {
    ear_stop(test->audio, test->metronome, EAR_DEFAULT_FADE);
}

bool calibration_tap(calibration *test, double timestamp_s) {
    double *tap_s = &test->taps_s[test->taps];
    if (ear_song_time_of_input(test->audio, test->metronome, timestamp_s, tap_s) != EAR_OK ||
        ++test->taps < CALIBRATION_TAPS) {
        return false;
    }
    double period_s = 60 / ear_get_position(test->audio, test->metronome, EAR_TIME_HEARD).bpm;
    ear_tap_estimate late;
    test->taps = 0;
    test->was_uneven =
        ear_estimate_offset(test->taps_s, CALIBRATION_TAPS, period_s, &late) != EAR_OK ||
        !late.is_reliable;
    if (test->was_uneven) {
        return false;
    }
    /* The taps already had the old offset taken off. */
    double offset_s = ear_get_offset(test->audio, EAR_OFFSET_AUDIO) + late.offset_s;
    return ear_calibrate(test->audio, EAR_OFFSET_AUDIO, offset_s) == EAR_OK;
}

bool save_options(ear_engine *audio, const char *path) {
    unsigned char save[MAX_SAVE_BYTES];
    size_t bytes = 0;
    if (ear_save(audio, EAR_SAVE_OPTIONS, save, sizeof save, &bytes) != EAR_OK) {
        return false;
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    bool is_whole = fwrite(save, 1, bytes, file) == bytes;
    return fclose(file) == 0 && is_whole;
}

bool load_options(ear_engine *audio, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    unsigned char save[MAX_SAVE_BYTES];
    size_t bytes = fread(save, 1, sizeof save, file);
    return fclose(file) == 0 && ear_restore(audio, save, bytes) == EAR_OK;
}
