/* The fast method: where one light's rays go in a tile, and how each cell is filled.
 *
 * A cell gets 3 x 3 rays. Where the middle five agree with its corners and its depth is planar, its
 * quarters are interpolated. Otherwise they become cells in turn, down to 4 pixels. */
#ifndef BRUME_CPU_SURVEY_H
#define BRUME_CPU_SURVEY_H

#include "cpu/fill.h"

#include <math.h>

enum {
    GRID_COLUMNS = BRM_TILE_WIDTH / SMALLEST_CELL + 1,
    GRID_POINTS = GRID_COLUMNS * (BRM_TILE_HEIGHT / SMALLEST_CELL + 1),
    MOST_CELLS = TILE_BLOCKS / 4,
    MOST_WAITING = 128
};

typedef struct open_cell {
    cell at;
    float brightest; /* what errors are measured against: the most light in its first ancestor */
    cell_shape shape;
} open_cell;

typedef struct cell_list {
    open_cell cells[MOST_CELLS];
    int count;
} cell_list;

typedef struct survey {
    relief land;
    canvas on;
    float pixel_scale; /* this picture's pixels in one of 1080p's */
    cell_list lists[2];
    int16_t probe_numbers[GRID_POINTS]; /* -1 where there is none */
    cell probe_pixels[GRID_POINTS];
    int probe_count;
    open_cell waiting[MOST_WAITING]; /* to be filled from fractions */
    int waiting_count;
    probe probes[GRID_POINTS], deep_probes[MOST_WAITING];
} survey;

FUNCTION int16_t *probe_number(survey *s, int x, int y) {
    return &s->probe_numbers[y / SMALLEST_CELL * GRID_COLUMNS + x / SMALLEST_CELL];
}

FUNCTION const probe *probe_at(survey *s, int x, int y) {
    return &s->probes[*probe_number(s, x, y)];
}

FUNCTION void find_corners(survey *s, cell c, const probe *corners[4]) {
    for (int i = 0; i < 4; i++)
        corners[i] = probe_at(s, c.x + i % 2 * c.size, c.y + i / 2 * c.size);
}

/* ---- Culling ------------------------------------------------------------------------------- */

/* How far a cell's rays can be from its middle one, for each unit of their distance or in all. */
FUNCTION float cell_radius(triple per_column, triple per_row, int size) {
    real3 a = spread3(per_column), b = spread3(per_row);
    return first_lane(root(dot3(a, a) + dot3(b, b) + magnitude(dot3(a, b)) * K(2))) * 0.51f *
           (float)size;
}

/* Drops the cells that a lamp cannot light, by testing their middle rays against a wider cone. */
static void cull_cells(survey *s, cell_list *list) {
    const view_constants *view = &s->land.pass->sight.view;
    const brm_light *light = s->on.source.light;
    int size = list->cells[0].at.size, kept = 0;
    real margin = spread(cell_radius(view->origin_dx, view->origin_dy, size));
    real spreading = spread(cell_radius(view->direction_dx, view->direction_dy, size));
    for (int first = 0; first < list->count; first += LANES) {
        float x[LANES], y[LANES], z[LANES], is_lit[LANES];
        for (int i = 0; i < LANES; i++) {
            const open_cell *c = &list->cells[smaller(first + i, list->count - 1)];
            x[i] = (float)c->at.x + (float)size / 2;
            y[i] = (float)c->at.y + (float)size / 2;
            z[i] = c->shape.deepest;
        }
        ray middle = relief_ray(&s->land, load(x), load(y), load(z));
        beam_ray r = lamp_ray_of(light->lamp, beam_ray_of(s->on.source.medium, middle));
        stretch lit = lit_stretch(light, r, margin, spreading / middle.speed);
        store(is_lit, lit.end - lit.begin);
        for (int i = 0; i < LANES && first + i < list->count; i++)
            if (is_lit[i] > 0)
                list->cells[kept++] = list->cells[first + i];
    }
    list->count = kept;
}

/* ---- Filling from fractions ---------------------------------------------------------------- */

