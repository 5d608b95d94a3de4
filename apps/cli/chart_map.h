/* A shaded map of transmittance, with contour lines. */
#ifndef BRUME_CLI_CHART_MAP_H
#define BRUME_CLI_CHART_MAP_H

#include "chart.h"

enum { CHART_MAP_ROWS = 161 };

/* Rows at even steps from the top of a panel to its bottom. */
typedef struct chart_map {
    chart_curve rows[CHART_MAP_ROWS];
} chart_map;

/* Fills the panel, and puts the colour scale under it. */
void chart_shade(cairo_t *cr, const chart_panel *panel, const chart_map *map);

#endif
