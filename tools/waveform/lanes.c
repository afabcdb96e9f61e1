#include "waveform/lanes.h"

#include "common/order.h"

#include <math.h>

#define TALLEST_PX 24
#define LETTERED_PX 14 /* the least that holds text */
#define THINNEST_PX 2
#define HEAD_PX 3
#define PADDING_PX 4
#define LEAST_LABEL_PX 60
#define MANY_CUES 8

static const uint32_t COLOURS[] = {0x5FD68BU, 0xFF7A7AU, 0xF5D35CU, 0x6AB0FFU,
                                   0xFFA254U, 0xC792F5U, 0x55D9D2U, 0xF58CC4U};

static double end_of(const model_cue *cue) {
    return cue->is_open ? INFINITY : cue->at.seconds + cue->length.seconds;
}

static void free_lane(void *lane) {
    g_ptr_array_unref(((cue_lane *)lane)->cues);
    g_free(lane);
}

static cue_lane *add_lane(GPtrArray *lanes, const char *key) {
    cue_lane *lane = g_new(cue_lane, 1);
    *lane = (cue_lane){key, g_ptr_array_new()};
    g_ptr_array_add(lanes, lane);
    return lane;
}

static bool number_of(const char *key, gint64 *number) {
    return g_ascii_string_to_signed(key, 10, G_MININT64, G_MAXINT64, number, NULL);
}

/* Words come first, then numbers with the highest on top, as notes are on a stave. */
static int by_key(const void *a, const void *b) {
    const char *left = (*(const cue_lane *const *)a)->key;
    const char *right = (*(const cue_lane *const *)b)->key;
    gint64 x = 0;
    gint64 y = 0;
    int kinds = number_of(left, &x) - number_of(right, &y);
    if (kinds != 0) {
        return kinds;
    }
    return x != y ? (x < y) - (x > y) : g_strcmp0(left, right);
}

static int by_use(const void *a, const void *b) {
    return (int)(*(const cue_lane *const *)b)->cues->len -
           (int)(*(const cue_lane *const *)a)->cues->len;
}

static int by_time(const void *a, const void *b) {
    double left_s = (*(const model_cue *const *)a)->at.seconds;
    double right_s = (*(const model_cue *const *)b)->at.seconds;
    return ORDER_OF(left_s, right_s);
}

/* Numbers can do without a name on each lane, as in a piano roll. Words cannot. */
static guint lanes_that_fit(const GPtrArray *lanes, double room_px) {
    guint words = 0;
    for (guint i = 0; i < lanes->len; i++) {
        words += !number_of(((const cue_lane *)lanes->pdata[i])->key, NULL);
    }
    return (guint)fmax(room_px / (words > 1 ? LETTERED_PX : THINNEST_PX), 1);
}

/* Keys that come once, such as lines of text, read better along one lane than down many. */
static GPtrArray *take_overflow(GPtrArray *lanes, guint fitting) {
    GPtrArray *overflow = g_ptr_array_new();
    if (lanes->len > fitting) {
        g_ptr_array_sort(lanes, by_use);
        while (lanes->len > 0) {
            const cue_lane *last = lanes->pdata[lanes->len - 1];
            if (lanes->len < fitting && last->cues->len > 1) {
                break;
            }
            g_ptr_array_extend(overflow, last->cues, NULL, NULL);
            g_ptr_array_remove_index(lanes, lanes->len - 1);
        }
    }
    return overflow;
}

GPtrArray *lanes_new(const GArray *cues, double from_s, double to_s, double room_px) {
    GPtrArray *lanes = g_ptr_array_new_with_free_func(free_lane);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cues->len; i++) {
        model_cue *cue = &g_array_index(cues, model_cue, i);
        if (cue->at.seconds >= to_s || end_of(cue) < from_s) {
            continue;
        }
        if (!g_hash_table_contains(known, cue->key)) {
            g_hash_table_insert(known, (char *)cue->key, add_lane(lanes, cue->key));
        }
        g_ptr_array_add(((cue_lane *)g_hash_table_lookup(known, cue->key))->cues, cue);
    }
    g_autoptr(GPtrArray) overflow = take_overflow(lanes, lanes_that_fit(lanes, room_px));
    g_ptr_array_sort(lanes, by_key);
    if (overflow->len > 0) {
        g_ptr_array_extend(add_lane(lanes, NULL)->cues, overflow, NULL, NULL);
    }
    for (guint i = 0; i < lanes->len; i++) {
        g_ptr_array_sort(((cue_lane *)lanes->pdata[i])->cues, by_time);
    }
    return lanes;
}

double lanes_height(const GPtrArray *lanes, double room_px) {
    return fmin(floor(room_px / MAX(lanes->len, 1)), TALLEST_PX);
}

