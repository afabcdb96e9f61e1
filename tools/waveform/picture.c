#include "waveform/picture.h"

#include "common/output_file.h"
#include "waveform/lanes.h"
#include "waveform/rulers.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

#define MARGIN_PX 16
#define TITLE_PX 34
#define RULER_PX 18
#define AXIS_PX 30
#define GAP_PX 6
#define NARROWEST_GUTTER_PX 44

/* A picture that is lower than this has no title and no tempos. */
#define ROOMY_PX 240

typedef struct layout {
    band title;
    band tempos;
    band bar_numbers;
    band wave;
    band first_lane;
    band field; /* the wave and all lanes */
    band axis;
} layout;

static band below(band above, double height) {
    return (band){above.top + above.height, height};
}

/* All but the lanes, which will be taken from the wave. */
static layout lay_out(const picture_request *request) {
    bool is_roomy = request->height >= ROOMY_PX;
    double ruler_px = request->timeline->tempos->len > 0 ? RULER_PX : 0;
    layout parts = {.title = {0, is_roomy ? TITLE_PX : GAP_PX}};
    parts.tempos = below(parts.title, is_roomy ? ruler_px : 0);
    parts.bar_numbers = below(parts.tempos, ruler_px);
    parts.field = below(parts.bar_numbers, 0);
    parts.wave.top = parts.field.top;
    parts.wave.height = parts.field.height = request->height - AXIS_PX - parts.field.top;
    parts.axis = below(parts.field, AXIS_PX);
    return parts;
}

static GPtrArray *fit_lanes(const picture_request *request, layout *parts) {
    double room_px = 0.6 * parts->field.height - GAP_PX;
    GPtrArray *lanes = lanes_new(request->timeline->cues, request->from_s, request->to_s, room_px);
    double lane_px = lanes_height(lanes, room_px);
    parts->wave.height -= lanes->len > 0 ? lanes->len * lane_px + GAP_PX : 0;
    parts->first_lane = below(below(parts->wave, GAP_PX), lane_px);
    return lanes;
}

static double gutter_for(const canvas *sheet, const GPtrArray *lanes) {
    double gutter_px = NARROWEST_GUTTER_PX;
    for (guint i = 0; i < lanes->len; i++) {
        gutter_px = fmax(gutter_px, canvas_text_width(sheet, lane_name(lanes->pdata[i])) + 20);
    }
    return ceil(fmin(gutter_px, fmax(sheet->right / 8, NARROWEST_GUTTER_PX)));
}

static void draw_title(const canvas *sheet, const picture_request *request, band strip) {
    g_autofree char *name = g_path_get_basename(request->audio_path);
    g_autofree char *length = clock_text(request->extent.length_s, 3);
    g_autoptr(GString) facts = g_string_new(length);
    g_string_append_printf(facts, "    %g kHz %s", request->extent.rate_hz / 1000.0,
                           request->extent.channels == 1 ? "mono" : "stereo");
    if (request->timeline->path) {
        g_autofree char *timeline_name = g_path_get_basename(request->timeline->path);
        guint count = request->timeline->cues->len;
        g_string_append_printf(facts, "    %s: %u cue%s", timeline_name, count,
                               count == 1 ? "" : "s");
    }
    cairo_save(sheet->pen);
    cairo_select_font_face(sheet->pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_BOLD);
    cairo_set_font_size(sheet->pen, TEXT_PX + 2);
    canvas_colour(sheet, COLOUR_TEXT, 1);
    double x = canvas_text(sheet, sheet->left, strip, sheet->right - sheet->left, name) + MARGIN_PX;
    cairo_restore(sheet->pen);
    canvas_colour(sheet, COLOUR_QUIET_TEXT, 1);
    canvas_text(sheet, x, strip, sheet->right - x, facts->str);
}

static double y_of(band strip, double level) {
    return strip.top + strip.height / 2 - CLAMP(level, -1, 1) * (strip.height / 2 - 1);
}

