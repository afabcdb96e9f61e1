/* Numbers with units, as projects and commands write them. The C locale has no say in it. */
#ifndef EAR_TEXT_QUANTITY_H
#define EAR_TEXT_QUANTITY_H

#include "text/slice.h"

/* Each is read into the unit that it names. */
typedef enum ear_quantity {
    EAR_QUANTITY_NUMBER,
    EAR_QUANTITY_SECONDS,   /* s, ms, f; within EAR_MAX_TIME_S of 0 */
    EAR_QUANTITY_DECIBELS,  /* dB up to EAR_MAX_GAIN_DB; `off` is EAR_OFF_DB, and none is lower */
    EAR_QUANTITY_SEMITONES, /* st; within EAR_MAX_PITCH_ST of 0 */
    EAR_QUANTITY_BYTES,     /* B, kB, MB, GB; not negative */
} ear_quantity;

/* Any thread. On failure, `why` quotes the text and lists the units that fit. */
bool ear_read_quantity(ear_slice text, ear_quantity quantity, double *value, ear_message *why);

/* Whether the word is a unit of the quantity, even one that this version cannot use. */
bool ear_is_unit(ear_slice word, ear_quantity quantity);

#endif