/* A number keeps its colour at any zoom. */
static uint32_t colour_of(const cue_lane *lane, guint index) {
    gint64 number = index;
    if (lane->key) {
        number_of(lane->key, &number);
    }
    return COLOURS[(guint64)number % G_N_ELEMENTS(COLOURS)];
}

void draw_lanes(const canvas *sheet, const GPtrArray *lanes, band first) {
    guint name_stride = (guint)ceil((LETTERED_PX - 2) / first.height);
    double room = sheet->left - 14;
    for (guint i = 0; i < lanes->len; i++) {
        band strip = {first.top + i * first.height, first.height};
        canvas_colour(sheet, COLOUR_PANEL, i % 2 == 0 ? 1 : 0.5);
        canvas_fill(sheet, sheet->left, sheet->right, strip);
        if (i % name_stride == 0) {
            const char *name = lane_name(lanes->pdata[i]);
            canvas_colour(sheet, colour_of(lanes->pdata[i], i), 1);
            canvas_text(sheet, sheet->left - 8 - fmin(canvas_text_width(sheet, name), room), strip,
                        room, name);
        }
    }
}

static void draw_cue(const canvas *sheet, const model_cue *cue, uint32_t colour, band strip,
                     double room) {
    double inset = floor(strip.height / 6);
    band body = {strip.top + inset, strip.height - 2 * inset};
    double left = floor(canvas_x(sheet, fmax(cue->at.seconds, sheet->from_s)) + 1e-3);
    double right = floor(canvas_x(sheet, fmin(end_of(cue), sheet->to_s)) + 1e-3);
    canvas_colour(sheet, colour, cue->is_open ? 0.16 : 0.34);
    canvas_fill(sheet, left, right, body);
    if (cue->at.seconds >= sheet->from_s) {
        double head_px = floor(fmin(room / 3, canvas_px_per_s(sheet) / 12));
        canvas_colour(sheet, colour, 1);
        canvas_fill(sheet, left, left + CLAMP(head_px, 1, HEAD_PX), body);
    }
}

/* The data that most of many cues share, which would only clutter the picture; or "". */
static const char *usual_data(const GPtrArray *lanes) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    const char *commonest = "";
    guint most = 0;
    guint all = 0;
    for (guint i = 0; i < lanes->len; i++) {
        const GPtrArray *cues = ((const cue_lane *)lanes->pdata[i])->cues;
        for (guint j = 0; j < cues->len; j++, all++) {
            const char *data = ((const model_cue *)cues->pdata[j])->data;
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, data)) + 1;
            g_hash_table_insert(uses, (char *)data, GUINT_TO_POINTER(count));
            commonest = count > most ? data : commonest;
            most = MAX(most, count);
        }
    }
    return most >= MANY_CUES && most > all / 2 ? commonest : "";
}

/* It goes within a long cue, or else after it, and never past the next cue of its lane. */
static void draw_label(const canvas *sheet, const model_cue *cue, const char *text, band strip,
                       double next_x) {
    double x = canvas_x(sheet, fmax(cue->at.seconds, sheet->from_s)) + HEAD_PX;
    double end_x = canvas_x(sheet, fmin(end_of(cue), sheet->to_s));
    double least_px = fmin(canvas_text_width(sheet, text), LEAST_LABEL_PX) + 2 * PADDING_PX;
    if (end_x - x >= least_px) {
        next_x = fmin(next_x, end_x);
    } else {
        x = fmax(x, end_x);
    }
    if (next_x - x >= least_px) {
        canvas_colour(sheet, COLOUR_TEXT, 0.78);
        canvas_text(sheet, x + PADDING_PX, strip, next_x - x - 2 * PADDING_PX + 0.5, text);
    }
}

static char *label_of(const cue_lane *lane, const model_cue *cue, const char *usual) {
    const char *key = lane->key ? "" : cue->key;
    const char *data = g_str_equal(cue->data, usual) ? "" : cue->data;
    return g_strjoin(*key && *data ? ": " : "", key, data, NULL);
}

void draw_cues(const canvas *sheet, const GPtrArray *lanes, band first) {
    const char *usual = usual_data(lanes);
    for (guint i = 0; i < lanes->len; i++) {
        const cue_lane *lane = lanes->pdata[i];
        band strip = {first.top + i * first.height, first.height};
        for (guint j = 0; j < lane->cues->len; j++) {
            const model_cue *cue = lane->cues->pdata[j];
            const model_cue *next = j + 1 < lane->cues->len ? lane->cues->pdata[j + 1] : NULL;
            double next_x = next ? canvas_x(sheet, next->at.seconds) : sheet->right;
            double room = next_x - canvas_x(sheet, cue->at.seconds);
            draw_cue(sheet, cue, colour_of(lane, i), strip, room);
            if (strip.height >= LETTERED_PX && room >= TEXT_PX) {
                g_autofree char *text = label_of(lane, cue, usual);
                draw_label(sheet, cue, text, strip, next_x);
            }
        }
    }
}
