/* A report as it is written: lines of fields between tabs, in a buffer that never grows. Numbers
 * are whole, so that a game's locale changes nothing. */
#ifndef EAR_ENGINE_PROFILE_TEXT_H
#define EAR_ENGINE_PROFILE_TEXT_H

#include "engine/object_names.h"
#include "playback/profile.h"

typedef struct ear_report_text {
    char *bytes;
    size_t capacity;
    size_t length;
    size_t line_start;
    bool has_overflowed; /* in this line */
} ear_report_text;

void ear_line_begin(ear_report_text *text, const char *kind);

/* NULL is empty. A long one is cut short, and control characters become spaces. */
void ear_line_add_text(ear_report_text *text, const char *field);
void ear_line_add_number(ear_report_text *text, int64_t number);

/* The number in units of 1 / `scale`. */
void ear_line_add_scaled(ear_report_text *text, double number, double scale);

/* Its name, or # and its slot. The global object is empty. */
void ear_line_add_object(ear_report_text *text, const ear_object_label *label);

/* Four fields. */
void ear_line_add_cause(ear_report_text *text, ear_reason reason, ear_cause cause);

/* False if the line did not fit, and has been taken back. */
bool ear_line_end(ear_report_text *text);

#endif
