#include "engine/profile/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_FIELD_BYTES = 256
};

#define LARGEST_NUMBER 1e15

static void put(ear_report_text *text, char byte) {
    if (text->length < text->capacity) {
        text->bytes[text->length++] = byte;
    } else {
        text->has_overflowed = true;
    }
}

static void put_text(ear_report_text *text, const char *field) {
    for (size_t i = 0; field && field[i] && i < MOST_FIELD_BYTES; i++) {
        put(text, (char)((unsigned char)field[i] < ' ' ? ' ' : field[i]));
    }
}

void ear_line_begin(ear_report_text *text, const char *kind) {
    text->line_start = text->length;
    text->has_overflowed = false;
    put_text(text, kind);
}

void ear_line_add_text(ear_report_text *text, const char *field) {
    put(text, '\t');
    put_text(text, field);
}

void ear_line_add_number(ear_report_text *text, int64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    ear_line_add_text(text, digits);
}

void ear_line_add_scaled(ear_report_text *text, double number, double scale) {
    double scaled = isnan(number) ? 0 : ear_clamp(number * scale, -LARGEST_NUMBER, LARGEST_NUMBER);
    ear_line_add_number(text, llround(scaled));
}

void ear_line_add_object(ear_report_text *text, const ear_object_label *label) {
    char number[16] = "";
    if (label->object.bits != 0 && !label->text[0]) {
        snprintf(number, sizeof number, "#%" PRIu32, ear_slot_of(label->object.bits));
    }
    ear_line_add_text(text, label->text[0] ? label->text : number);
}

void ear_line_add_cause(ear_report_text *text, ear_reason reason, ear_cause cause) {
    ear_line_add_text(text, ear_reason_name(reason));
    ear_line_add_text(text, cause.name);
    ear_line_add_number(text, cause.amount);
    ear_line_add_number(text, cause.is_per_object);
}

bool ear_line_end(ear_report_text *text) {
    put(text, '\n');
    if (text->has_overflowed) {
        text->length = text->line_start;
    }
    return !text->has_overflowed;
}
