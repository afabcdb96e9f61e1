#include "project/times.h"

#include "project/amounts.h"
#include "project/values.h"

#include <string.h>

#define MAX_BEATS_PER_BAR 128
#define MAX_BEAT_UNIT 64

bool time_reaches(model_time time, model_time mark) {
    return time.seconds >= mark.seconds && time.beats >= mark.beats && time.bars >= mark.bars;
}

static bool read_one(project_reader *reader, const doc_value *value, model_time *time) {
    if (!expect_text(reader, value, "a time, such as 250ms")) {
        return false;
    }
    ear_musical_time parts;
    ear_message why;
    if (!ear_read_musical_time(ear_slice_of(value->text), &parts, &why)) {
        diagnose_error(reader->list, value->place, "%s", why.text);
        return false;
    }
    /* Of the units of time, only beats and bars have a b. */
    *time =
        (model_time){parts.seconds, parts.beats, parts.bars, strpbrk(value->text, "bB") != NULL};
    if (!time_reaches(*time, (model_time){0})) {
        diagnose_error(reader->list, value->place, "the time '%s' cannot be negative", value->text);
        return false;
    }
    return true;
}

void read_time(project_reader *reader, const doc_value *value, model_time_range *time) {
    model_time found;
    if (read_one(reader, value, &found)) {
        *time = (model_time_range){true, value->place, found, found};
    }
}

static bool read_pair(project_reader *reader, const doc_value *value, const char *form,
                      model_time_range *pair) {
    if (!expect_pair(reader, value, form)) {
        return false;
    }
    *pair = (model_time_range){.given = true, .place = value->place};
    bool has_first = read_one(reader, doc_item(value, 0), &pair->low);
    return read_one(reader, doc_item(value, 1), &pair->high) && has_first;
}

void read_time_range(project_reader *reader, const doc_value *value, model_time_range *range) {
    model_time_range ends;
    if (value->kind != DOC_LIST) {
        read_time(reader, value, range);
    } else if (read_pair(reader, value, "[LOW, HIGH]", &ends)) {
        bool is_reversed = time_reaches(ends.low, ends.high);
        *range = is_reversed ? (model_time_range){true, ends.place, ends.high, ends.low} : ends;
    }
}

void read_time_span(project_reader *reader, const doc_value *value, model_time_range *span) {
    model_time_range ends;
    if (!read_pair(reader, value, "[START, END]", &ends)) {
        return;
    }
    if (time_reaches(ends.low, ends.high)) {
        diagnose_error(reader->list, value->place, "this is empty: END must come after START");
        return;
    }
    *span = ends;
}

static bool read_count(char *text, guint64 most, uint32_t *count) {
    guint64 found = 0;
    bool is_count = g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, most, &found, NULL);
    *count = (uint32_t)found;
    return is_count;
}

void read_meter(project_reader *reader, const doc_value *value, model_meter *meter) {
    if (!expect_text(reader, value, "a meter, such as 4/4")) {
        return;
    }
    g_auto(GStrv) numbers = g_strsplit(value->text, "/", 2);
    model_meter found = {0};
    if (numbers[1] && read_count(numbers[0], MAX_BEATS_PER_BAR, &found.beats_per_bar) &&
        read_count(numbers[1], MAX_BEAT_UNIT, &found.beat_unit) &&
        (found.beat_unit & (found.beat_unit - 1)) == 0) {
        *meter = found;
        return;
    }
    diagnose_error(
        reader->list, value->place,
        "'meter' is written as 4/4 or 7/8: 1 to %d beats, over a power of two up to %d, not '%s'",
        MAX_BEATS_PER_BAR, MAX_BEAT_UNIT, value->text);
}
