/* Numbers with units, as projects and commands write them. The C locale has no say in it. */
#ifndef EAR_TEXT_QUANTITY_H
#define EAR_TEXT_QUANTITY_H

#include "text/slice.h"

/* Each is read into the unit that it names. */
typedef enum ear_quantity {
    EAR_QUANTITY_NUMBER,
    EAR_QUANTITY_SECONDS,    /* s, ms, f; within EAR_MAX_TIME_S of 0 */
    EAR_QUANTITY_DECIBELS,   /* dB up to EAR_MAX_GAIN_DB; `off` is EAR_OFF_DB, and none is lower */
    EAR_QUANTITY_SEMITONES,  /* st; within EAR_MAX_PITCH_ST of 0 */
    EAR_QUANTITY_BYTES,      /* B, kB, MB, GB; not negative */
    EAR_QUANTITY_HERTZ,      /* Hz, kHz; above 0 */
    EAR_QUANTITY_METRES,     /* m; from 0 to EAR_MAX_METRES */
    EAR_QUANTITY_DEGREES,    /* deg */
    EAR_QUANTITY_COORDINATE, /* metres, with or without m; within EAR_MAX_METRES of 0 */
} ear_quantity;

/* A time that may need a tempo to be known. Reading leaves at least two of these 0. */
typedef struct ear_musical_time {
    double seconds;
    double beats;
    double bars;
} ear_musical_time;

/* Any thread. On failure, `why` quotes the text and lists the units that fit. */
bool ear_read_quantity(ear_slice text, ear_quantity quantity, double *value, ear_message *why);

/* Likewise, for a time in s, ms, f, beat, beats, bar or bars. */
bool ear_read_musical_time(ear_slice text, ear_musical_time *time, ear_message *why);

/* Whether the word is a unit of the quantity. Beats and bars count as units of time. */
bool ear_is_unit(ear_slice word, ear_quantity quantity);

/* The quantity's units in turn, and then NULL. `needs_tempo` is set for beats and bars. */
const char *ear_unit_at(ear_quantity quantity, size_t index, bool *needs_tempo);

#endif
