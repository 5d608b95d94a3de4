/* The parts of a chart, drawn with Cairo: text, axes, curves and a strip of trees in the air. */
#ifndef BRUME_CLI_CHART_H
#define BRUME_CLI_CHART_H

#include <brume/brume.h>

#include <cairo.h>

enum { CHART_WIDTH = 1200, CHART_HEIGHT = 600, CHART_MARGIN = 40, CHART_CURVE_SAMPLES = 257 };
enum { CHART_PANEL_TOP = 156, CHART_PANEL_HEIGHT = 304 };

#define CHART_SHARE_LABEL "Share that survives (%)"

/* Colours are 0xRRGGBB in sRGB. */
enum {
    INK_DARK = 0x1B2430,
    INK_SOFT = 0x5B6675,
    INK_FAINT = 0xC3CAD3,
    INK_GRID = 0xE3E7EC,
    INK_PAPER = 0xFFFFFF
};

typedef struct chart_font {
    double size;
    uint32_t ink;
    double align; /* 0 puts the text's left end at x, 0.5 its middle and 1 its right end */
    int bold;
} chart_font;

typedef struct chart_axis {
    double low, high;
    const char *label; /* null leaves the axis without its label and numbers */
} chart_axis;

typedef struct chart_panel {
    double left, top, width, height;
    chart_axis x, y;
} chart_panel;

/* Samples at even steps along a panel's whole x axis. */
typedef struct chart_curve {
    brume_sample samples[CHART_CURVE_SAMPLES];
} chart_curve;

/* Samples a line, from its origin to its end, in a prepared frame. */
brume_status chart_measure(const brume_context *air, const brume_segment *line, chart_curve *curve);

enum { CHART_MEAN_CHANNEL = 3 };

/* The share of channel 0, 1 or 2 that survives, or the mean of the three. */
double chart_share(const brume_sample *sample, int channel);

/* The least of 1, 2 and 5 times a power of ten that is no less than `value`. */
double chart_round_up(double value);

double chart_x(const chart_panel *panel, double value);
double chart_y(const chart_panel *panel, double value);

void chart_ink(cairo_t *cr, uint32_t ink);

/* `y` is the baseline. Returns the text's width. */
double chart_text(cairo_t *cr, double x, double y, chart_font font, const char *text);

/* Clears the page and heads it. */
void chart_page(cairo_t *cr, const char *title, const char *subtitle);
void chart_heading(cairo_t *cr, const chart_panel *panel, const char *title, const char *subtitle);
void chart_grid(cairo_t *cr, const chart_panel *panel);
void chart_axes(cairo_t *cr, const chart_panel *panel);

/* Draws a channel's transmittance in per cent. */
void chart_stroke(cairo_t *cr, const chart_panel *panel, const chart_curve *curve, int channel,
                  uint32_t ink, double width);

/* Shows, under a panel, how a dark tree looks at each of its distances. */
void chart_trees(cairo_t *cr, const chart_panel *panel, const chart_curve *curve);

#endif
