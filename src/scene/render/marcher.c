#include "scene/render/marcher.h"

#include <stdlib.h>
#include <string.h>

static render_formula formula_of(const render_marcher *marcher, size_t cell) {
    const render_cell *own = &marcher->cells[cell];
    return (render_formula){marcher->solids, marcher->terms + own->first_term, own->term_count};
}

typedef struct cutter {
    render_marcher *marcher;
    size_t cell_room, term_room;
    double least_radius; /* of a cell that is cut again */
} cutter;

static bool make_room(cutter *cut, size_t terms) {
    render_marcher *marcher = cut->marcher;
    if (marcher->cell_count == cut->cell_room) {
        cut->cell_room = 2 * cut->cell_room + 1;
        render_cell *cells = realloc(marcher->cells, cut->cell_room * sizeof *cells);
        if (!cells)
            return false;
        marcher->cells = cells;
    }
    if (marcher->term_count + terms > cut->term_room) {
        cut->term_room = 2 * cut->term_room + terms;
        render_term *grown = realloc(marcher->terms, cut->term_room * sizeof *grown);
        if (!grown)
            return false;
        marcher->terms = grown;
    }
    return true;
}

static bool keep_cell(cutter *cut, const bounds *box, const render_formula *formula) {
    render_marcher *marcher = cut->marcher;
    if (!make_room(cut, formula->count))
        return false;
    marcher->cells[marcher->cell_count++] =
        (render_cell){*box, marcher->term_count, formula->count};
    memcpy(marcher->terms + marcher->term_count, formula->terms,
           formula->count * sizeof *formula->terms);
    marcher->term_count += formula->count;
    bounds_grow(&marcher->box, box->low);
    bounds_grow(&marcher->box, box->high);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): boxes halve, down to a size */
static bool cut_box(cutter *cut, const bounds *box, const render_formula *whole) {
    vec3 size = vec3_between(box->low, box->high), centre = vec3_step(box->low, 0.5, size);
    double radius = vec3_length(size) / 2;
    render_term terms[RENDER_MAX_SOLIDS];
    render_formula formula = {whole->solids, terms, render_prune(whole, centre, radius, terms)};
    if (fabs(render_distance(&formula, centre)) > radius)
        return true;
    if (formula.count == 1 || radius < cut->least_radius)
        return keep_cell(cut, box, &formula);
    bounds lower = *box, upper = *box;
    if (size.x >= size.y && size.x >= size.z)
        lower.high.x = upper.low.x = centre.x;
    else if (size.y >= size.z)
        lower.high.y = upper.low.y = centre.y;
    else
        lower.high.z = upper.low.z = centre.z;
    return cut_box(cut, &lower, &formula) && cut_box(cut, &upper, &formula);
}

bool render_marcher_create(render_marcher *marcher, const render_field *field, io_error *error) {
    *marcher = (render_marcher){.box = bounds_empty()};
    render_solids flat;
    if (!render_solids_of(field, &flat, error))
        return false;
    bounds box = render_solids_bounds(&flat);
    if (bounds_are_empty(&box))
        return true;
    marcher->finest = flat.finest;
    marcher->solids = malloc(flat.count * sizeof *flat.solids);
    if (!marcher->solids)
        return io_fail(error, "out of memory");
    memcpy(marcher->solids, flat.solids, flat.count * sizeof *flat.solids);

    /* A ray must enter the box before it meets a face. */
    vec3 size = vec3_between(box.low, box.high);
    box = (bounds){vec3_step(box.low, -1e-4, size), vec3_step(box.high, 1e-4, size)};
    /* A surface has two dimensions, so this keeps the cells in proportion to the solids. */
    cutter cut = {marcher, 0, 0, vec3_length(size) / (6 * sqrt((double)flat.count))};
    return cut_box(&cut, &box, &(render_formula){flat.solids, flat.terms, flat.count}) ||
           io_fail(error, "out of memory");
}

void render_marcher_free(render_marcher *marcher) {
    free(marcher->solids);
    free(marcher->terms);
    free(marcher->cells);
    *marcher = (render_marcher){0};
}

