#include "waveform/canvas.h"

#include <math.h>
#include <string.h>

#define MAX_CHARACTERS 200
#define ELLIPSIS "\xE2\x80\xA6"

void canvas_colour(const canvas *sheet, uint32_t colour, double opacity) {
    cairo_set_source_rgba(sheet->pen, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                          (colour & 0xFF) / 255.0, opacity);
}

void canvas_fill(const canvas *sheet, double left, double right, band strip) {
    cairo_rectangle(sheet->pen, left, strip.top, right - left, strip.height);
    cairo_fill(sheet->pen);
}

void canvas_rule(const canvas *sheet, double x, band strip) {
    double left = floor(x + 1e-3);
    canvas_fill(sheet, left, left + 1, strip);
}

/* Cairo gives up on the whole picture if it meets a non-character. */
static GString *printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, 4 * MAX_CHARACTERS));
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_isprint(character) ? character : ' ');
    }
    return line;
}

static double advance_of(const canvas *sheet, const char *line) {
    cairo_text_extents_t extents;
    cairo_text_extents(sheet->pen, line, &extents);
    return extents.x_advance;
}

double canvas_text_width(const canvas *sheet, const char *text) {
    g_autoptr(GString) line = printable(text);
    return advance_of(sheet, line->str);
}

double canvas_text(const canvas *sheet, double x, band strip, double room, const char *text) {
    g_autoptr(GString) line = printable(text);
    for (glong kept = g_utf8_strlen(line->str, -1); advance_of(sheet, line->str) > room;) {
        if (--kept <= 0) {
            return x;
        }
        g_string_truncate(line, (gsize)(g_utf8_offset_to_pointer(line->str, kept) - line->str));
        g_string_append(line, ELLIPSIS);
    }
    cairo_move_to(sheet->pen, round(x), round(strip.top + strip.height / 2 + 0.36 * TEXT_PX));
    cairo_show_text(sheet->pen, line->str);
    return x + advance_of(sheet, line->str);
}
