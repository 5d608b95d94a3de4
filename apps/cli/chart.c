#include "chart.h"

#include <math.h>
#include <stdio.h>

static const double quarter_turn = 1.5707963267948966;

brume_status chart_measure(const brume_context *air, const brume_segment *line,
                           chart_curve *curve) {
    brume_segment parts[CHART_CURVE_SAMPLES];
    for (int i = 0; i < CHART_CURVE_SAMPLES; i++) {
        parts[i] = *line;
        parts[i].length *= (double)i / (CHART_CURVE_SAMPLES - 1);
    }
    brume_batch batch = brume_segment_batch(CHART_CURVE_SAMPLES);
    return brume_query_segments(air, &batch, parts, curve->samples);
}

double chart_share(const brume_sample *sample, int channel) {
    const float *t = sample->transmittance;
    return channel == CHART_MEAN_CHANNEL ? (t[0] + t[1] + t[2]) / 3.0 : t[channel];
}

double chart_round_up(double value) {
    double decade = pow(10, floor(log10(value)));
    static const double steps[] = {1, 2, 5};
    for (int i = 0; i < 3; i++)
        if (value <= steps[i] * decade * (1 + 1e-9))
            return steps[i] * decade;
    return 10 * decade;
}

static double along(const chart_axis *axis, double value) {
    return (value - axis->low) / (axis->high - axis->low);
}

double chart_x(const chart_panel *panel, double value) {
    return panel->left + panel->width * along(&panel->x, value);
}

double chart_y(const chart_panel *panel, double value) {
    return panel->top + panel->height * (1 - along(&panel->y, value));
}

void chart_ink(cairo_t *cr, uint32_t ink) {
    cairo_set_source_rgb(cr, (ink >> 16) / 255.0, (ink >> 8 & 255) / 255.0, (ink & 255) / 255.0);
}

double chart_text(cairo_t *cr, double x, double y, chart_font font, const char *text) {
    cairo_select_font_face(cr, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cr, font.size);
    cairo_text_extents_t extents;
    cairo_text_extents(cr, text, &extents);
    chart_ink(cr, font.ink);
    cairo_move_to(cr, x - font.align * extents.x_advance, y);
    cairo_show_text(cr, text);
    cairo_new_path(cr);
    return extents.x_advance;
}