/* Where no corner is as deep as the cell goes, as in a gap between leaves, one more ray is sent. */
static void fill_waiting_cells(survey *s) {
    cell deep_pixels[MOST_WAITING];
    int deep_numbers[MOST_WAITING], deep_count = 0;
    for (int i = 0; i < s->waiting_count; i++) {
        const open_cell *c = &s->waiting[i];
        bool needs_one = is_masked(s->on.source.light) &&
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

/* ---- Judging ------------------------------------------------------------------------------- */

/* For each quarter, how far the three middle values that touch it are from what the corners say. */
static void find_surprises(const relief *land, cell c, const float v[9], float surprises[4]) {
    cell_scale scale = scale_of(land, c);
    float across = (float)smaller(c.size / 2, land->last_x - c.x) * scale.x;
    float down = (float)smaller(c.size / 2, land->last_y - c.y) * scale.y;
    float top = v[0] + (v[2] - v[0]) * across, bottom = v[6] + (v[8] - v[6]) * across;
    float rows[2] = {fabsf(v[1] - top), fabsf(v[7] - bottom)};
    float columns[2] = {fabsf(v[3] - v[0] - (v[6] - v[0]) * down),
                        fabsf(v[5] - v[2] - (v[8] - v[2]) * down)};
    float middle = fabsf(v[4] - top - (bottom - top) * down);
    for (int q = 0; q < 4; q++)
        surprises[q] = larger(middle, larger(rows[q / 2], columns[q % 2]));
}

/* What a cell's nine rays say of its quarters. Errors are in units of the tolerance. */
typedef struct findings {
    float brightest, light_errors[4], fraction_errors[4];
} findings;

/* A ray is worth sending where the error that it removes, squared and over the area, is greatest.
 * So the error that is allowed grows as cells shrink. */
static findings examine(survey *s, const open_cell *c) {
    const source *from = &s->on.source;
    float light[9], fraction[9], unshadowed = 0;
    findings f = {.brightest = c->brightest};
    bool is_all_lit = true;
    for (int i = 0; i < 9; i++) {
        const probe *p =
            probe_at(s, c->at.x + i % 3 * c->at.size / 2, c->at.y + i / 3 * c->at.size / 2);
        float whole_light = from->light->kind == BRM_VEIL ? (float)from->channels : p->unshadowed;
        light[i] = p->light[0] + p->light[1] + p->light[2];
        fraction[i] = light[i] / larger(whole_light, 1e-30f);
        unshadowed = larger(unshadowed, whole_light);
        is_all_lit = is_all_lit && whole_light > 0;
        f.brightest = larger(f.brightest, from->light->kind == BRM_VEIL
                                              ? 0.6f * whole_light
                                              : 0.8f * light[i] + 0.2f * whole_light);
    }
    float allowed = larger(f.brightest, 1e-30f) * from->beams->effort.tolerance * 32 *
                    s->pixel_scale / (float)c->at.size;
    find_surprises(&s->land, c->at, light, f.light_errors);
    find_surprises(&s->land, c->at, fraction, f.fraction_errors);
    for (int q = 0; q < 4; q++) {
        f.light_errors[q] /= allowed;
        f.fraction_errors[q] *= is_all_lit ? unshadowed / allowed : 0;
    }
    return f;
}

typedef enum treatment { BY_LIGHT, BY_FRACTIONS, BY_RAYS, BY_SPLITTING } treatment;

static treatment treatment_of(survey *s, const open_cell *parent, const open_cell *c,
                              const findings *f, int quarter, const probe *const corners[4]) {
    const source *from = &s->on.source;
    bool can_split = c->at.size > SMALLEST_CELL, is_outline = false;
    for (int i = 0; i < 4; i++)
        is_outline = is_outline || (is_lamp(from->light) && !(corners[i]->unshadowed > 0));
    if (parent->shape.is_planar) {
        if (!is_outline && f->light_errors[quarter] <= 1)
            return BY_LIGHT;
        if (can_split)
            return BY_SPLITTING;
        /* The step to single pixels costs four times as many rays as any other. */
        return f->fraction_errors[quarter] > 2 ? BY_RAYS : BY_FRACTIONS;
    }
    /* Rays that end at different depths say nothing of the error, so the tier's spacing decides. */
    float coarseness = (float)c->at.size / (from->beams->effort.edge_spacing * s->pixel_scale);
    if (can_split &&
        (coarseness > 1.42f || is_outline || (is_lamp(from->light) && c->shape.is_planar)))
        return BY_SPLITTING;
    if (coarseness > 2 && is_masked(from->light))
        return BY_RAYS;
    return c->shape.is_planar && !is_lamp(from->light) && coarseness <= 1.42f ? BY_LIGHT
                                                                              : BY_FRACTIONS;
}

static void treat_quarters(survey *s, const open_cell *parent, cell_list *next) {
    findings f = {0};
    if (parent->shape.is_planar)
        f = examine(s, parent);
    int half = parent->at.size / 2;
    for (int q = 0; q < 4; q++) {
        open_cell c = {{parent->at.x + q % 2 * half, parent->at.y + q / 2 * half, half},
                       f.brightest,
                       parent->shape};
        if (c.at.x >= s->land.width || c.at.y >= s->land.height)
            continue;
        if (parent->shape.is_planar)
            c.shape.deepest = deepest_corner(&s->land, c.at) * (1 + 2 * s->land.flatness);
        else
            c.shape = shape_of(&s->land, c.at);
        const probe *corners[4];
        find_corners(s, c.at, corners);
        switch (treatment_of(s, parent, &c, &f, q, corners)) {
        case BY_LIGHT:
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

/* ---- A light over the tile ----------------------------------------------------------------- */

static void probe_cells(survey *s, const cell_list *list) {
    int known = s->probe_count;
    for (int i = 0; i < list->count; i++) {
        cell c = list->cells[i].at;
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

/* Covers the tile with cells, less those that the light cannot reach. */
static void list_first_cells(survey *s, int size, cell_list *list) {
    list->count = 0;
    for (int y = 0; y < s->land.height; y += size) {
        for (int x = 0; x < s->land.width; x += size) {
            cell c = {x, y, size};
            list->cells[list->count++] = (open_cell){c, 0, shape_of(&s->land, c)};
        }
    }
    if (is_lamp(s->on.source.light))
        cull_cells(s, list);
}

static void survey_light(survey *s) {
    const source *from = &s->on.source;
    cell_list *list = &s->lists[0], *next = &s->lists[1];
    float first_spacing = from->beams->effort.spacing * s->pixel_scale;
    /* The march is by pixel, a bare sun is cheap by pixel, and a tiny picture is all detail. */
    if (from->beams->march_steps || (!is_lamp(from->light) && !is_masked(from->light)) ||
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
    s->probe_count = s->waiting_count = 0;
    while (list->count > 0) {
        probe_cells(s, list);
        next->count = 0;
        for (int i = 0; i < list->count; i++)
            treat_quarters(s, &list->cells[i], next);
        if (next->count > 0 && is_lamp(from->light))
            cull_cells(s, next);
        cell_list *done = list;
        list = next;
        next = done;
    }
    fill_waiting_cells(s);
}

#endif
