#include "import/wwise/yaml_values.h"

#include "base/clock.h"
#include "import/shared/yaml_text.h"

#include <math.h>
#include <string.h>

#define LINE_WIDTH 100
#define INDENT 2
#define LOUDEST_DB 48

json_t *yaml_number(double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *format = fabs(number) < 1e6 ? "%.6g" : "%.0f";
    return json_string(g_ascii_formatd(digits, sizeof digits, format, number + 0.0));
}

json_t *yaml_amount(double amount, const char *unit) {
    g_autoptr(GString) text = g_string_new(NULL);
    yaml_append_amount(text, amount, unit);
    return json_string(text->str);
}

json_t *yaml_gain(double db) {
    return db <= OFF_DB ? json_string("off")
                        : yaml_amount(round(MIN(db, LOUDEST_DB) * 100) / 100, "dB");
}

/* Milliseconds to three decimals still tell frames apart. */
json_t *yaml_time(double seconds) {
    double micros = round(CLAMP(seconds, 0, EAR_MAX_TIME_S) * 1e6);
    bool is_round = micros == 0 || (micros >= 1e6 && fmod(micros, 1000) == 0);
    return is_round ? yaml_amount(micros / 1e6, "s") : yaml_amount(micros / 1000, "ms");
}

json_t *yaml_range(json_t *low, json_t *high) {
    if (json_equal(low, high)) {
        json_decref(high);
        return low;
    }
    return json_pack("[oo]", low, high);
}

json_t *yaml_time_range(span seconds) {
    return yaml_range(yaml_time(seconds.low), yaml_time(seconds.high));
}

static void append_scalar(GString *yaml, const char *text) {
    bool is_negative = text[0] == '-' && g_ascii_isdigit(text[1]) &&
                       text[strspn(text, "-.0123456789dBstm")] == '\0';
    if (is_negative) {
        g_string_append(yaml, text);
    } else {
        yaml_append_text(yaml, text);
    }
}

/* Gives up once the text is longer than `limit`. */
static bool append_flow(GString *yaml, json_t *value, size_t limit) {
    if (json_is_string(value)) {
        append_scalar(yaml, json_string_value(value));
        return yaml->len <= limit;
    }
    bool is_map = json_is_object(value);
    void *entry = json_object_iter(value);
    g_string_append_c(yaml, is_map ? '{' : '[');
    for (size_t i = 0; entry || i < json_array_size(value); i++) {
        g_string_append(yaml, i > 0 ? ", " : "");
        if (entry) {
            append_scalar(yaml, json_object_iter_key(entry));
            g_string_append(yaml, ": ");
        }
        json_t *item = entry ? json_object_iter_value(entry) : json_array_get(value, i);
        if (yaml->len > limit || !append_flow(yaml, item, limit)) {
            return false;
        }
        entry = entry ? json_object_iter_next(value, entry) : NULL;
    }
    g_string_append_c(yaml, is_map ? '}' : ']');
    return yaml->len <= limit;
}

/* Ends the line that began at `line_start` with the value, if that fits or cannot be broken. */
static bool end_line_with(GString *yaml, size_t line_start, json_t *value) {
    size_t before = yaml->len;
    g_string_append_c(yaml, ' ');
    bool is_whole = json_object_size(value) + json_array_size(value) == 0;
    if (append_flow(yaml, value, line_start + LINE_WIDTH) || is_whole) {
        g_string_append_c(yaml, '\n');
        return true;
    }
    g_string_truncate(yaml, before);
    return false;
}

static void append_block(GString *yaml, size_t indent, json_t *value) {
    const char *key = NULL;
    json_t *item = NULL;
    json_object_foreach(value, key, item) {
        yaml_append_entry(yaml, indent, key, item);
    }
    for (size_t i = 0; (item = json_array_get(value, i)); i++) {
        size_t line_start = yaml->len;
        g_string_append_printf(yaml, "%*s-", (int)indent, "");
        if (!end_line_with(yaml, line_start, item)) {
            append_block(g_string_truncate(yaml, line_start), indent + INDENT, item);
            yaml->str[line_start + indent] = '-';
        }
    }
}

void yaml_append_entry(GString *yaml, size_t indent, const char *key, json_t *value) {
    size_t line_start = yaml->len;
    g_string_append_printf(yaml, "%*s", (int)indent, "");
    append_scalar(yaml, key);
    g_string_append_c(yaml, ':');
    bool is_table = json_object_get(value, "cases") ||
                    (g_str_equal(key, "cases") && json_object_size(value) > 0);
    if (is_table || !end_line_with(yaml, line_start, value)) {
        g_string_append_c(yaml, '\n');
        append_block(yaml, indent + INDENT, value);
    }
}
