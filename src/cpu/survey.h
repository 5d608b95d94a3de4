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
    bool hides_detail; /* a lamp's cone, range or core may fit between its rays */
} open_cell;

typedef struct cell_list {
    open_cell cells[MOST_CELLS];
    int count;
} cell_list;

typedef struct survey {
    relief land;
    canvas on;
    float pixel_scale;   /* this picture's pixels in one of 1080p's */
    float typical_light; /* of the picture, in the unit of this light's probes */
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

/* Negative where the light's smallest feature is not much wider than a cell. */
FUNCTION real detail_slack(const brm_light *light, beam_ray r, stretch lit, real margin,
                           real widening) {
    real nearest_place = held(-dot3(r.origin, r.direction), lit.begin, lit.end);
    real3 p = point_on(r, nearest_place);
    real size = least(root(dot3(p, p)), spread(light->lamp.range));
    if (light->kind == BRM_SPOT)
        size *= light->lamp.sine;
    return size - madd(widening, nearest_place, margin) * K(2);
}

/* Drops the cells that a lamp cannot light, by testing their middle rays against a wider cone. */
static void cull_cells(survey *s, cell_list *list) {
    const view_constants *view = &s->land.pass->sight.view;
    const brm_light *light = s->on.source.light;
    int size = list->cells[0].at.size, kept = 0;
    real margin = spread(cell_radius(view->origin_dx, view->origin_dy, size));
    real spreading = spread(cell_radius(view->direction_dx, view->direction_dy, size));
    for (int first = 0; first < list->count; first += LANES) {
        float x[LANES], y[LANES], z[LANES];
        for (int i = 0; i < LANES; i++) {
            const open_cell *c = &list->cells[smaller(first + i, list->count - 1)];
            x[i] = (float)c->at.x + (float)size / 2;
            y[i] = (float)c->at.y + (float)size / 2;
            z[i] = c->shape.deepest;
        }
        ray middle = relief_ray(&s->land, load(x), load(y), load(z));
        beam_ray r = lamp_ray_of(light->lamp, beam_ray_of(s->on.source.medium, middle));
        stretch lit = lit_stretch(light, r, margin, spreading / middle.speed);
        real length = lit.end - lit.begin,
             slack = detail_slack(light, r, lit, margin, spreading / middle.speed);
        for (int i = 0; i < LANES && first + i < list->count; i++) {
            list->cells[kept] = list->cells[first + i];
            list->cells[kept].hides_detail = lane_of(&slack, i) < 0;
            kept += lane_of(&length, i) > 0;
        }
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
    float across =
        (float)smaller(c.size / 2, land->last_x - c.x) * inverse_side(c.x, c.size, land->last_x);
    float down =
        (float)smaller(c.size / 2, land->last_y - c.y) * inverse_side(c.y, c.size, land->last_y);
    float top = v[0] + (v[2] - v[0]) * across, bottom = v[6] + (v[8] - v[6]) * across;
    float rows[2] = {fabsf(v[1] - top), fabsf(v[7] - bottom)};
    float columns[2] = {fabsf(v[3] - v[0] - (v[6] - v[0]) * down),
                        fabsf(v[5] - v[2] - (v[8] - v[2]) * down)};
    float middle = fabsf(v[4] - top - (bottom - top) * down);
    for (int q = 0; q < 4; q++)
        surprises[q] = larger(middle, larger(rows[q / 2], columns[q % 2]));
}

/* A ray is worth sending where the error that it removes, squared and over the area, is greatest.
 * So the error that is allowed grows as cells shrink. It is a share of the picture's typical light,
 * or of the light nearby where that is far brighter. */
static float allowed_error(const survey *s, float brightest, int size) {
    float light = larger(larger(0.1f * brightest, s->typical_light), 1e-30f);
    return light * s->on.source.beams->effort.tolerance * 16 * s->pixel_scale / (float)size;
}

/* What a probe's light would be with no shadow. */
FUNCTION float full_light(const source *from, const probe *p) {
    return from->light->kind == BRM_VEIL ? (float)from->channels : p->unshadowed;
}

/* The errors of interpolating each quarter of a planar cell, by light and by fractions. */
typedef struct findings {
    float brightest, light_errors[4], fraction_errors[4];
} findings;

static findings examine(survey *s, const open_cell *c) {
    float light[9], fraction[9], most_light = 0;
    bool is_all_lit = true;
    for (int i = 0; i < 9; i++) {
        const probe *p =
            probe_at(s, c->at.x + i % 3 * c->at.size / 2, c->at.y + i / 3 * c->at.size / 2);
        float full = full_light(&s->on.source, p);
        light[i] = p->light[0] + p->light[1] + p->light[2];
        fraction[i] = light[i] / larger(full, 1e-30f);
        most_light = larger(most_light, full);
        is_all_lit = is_all_lit && full > 0;
    }
    findings f = {.brightest = c->brightest};
    for (int i = 0; i < 9; i++)
        f.brightest = larger(f.brightest, light[i]);
    find_surprises(&s->land, c->at, light, f.light_errors);
    find_surprises(&s->land, c->at, fraction, f.fraction_errors);
    for (int q = 0; q < 4; q++)
        f.fraction_errors[q] *= is_all_lit ? most_light : 0;
    return f;
}

/* The likely error of interpolating fractions, from how far the corners differ. Rays that end at
 * different depths are compared only as far as both go. */
static float disagreement(const source *from, const probe *const corners[4]) {
    float worst = 0;
    for (int i = 1; is_masked(from->light) && i < 4; i++) {
        for (int j = 0; j < i; j++) {
            bool is_nearer = corners[i]->reach < corners[j]->reach;
            const probe *near = corners[is_nearer ? i : j], *far = corners[is_nearer ? j : i];
            if (!(near->unshadowed > 0 && far->unshadowed > 0))
                continue;
            float difference = fraction_up_to(far, from->channels, near->reach) -
                               fraction_up_to(near, from->channels, near->reach);
            float light = full_light(from, near->unshadowed < far->unshadowed ? near : far);
            worst = larger(worst, fabsf(difference) * light);
        }
    }
    return 0.7f * worst / (float)from->channels;
}

typedef enum treatment { BY_LIGHT, BY_FRACTIONS, BY_RAYS, BY_SPLITTING } treatment;

/* The step to single pixels takes four times as many rays as any other, so it must gain more. */
#define LAST_STEP 2

static treatment treat_planar(const survey *s, const open_cell *c, bool is_outline,
                              float light_error, float fraction_error,
                              const probe *const corners[4]) {
    float allowed = allowed_error(s, c->brightest, c->at.size);
    if (!is_outline && light_error <= allowed)
        return BY_LIGHT;
    if (c->at.size > SMALLEST_CELL)
        return BY_SPLITTING;
    if (is_outline)
        fraction_error = disagreement(&s->on.source, corners);
    return fraction_error > LAST_STEP * allowed ? BY_RAYS : BY_FRACTIONS;
}

static treatment treat_uneven(const survey *s, const open_cell *c, bool is_outline,
                              const probe *const corners[4]) {
    const source *from = &s->on.source;
    /* A lamp's unshadowed light costs more for each pixel than a sun's, and curves more. */
    float widest =
        from->beams->effort.edge_spacing * s->pixel_scale / (is_lamp(from->light) ? 2 : 1);
    float coarseness = (float)c->at.size / widest;
    float error = disagreement(from, corners) / allowed_error(s, c->brightest, c->at.size);
    bool is_settled = coarseness <= 1.42f && error <= 1 && !is_outline;
    if (is_settled)
        return c->shape.is_planar ? BY_LIGHT : BY_FRACTIONS;
    if (c->at.size > SMALLEST_CELL)
        return BY_SPLITTING;
    return is_masked(from->light) &&
                   ((float)c->at.size > 2 * from->beams->effort.edge_spacing * s->pixel_scale ||
                    error > LAST_STEP)
               ? BY_RAYS
               : BY_FRACTIONS;
}

/* A hard edge's light rises as a square root from its outline, which no interpolation follows. */
static bool crosses_hard_edge(const brm_light *light, const probe *const corners[4]) {
    const lamp_constants *lamp = &light->lamp;
    bool is_hard = lamp->inverse_penumbra == 0 || lamp->inverse_penumbra * lamp->versine > 5;
    bool is_partly_dark = false;
    for (int i = 0; i < 4; i++)
        is_partly_dark = is_partly_dark || !(corners[i]->unshadowed > 0);
    return is_partly_dark && is_lamp(light) &&
           (lamp->range < F(ENDLESS) || (light->kind == BRM_SPOT && is_hard));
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
        if (parent->shape.is_planar)
            c.shape.deepest = deepest_corner(&s->land, c.at) * (1 + 2 * s->land.flatness);
        else
            c.shape = shape_of(&s->land, c.at);
        switch (parent->shape.is_planar ? treat_planar(s, &c, is_outline, f.light_errors[q],
                                                       f.fraction_errors[q], corners)
                                        : treat_uneven(s, &c, is_outline, corners)) {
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
            list->cells[list->count++] = (open_cell){c, 0, shape_of(&s->land, c), false};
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