/* Narrows a span of a ray to where one coordinate is between two values. */
static void clip(double origin, double direction, double low, double high, double span[2]) {
    if (direction == 0) {
        span[1] = origin < low || origin > high ? -1 : span[1];
        return;
    }
    double pace = 1 / direction, a = (low - origin) * pace, b = (high - origin) * pace;
    double in = a < b ? a : b, out = a < b ? b : a;
    span[0] = in > span[0] ? in : span[0];
    span[1] = out < span[1] ? out : span[1];
}

/* A place along a ray, and the field's distance there. */
typedef struct sounding {
    double at, distance;
} sounding;

static sounding sound(const render_formula *formula, const render_ray *ray, double at, double end) {
    at = at < end ? at : end;
    return (sounding){at, render_distance(formula, render_ray_at(ray, at))};
}

static bool are_opposite(sounding a, sounding b) { return (a.distance < 0) != (b.distance < 0); }

/* False position, in its Illinois form. */
static double close_in(const render_formula *formula, const render_ray *ray, sounding old,
                       sounding last, double tolerance) {
    for (int i = 0; i < 32; i++) {
        double share = last.distance / (last.distance - old.distance);
        sounding next = sound(formula, ray, last.at + share * (old.at - last.at), INFINITY);
        if (are_opposite(next, last))
            old = last;
        else
            old.distance /= 2;
        last = next;
        if (fabs(last.distance) <= tolerance)
            break;
    }
    return last.at;
}

/* Sphere tracing (Hart 1996), which takes a change of sign as its hit and not a small distance.
 * So nothing is drawn fatter than it is, and a ray can leave from just beside the surface. */
double render_march(const render_marcher *marcher, size_t cell, const render_ray *ray) {
    const bounds *box = &marcher->cells[cell].box;
    double span[2] = {0, ray->reach};
    clip(ray->origin.x, ray->direction.x, box->low.x, box->high.x, span);
    clip(ray->origin.y, ray->direction.y, box->low.y, box->high.y, span);
    clip(ray->origin.z, ray->direction.z, box->low.z, box->high.z, span);
    if (!(span[0] < span[1] && span[1] < INFINITY))
        return INFINITY;

    render_formula formula = formula_of(marcher, cell);
    double pace = 1 / vec3_length(ray->direction), tolerance = render_march_tolerance(marcher);
    double least = 2e-4 * marcher->finest * pace, leap = 0.25 * marcher->finest * pace;
    sounding here = sound(&formula, ray, span[0], span[1]);
    for (;;) {
        double gap = fabs(here.distance), step = gap * pace > least ? gap * pace : least;
        if (here.at + gap * pace > span[1] + least || here.at == span[1])
            return INFINITY;
        sounding next = sound(&formula, ray, here.at + step, span[1]);
        if (are_opposite(here, next))
            return close_in(&formula, ray, here, next, tolerance);

        /* Steps shrink toward a surface, so try just past where their trend would meet it. */
        double left = fabs(next.distance), gain = gap - left;
        if (left * step < leap * gain) {
            double at = next.at + 1.25 * left * step / gain + least;
            sounding past = sound(&formula, ray, at, span[1]);
            if (are_opposite(next, past))
                return close_in(&formula, ray, next, past, tolerance);
        }
        here = next;
        least *= 1.02; /* so that a ray that skims a face comes to an end */
    }
}

vec3 render_settle(const render_marcher *marcher, size_t cell, vec3 *point) {
    render_formula formula = formula_of(marcher, cell);
    double step = render_march_tolerance(marcher) + 1e-10 * vec3_length(*point);
    double distance = render_distance(&formula, *point);
    vec3 p = *point;
    vec3 rise = {render_distance(&formula, (vec3){p.x + step, p.y, p.z}) - distance,
                 render_distance(&formula, (vec3){p.x, p.y + step, p.z}) - distance,
                 render_distance(&formula, (vec3){p.x, p.y, p.z + step}) - distance};
    double length = vec3_length(rise);
    if (length == 0)
        return rise;
    vec3 normal = vec3_times(1 / length, rise);
    *point = vec3_step(p, -distance / fmax(length / step, 0.1), normal);
    return normal;
}
