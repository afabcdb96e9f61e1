#include "text/reading.h"

#include "base/hash.h"
#include "base/maths.h"

#include <string.h>

bool ear_read_word(ear_reading *reading) {
    bool taken = ear_take_word(&reading->rest, &reading->word, reading->why);
    reading->parsed->fault = reading->word.whole;
    return taken;
}

bool ear_read_name(ear_reading *reading, ear_slice name, ear_slice *text, ear_id *id) {
    for (size_t at = 0; at < name.length; at++) {
        if (name.start[at] == '=' || ear_blank_length(ear_slice_after(name, at)) > 0) {
            return ear_fail(reading->why, "'%.*s' is not a name: a name has no space and no '='",
                            EAR_QUOTE(name));
        }
    }
    *text = name;
    *id = ear_id_of_bytes(name.start, name.length);
    return true;
}

bool ear_read_choice(ear_reading *reading, const char *const *words, size_t count,
                     const char *expected, uint32_t *place) {
    for (uint32_t i = 0; i < count; i++) {
        if (words[i] && ear_slice_is(reading->word.value, words[i])) {
            *place = i;
            return true;
        }
    }
    return ear_fail(reading->why, "write %s, not '%.*s'", expected, EAR_QUOTE(reading->word.value));
}

bool ear_read_amount(ear_reading *reading, ear_quantity quantity, double *amount) {
    ear_take_unit(&reading->rest, quantity, &reading->word);
    reading->parsed->fault = reading->word.value;
    return ear_read_quantity(reading->word.value, quantity, amount, reading->why);
}

bool ear_read_list(ear_reading *reading, ear_quantity quantity, const char *form, float *amounts,
                   size_t count) {
    ear_take_list(&reading->rest, quantity, &reading->word);
    ear_slice left = reading->word.value;
    reading->parsed->fault = left;
    for (size_t i = 0; i < count; i++) {
        const char *comma = memchr(left.start, ',', left.length);
        if ((comma == NULL) != (i + 1 == count)) {
            return ear_fail(reading->why, "'%.*s' is not %zu numbers with commas between: write %s",
                            EAR_QUOTE(reading->word.value), count, form);
        }
        ear_slice item = {left.start, comma ? (size_t)(comma - left.start) : left.length};
        double amount = 0;
        if (!ear_read_quantity(item, quantity, &amount, reading->why)) {
            return false;
        }
        amounts[i] = (float)amount;
        left = ear_slice_after(left, item.length + (comma ? 1 : 0));
    }
    return true;
}

bool ear_read_coordinates(ear_reading *reading, ear_vector *vector) {
    double metres[3] = {0};
    for (size_t i = 0; i < EAR_COUNT_OF(metres); i++) {
        bool is_missing = i > 0 && reading->rest.length == 0;
        if (i > 0 && !is_missing && !ear_read_word(reading)) {
            return false;
        }
        if (is_missing || reading->word.key.length > 0) {
            return ear_fail(reading->why, "a coordinate is missing: write all three, X Y Z");
        }
        if (!ear_read_amount(reading, EAR_QUANTITY_COORDINATE, &metres[i])) {
            return false;
        }
    }
    *vector = (ear_vector){(float)metres[0], (float)metres[1], (float)metres[2]};
    return true;
}
