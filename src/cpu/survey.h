/* The fast method: where one light's rays go in a tile, and how each cell is filled.
 *
 * A cell gets 3 x 3 rays. Where the middle five agree with its corners and its depth is planar, its
 * quarters are interpolated. Otherwise they become cells in turn, down to 4 pixels. */
#ifndef BRUME_CPU_SURVEY_H
#define BRUME_CPU_SURVEY_H

#include "cpu/judge.h"

/* Where no corner is as deep as the cell goes, as in a gap between leaves, one more ray is sent. */
static void fill_waiting_cells(survey *s) {
    cell deep_pixels[MOST_WAITING];
    int deep_numbers[MOST_WAITING], deep_count = 0;
    for (int i = 0; i < s->waiting_count; i++) {
        const open_cell *c = &s->waiting[i];
        bool needs_one = brm_is_masked(s->on.source.light) &&
                         deepest_corner(&s->land, c->at) < 0.95f * c->shape.deepest;
        deep_numbers[i] = needs_one ? deep_count : -1;
        if (needs_one)
            deep_pixels[deep_count++] = deepest_pixel(&s->land, c->at, c->shape.deepest);
    }
    if (deep_count > 0)
        send_probes(&s->on, deep_pixels, deep_count, s->deep_probes);
    for (int i = 0; i < s->waiting_count; i++) {
        const probe *probes[5] = {[4] = deep_numbers[i] < 0 ? NULL
                                                            : &s->deep_probes[deep_numbers[i]]};
        find_corners(s, s->waiting[i].at, probes);
        fill_from_fractions(&s->on, s->waiting[i].at, probes);
    }
    s->waiting_count = 0;
}

static void wait_for_fractions(survey *s, open_cell c) {
    s->waiting[s->waiting_count++] = c;
    if (s->waiting_count == MOST_WAITING)
        fill_waiting_cells(s);
}

static void treat_quarters(survey *s, const open_cell *parent, cell_list *next) {
    const findings f = examine(s, parent);
    int half = parent->at.size / 2;
    for (int q = 0; q < 4; q++) {
        open_cell c = {{parent->at.x + q % 2 * half, parent->at.y + q / 2 * half, half},
                       f.brightest,
                       parent->shape,
                       false};
        if (c.at.x >= s->land.width || c.at.y >= s->land.height)
            continue;
        const probe *corners[4];
        find_corners(s, c.at, corners);
        bool is_outline = parent->hides_detail || crosses_hard_edge(s->on.source.light, corners);
        c.hides_detail = parent->hides_detail;
        if (parent->shape.is_planar)
            c.shape.deepest = deepest_corner(&s->land, c.at) * (1 + 2 * s->land.flatness);
        else
            c.shape = shape_of(&s->land, c.at);
        switch (parent->shape.is_planar ? treat_planar(s, &c, is_outline, &f, q, corners)
                                        : treat_uneven(s, &c, is_outline, corners)) {
        case BY_LIGHT:
            if (half > SMALLEST_CELL)
                s->settled.cells[s->settled.count++] = c;
            else
                fill_from_light(&s->on, c.at, corners);
            break;
        case BY_FRACTIONS:
            wait_for_fractions(s, c);
            break;
        case BY_RAYS:
            fill_from_rays(&s->on, c.at);
            break;
        case BY_SPLITTING:
            next->cells[next->count++] = c;
            break;
        }
    }
}

static void probe_cells(survey *s, const open_cell *cells, int count) {
    int known = s->probe_count;
    for (int i = 0; i < count; i++) {
        cell c = cells[i].at;
        for (int k = 0; k < 9; k++) {
            cell pixel = {c.x + k % 3 * c.size / 2, c.y + k / 3 * c.size / 2, 1};
            int16_t *number = probe_number(s, pixel.x, pixel.y);
            if (*number >= 0)
                continue;
            *number = (int16_t)s->probe_count;
            s->probe_pixels[s->probe_count++] = pixel;
        }
    }
    send_probes(&s->on, s->probe_pixels + known, s->probe_count - known, s->probes + known);
}

/* A shaft that is thinner than a cell can slip between its corners. Once one ray has met it, this
 * follows it from cell to cell, by reopening the settled ones that it crosses. */
static void probe_and_follow(survey *s, cell_list *list) {
    for (int probed = 0; probed < list->count;) {
        probe_cells(s, list->cells + probed, list->count - probed);
        probed = list->count;
        int kept = 0;
        for (int i = 0; i < s->settled.count; i++) {
            open_cell c = s->settled.cells[i];
            if (is_contradicted(s, &c))
                list->cells[list->count++] = c;
            else
                s->settled.cells[kept++] = c;
        }
        s->settled.count = kept;
    }
    for (int i = 0; i < s->settled.count; i++) {
        const probe *corners[4];
        find_corners(s, s->settled.cells[i].at, corners);
        fill_from_light(&s->on, s->settled.cells[i].at, corners);
    }
    s->settled.count = 0;
}

/* Covers the tile with cells, less those that the light cannot reach. */
static void list_first_cells(survey *s, int size, cell_list *list) {
    list->count = 0;
    for (int y = 0; y < s->land.height; y += size) {
        for (int x = 0; x < s->land.width; x += size) {
            cell c = {x, y, size};
            list->cells[list->count++] = (open_cell){c, 0, shape_of(&s->land, c), false};
        }
    }
    if (brm_is_lamp(s->on.source.light))
        cull_cells(s, list);
}

static void survey_light(survey *s) {
    const source *from = &s->on.source;
    cell_list *list = &s->lists[0], *next = &s->lists[1];
    float first_spacing = from->beams->effort.spacing * s->pixel_scale;
    if (from->fineness > 2 && brm_is_masked(from->light))
        first_spacing /= 2;
    /* The march is by pixel, a bare sun is cheap by pixel, and a tiny picture is all detail. */
    if (from->beams->march_steps || (!brm_is_lamp(from->light) && !brm_is_masked(from->light)) ||
        first_spacing < 2) {
        list_first_cells(s, 32, list);
        for (int i = 0; i < list->count; i++)
            fill_from_rays(&s->on, list->cells[i].at);
        return;
    }
    int size = 2 * SMALLEST_CELL;
    while (size < LARGEST_CELL && (float)size <= first_spacing * 1.42f)
        size *= 2;
    list_first_cells(s, size, list);
    if (list->count > 0)
        memset(s->probe_numbers, -1, sizeof s->probe_numbers);
    s->probe_count = s->waiting_count = s->settled.count = 0;
    while (list->count + s->settled.count > 0) {
        probe_and_follow(s, list);
        next->count = 0;
        for (int i = 0; i < list->count; i++)
            treat_quarters(s, &list->cells[i], next);
        if (next->count > 0 && brm_is_lamp(from->light))
            cull_cells(s, next);
        cell_list *done = list;
        list = next;
        next = done;
    }
    fill_waiting_cells(s);
}

#endif
