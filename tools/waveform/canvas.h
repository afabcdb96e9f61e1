/* What the parts of the picture share: its time scale, colours and lettering. */
#ifndef EAR_TOOLS_WAVEFORM_CANVAS_H
#define EAR_TOOLS_WAVEFORM_CANVAS_H

#include <cairo.h>
#include <glib.h>
#include <stdint.h>

/* Colours are 0xRRGGBB. */
#define COLOUR_BACKGROUND 0x11141BU
#define COLOUR_PANEL 0x191E28U
#define COLOUR_TEXT 0xE6EAF2U
#define COLOUR_QUIET_TEXT 0x8C96AAU
#define COLOUR_PEAK 0x2C7FB8U
#define COLOUR_BODY 0x8FDBFFU
#define COLOUR_TEMPO 0xF2C260U

#define TEXT_PX 11.0

typedef struct canvas {
    cairo_t *pen;
    double from_s;
    double to_s;
    double left; /* where those two times are */
    double right;
} canvas;

/* A strip across the picture. */
typedef struct band {
    double top;
    double height;
} band;

static inline double canvas_px_per_s(const canvas *sheet) {
    return (sheet->right - sheet->left) / (sheet->to_s - sheet->from_s);
}

static inline double canvas_x(const canvas *sheet, double at_s) {
    return sheet->left + (at_s - sheet->from_s) * canvas_px_per_s(sheet);
}

void canvas_colour(const canvas *sheet, uint32_t colour, double opacity);

/* The rest draw in that colour. */
void canvas_fill(const canvas *sheet, double left, double right, band strip);
void canvas_rule(const canvas *sheet, double x, band strip);

/* Text stands in the middle of its strip, and is cut short with an ellipsis to fit `room`. It may
 * be any bytes. canvas_text returns where it ended. */
double canvas_text(const canvas *sheet, double x, band strip, double room, const char *text);
double canvas_text_width(const canvas *sheet, const char *text);

#endif
