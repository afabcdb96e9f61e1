/* Measures how late the player taps to a metronome, and keeps the answer in a file. */
#ifndef RHYTHM_CALIBRATION_H
#define RHYTHM_CALIBRATION_H

#include <earshot/earshot.h>

#define CALIBRATION_TAPS 16

typedef struct calibration {
    ear_engine *audio;
    ear_instance metronome;
    double taps_s[CALIBRATION_TAPS];
    size_t taps;
    bool was_uneven; /* the last round of taps did not agree, so this is another */
} calibration;

void calibration_start(calibration *test, ear_engine *audio);
void calibration_stop(calibration *test);

/* True once the taps agree, and the offset has been set. */
bool calibration_tap(calibration *test, double timestamp_s);

/* False if the file cannot be written, or read. */
bool save_options(ear_engine *audio, const char *path);
bool load_options(ear_engine *audio, const char *path);

#endif
