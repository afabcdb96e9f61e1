#include "editor/scalar.h"

#include <string.h>

static bool can_be_plain(const char *value) {
    size_t length = strlen(value);
    bool is_dash = value[0] == '-' && (value[1] == '\0' || value[1] == ' ');
    return length > 0 && !is_dash && !strchr("&*!|>'\"%@` ", value[0]) &&
           value[length - 1] != ' ' && !strpbrk(value, "{}[],:#?");
}

char *scalar_spell(const char *value, outline_style style) {
    GString *text = g_string_new(value);
    const char *quote = "";
    if (style == STYLE_DOUBLE_QUOTED) {
        quote = "\"";
        g_string_replace(text, "\\", "\\\\", 0);
        g_string_replace(text, "\"", "\\\"", 0);
    } else if (style == STYLE_SINGLE_QUOTED || !can_be_plain(value)) {
        quote = "'";
        g_string_replace(text, "'", "''", 0);
    }
    return g_string_free(g_string_append(g_string_prepend(text, quote), quote), FALSE);
}

char **scalar_split_range(const char *value) {
    if (value[0] != '[' || !g_str_has_suffix(value, "]")) {
        return NULL;
    }
    g_autofree char *inside = g_strndup(value + 1, strlen(value) - 2);
    g_auto(GStrv) ends = g_strsplit(inside, ",", 0);
    if (g_strv_length(ends) != 2) {
        return NULL;
    }
    g_strstrip(ends[0]);
    g_strstrip(ends[1]);
    return g_steal_pointer(&ends);
}

char *scalar_spell_value(const char *value, outline_style style) {
    g_auto(GStrv) ends = scalar_split_range(value);
    if (!ends) {
        return scalar_spell(value, style);
    }
    g_autofree char *low = scalar_spell(ends[0], style);
    g_autofree char *high = scalar_spell(ends[1], style);
    return g_strdup_printf("[%s, %s]", low, high);
}

bool scalar_is_printable(const char *value) {
    for (const char *at = value; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_isprint(g_utf8_get_char(at)) || g_str_has_prefix(at, "\u2028") ||
            g_str_has_prefix(at, "\u2029")) {
            return false;
        }
    }
    return true;
}
