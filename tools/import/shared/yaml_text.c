#include "import/shared/yaml_text.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static bool is_visible(gunichar character) {
    return character == ' ' || (g_unichar_isprint(character) && !g_unichar_isspace(character));
}

static bool needs_quotes(const char *text) {
    if (!g_unichar_isalnum(g_utf8_get_char(text)) || g_str_has_suffix(text, " ")) {
        return true;
    }
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (!is_visible(g_utf8_get_char(at)) || strchr(":#,[]{}?\"'\\", *at)) {
            return true;
        }
    }
    return false;
}

static void append_visibly(GString *yaml, const char *text, const char *escaped) {
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n') {
            g_string_append(yaml, "\\n");
            continue;
        }
        if (!is_visible(character)) {
            g_string_append_printf(yaml, character > 0xFFFF ? "\\U%08X" : "\\u%04X", character);
            continue;
        }
        if (strchr(escaped, *at)) {
            g_string_append_c(yaml, '\\');
        }
        g_string_append_unichar(yaml, character);
    }
}

void yaml_append_quoted(GString *yaml, const char *text) {
    g_string_append_c(yaml, '"');
    append_visibly(yaml, text, "\"\\");
    g_string_append_c(yaml, '"');
}

void yaml_append_text(GString *yaml, const char *text) {
    if (needs_quotes(text)) {
        yaml_append_quoted(yaml, text);
    } else {
        g_string_append(yaml, text);
    }
}

void yaml_append_comment(GString *yaml, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append(yaml, "# ");
    append_visibly(yaml, text, "");
    g_string_append_c(yaml, '\n');
}

/* Adding 0 turns -0 into 0. */
static double rounded(double amount) {
    return round(amount * 1000) / 1000 + 0.0;
}

void yaml_append_amount(GString *yaml, double amount, const char *unit) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(yaml, g_ascii_formatd(digits, sizeof digits, "%.15g", rounded(amount)));
    g_string_append(yaml, unit);
}

void yaml_append_range(GString *yaml, double low, double high, const char *unit) {
    if (rounded(low) == rounded(high)) {
        yaml_append_amount(yaml, low, unit);
        return;
    }
    g_string_append_c(yaml, '[');
    yaml_append_amount(yaml, low, unit);
    g_string_append(yaml, ", ");
    yaml_append_amount(yaml, high, unit);
    g_string_append_c(yaml, ']');
}