void chart_page(cairo_t *cr, const char *title, const char *subtitle) {
    /* Subpixel text would have coloured fringes on other screens. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    chart_ink(cr, INK_PAPER);
    cairo_paint(cr);
    chart_text(cr, CHART_MARGIN, 52, (chart_font){24, INK_DARK, 0, 1}, title);
    chart_text(cr, CHART_MARGIN, 78, (chart_font){14, INK_SOFT, 0, 0}, subtitle);
}

void chart_heading(cairo_t *cr, const chart_panel *panel, const char *title, const char *subtitle) {
    chart_text(cr, panel->left, panel->top - 36, (chart_font){16, INK_DARK, 0, 1}, title);
    chart_text(cr, panel->left, panel->top - 15, (chart_font){12, INK_SOFT, 0, 0}, subtitle);
}

typedef struct ticks {
    double first, step;
    int count;
} ticks;

static ticks ticks_of(const chart_axis *axis) {
    double step = chart_round_up((axis->high - axis->low) / 8);
    double first = ceil(axis->low / step - 1e-9);
    double last = floor(axis->high / step + 1e-9);
    return (ticks){first, step, (int)(last - first) + 1};
}

static double tick_at(ticks marks, int index) { return (marks.first + index) * marks.step; }

void chart_grid(cairo_t *cr, const chart_panel *panel) {
    ticks across = ticks_of(&panel->x), up = ticks_of(&panel->y);
    for (int i = 0; i < across.count; i++) {
        cairo_move_to(cr, chart_x(panel, tick_at(across, i)), panel->top);
        cairo_rel_line_to(cr, 0, panel->height);
    }
    for (int i = 0; i < up.count; i++) {
        cairo_move_to(cr, panel->left, chart_y(panel, tick_at(up, i)));
        cairo_rel_line_to(cr, panel->width, 0);
    }
    chart_ink(cr, INK_GRID);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static double number(cairo_t *cr, double x, double y, double align, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", value);
    return chart_text(cr, x, y, (chart_font){12, INK_SOFT, align, 0}, text);
}

void chart_axes(cairo_t *cr, const chart_panel *panel) {
    const chart_font label = {13, INK_DARK, 0.5, 0};
    double bottom = panel->top + panel->height;
    cairo_move_to(cr, panel->left, panel->top);
    cairo_line_to(cr, panel->left, bottom);
    cairo_rel_line_to(cr, panel->width, 0);
    chart_ink(cr, INK_SOFT);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    ticks across = ticks_of(&panel->x), up = ticks_of(&panel->y);
    for (int i = 0; i < across.count; i++)
        number(cr, chart_x(panel, tick_at(across, i)), bottom + 19, 0.5, tick_at(across, i));
    chart_text(cr, panel->left + panel->width / 2, bottom + 41, label, panel->x.label);
    if (!panel->y.label)
        return;
    double widest = 0;
    for (int i = 0; i < up.count; i++) {
        double y = chart_y(panel, tick_at(up, i)) + 4;
        widest = fmax(widest, number(cr, panel->left - 8, y, 1, tick_at(up, i)));
    }
    cairo_save(cr);
    cairo_translate(cr, panel->left - widest - 18, panel->top + panel->height / 2);
    cairo_rotate(cr, -quarter_turn);
    chart_text(cr, 0, 0, label, panel->y.label);
    cairo_restore(cr);
}

void chart_stroke(cairo_t *cr, const chart_panel *panel, const chart_curve *curve, int channel,
                  uint32_t ink, double width) {
    for (int i = 0; i < CHART_CURVE_SAMPLES; i++)
        cairo_line_to(cr, panel->left + panel->width * i / (CHART_CURVE_SAMPLES - 1),
                      chart_y(panel, 100 * chart_share(&curve->samples[i], channel)));
    chart_ink(cr, ink);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

/* How a surface of the linear colour `surface` looks through the air, as sRGB. */
static void seen_through(const brume_sample *sample, const float surface[3], double encoded[3]) {
    float rgb[3] = {surface[0], surface[1], surface[2]};
    brume_composite(sample, rgb, 1);
    for (int c = 0; c < 3; c++)
        encoded[c] = brume_linear_to_srgb(fminf(rgb[c], 1));
}

static void tree(cairo_t *cr, double x, double foot) {
    for (int tier = 0; tier < 3; tier++) {
        double half_width = 10.0 - 2 * tier;
        cairo_move_to(cr, x - half_width, foot - 4 - 9.0 * tier);
        cairo_rel_line_to(cr, half_width, -17);
        cairo_rel_line_to(cr, half_width, 17);
    }
    cairo_rectangle(cr, x - 1.5, foot - 5, 3, 5);
    cairo_fill(cr);
}

void chart_trees(cairo_t *cr, const chart_panel *panel, const chart_curve *curve) {
    static const float meadow[3] = {0.30f, 0.42f, 0.16f}, needles[3] = {0.004f, 0.025f, 0.012f};
    const int last = CHART_CURVE_SAMPLES - 1;
    double top = panel->top + panel->height + 58, height = 52, rgb[3];
    cairo_pattern_t *ground =
        cairo_pattern_create_linear(panel->left, 0, panel->left + panel->width, 0);
    for (int i = 0; i <= last; i += 4) {
        seen_through(&curve->samples[i], meadow, rgb);
        cairo_pattern_add_color_stop_rgb(ground, (double)i / last, rgb[0], rgb[1], rgb[2]);
    }
    cairo_set_source(cr, ground);
    cairo_rectangle(cr, panel->left, top, panel->width, height);
    cairo_fill_preserve(cr);
    chart_ink(cr, INK_FAINT);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_pattern_destroy(ground);

    int count = (int)(panel->width / 23);
    for (int i = 0; i < count; i++) {
        double place = (i + 0.5) / count;
        seen_through(&curve->samples[lround(place * last)], needles, rgb);
        cairo_set_source_rgb(cr, rgb[0], rgb[1], rgb[2]);
        tree(cr, panel->left + place * panel->width, top + height - 6);
    }
}