static void draw_levels(const canvas *sheet, band strip) {
    static const struct {
        double level;
        const char *name;
    } levels[] = {{0.5, "-6dB"}, {0, ""}, {-0.5, "-6dB"}};
    canvas_colour(sheet, COLOUR_PANEL, 1);
    canvas_fill(sheet, sheet->left, sheet->right, strip);
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        band line = {floor(y_of(strip, levels[i].level)), 1};
        canvas_colour(sheet, COLOUR_TEXT, 0.07);
        canvas_fill(sheet, sheet->left, sheet->right, line);
        canvas_colour(sheet, COLOUR_QUIET_TEXT, strip.height >= 60 ? 1 : 0);
        canvas_text(sheet, sheet->left - 8 - canvas_text_width(sheet, levels[i].name), line,
                    INFINITY, levels[i].name);
    }
}

static void fill_column(const canvas *sheet, double x, band strip, float high, float low) {
    double top = y_of(strip, high);
    canvas_fill(sheet, x, x + 1, (band){top, y_of(strip, low) - top});
}

/* Columns reach to zero, so that a close view is a filled curve and has no gaps. */
static void draw_wave(const canvas *sheet, const peak_column *columns, size_t count, band strip) {
    for (size_t i = 0; i < count; i++) {
        double x = sheet->left + (double)i;
        canvas_colour(sheet, COLOUR_PEAK, 1);
        fill_column(sheet, x, strip, MAX(columns[i].highest, 0), MIN(columns[i].lowest, 0));
        canvas_colour(sheet, COLOUR_BODY, 1);
        fill_column(sheet, x, strip, columns[i].mean_above, columns[i].mean_below);
    }
}

static bool draw(cairo_t *pen, const picture_request *request, diagnostics *list) {
    cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, TEXT_PX);
    layout parts = lay_out(request);
    g_autoptr(GPtrArray) lanes = fit_lanes(request, &parts);
    canvas sheet = {pen, request->from_s, request->to_s, 0, request->width - MARGIN_PX};
    sheet.left = gutter_for(&sheet, lanes);

    size_t count = (size_t)(sheet.right - sheet.left);
    g_autoptr(GError) error = NULL;
    g_autofree peak_column *columns =
        peaks_read(request->audio_path, request->from_s, request->to_s, count, &error);
    if (!columns) {
        diagnose_error(list, (text_place){request->audio_path, 0, 0}, "%s", error->message);
        return false;
    }
    canvas_colour(&sheet, COLOUR_BACKGROUND, 1);
    cairo_paint(pen);
    if (parts.title.height == TITLE_PX) {
        draw_title(&sheet, request, parts.title);
    }
    draw_levels(&sheet, parts.wave);
    draw_wave(&sheet, columns, count, parts.wave);
    draw_lanes(&sheet, lanes, parts.first_lane);
    if (parts.bar_numbers.height > 0) {
        draw_grid(&sheet, request->timeline->tempos, parts.bar_numbers, parts.field);
    }
    if (parts.tempos.height > 0) {
        draw_tempos(&sheet, request->timeline->tempos, parts.tempos);
    }
    draw_cues(&sheet, lanes, parts.first_lane);
    draw_time_axis(&sheet, parts.axis);
    return true;
}

/* output_file_commit finds any failure. */
static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, stream);
    return CAIRO_STATUS_SUCCESS;
}

static bool save(cairo_t *pen, const char *path, diagnostics *list) {
    g_autoptr(output_file) file = output_file_open(path, list);
    if (!file) {
        return false;
    }
    cairo_status_t status = cairo_status(pen);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_write_to_png_stream(cairo_get_target(pen), write_bytes,
                                                   output_file_stream(file));
    }
    if (status != CAIRO_STATUS_SUCCESS) {
        diagnose_error(list, (text_place){path, 0, 0}, "cannot draw it: %s",
                       cairo_status_to_string(status));
        return false;
    }
    return output_file_commit(&file, 1, list);
}

bool picture_write(const picture_request *request, const char *path, diagnostics *list) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)request->width, (int)request->height);
    cairo_t *pen = cairo_create(surface);
    cairo_font_options_t *lettering = cairo_font_options_create();
    cairo_font_options_set_antialias(lettering, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(pen, lettering);
    cairo_font_options_destroy(lettering);
    bool is_written = draw(pen, request, list) && save(pen, path, list);
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    cairo_debug_reset_static_data();
    FcFini();
    return is_written;
}
