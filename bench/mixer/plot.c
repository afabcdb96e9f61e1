#include "plot.h"

#include "common/order.h"

#include <math.h>

enum {
    WIDTH = 760,
    HEIGHT = 480,
    LEFT = 70,
    RIGHT = WIDTH - 20,
    TOP = 20,
    BOTTOM = HEIGHT - 55,
    LINE_HEIGHT = 15,
    LEAST_DB = -90,
    NAMES_RIGHT_DB = -19, /* clear of the points on that side */
};

/* Cost runs down the page, so that engines of one quality have room for their names. */
#define LEAST_NS 0.5
#define OCTAVES 6

static double x_of(double thd_n_db) {
    return LEFT + (RIGHT - LEFT) * (1 - thd_n_db / LEAST_DB);
}

static double y_of(double voice_frame_ns) {
    return TOP + (BOTTOM - TOP) * log2(voice_frame_ns / LEAST_NS) / OCTAVES;
}

static void draw_axes(GString *svg) {
    for (int db = LEAST_DB; db <= 0; db += 10) {
        g_string_append_printf(svg,
                               "<path d='M%.0f %dV%d' stroke='#e4e4e4'/>"
                               "<text x='%.0f' y='%d' text-anchor='middle'>%d</text>\n",
                               x_of(db), TOP, BOTTOM, x_of(db), BOTTOM + 18, db);
    }
    for (int octave = 0; octave <= OCTAVES; octave++) {
        double ns = ldexp(LEAST_NS, octave);
        g_string_append_printf(svg,
                               "<path d='M%d %.0fH%d' stroke='#e4e4e4'/>"
                               "<text x='%d' y='%.0f' text-anchor='end'>%g</text>\n",
                               LEFT, y_of(ns), RIGHT, LEFT - 8, y_of(ns) + 4, ns);
    }
    g_string_append_printf(svg,
                           "<text x='%d' y='%d' text-anchor='middle'>"
                           "Worst THD+N, dB (left is cleaner)</text>\n"
                           "<text transform='translate(20 %d) rotate(-90)' text-anchor='middle'>"
                           "Nanoseconds for each voice and frame (up is faster)</text>\n",
                           (LEFT + RIGHT) / 2, HEIGHT - 12, (TOP + BOTTOM) / 2);
}

static int compare_costs(const void *a, const void *b) {
    double first = ((const plot_point *)a)->voice_frame_ns;
    double second = ((const plot_point *)b)->voice_frame_ns;
    return ORDER_OF(first, second);
}

/* Names point to the middle of the plot, and each keeps below the last on its side. */
static void draw_points(GString *svg, const plot_point *points, size_t count) {
    g_autofree plot_point *sorted = g_memdup2(points, count * sizeof *points);
    qsort(sorted, count, sizeof *sorted, compare_costs);
    double name_ys[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        double x = x_of(sorted[i].thd_n_db);
        double y = y_of(sorted[i].voice_frame_ns);
        bool is_right = 2 * x > LEFT + RIGHT;
        double name_x = is_right ? fmin(x - 16, x_of(NAMES_RIGHT_DB)) : x + 16;
        name_ys[is_right] = fmax(y, name_ys[is_right] + LINE_HEIGHT);
        g_autofree char *name = g_markup_escape_text(sorted[i].name, -1);
        g_string_append_printf(svg,
                               "<g fill='%s'><path d='M%.1f %.1fL%.1f %.1f' stroke='#999'/>"
                               "<circle cx='%.1f' cy='%.1f' r='4'/>"
                               "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text></g>\n",
                               sorted[i].is_earshot ? "#c2410c" : "#1e4f8a", x, y, name_x,
                               name_ys[is_right], x, y, name_x, name_ys[is_right] + 4,
                               is_right ? "end" : "start", name);
    }
}

void write_plot(const char *path, const plot_point *points, size_t count) {
    g_autoptr(GString) svg = g_string_new(NULL);
    g_string_printf(svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                    "font-family='sans-serif' font-size='13'>\n"
                    "<rect width='100%%' height='100%%' fill='white'/>\n",
                    WIDTH, HEIGHT);
    draw_axes(svg);
    draw_points(svg, points, count);
    g_string_append(svg, "</svg>\n");
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, svg->str, -1, &error)) {
        g_error("%s", error->message);
    }
}
