#include "scene/render/solids.h"

#include <string.h>

/* fmin and fmax are library calls. */
static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static double distance_to_solid(const render_flat_solid *solid, vec3 point) {
    const placement *place = &solid->place;
    vec3 offset = vec3_between(place->origin, point);
    if (solid->shape == RENDER_SOLID_SPHERE)
        return sqrt(vec3_dot(offset, offset)) - solid->skin;
    vec3 own = {vec3_dot(offset, place->x), vec3_dot(offset, place->y), vec3_dot(offset, place->z)};
    if (solid->shape == RENDER_SOLID_TORUS) {
        double out = sqrt(own.x * own.x + own.z * own.z) - solid->half.x;
        return sqrt(out * out + own.y * own.y) - solid->skin;
    }
    vec3 past = vec3_between(solid->half, vec3_abs(own));
    vec3 twice = vec3_step(past, 1, vec3_abs(past)); /* 0 along an axis where it is within */
    double farthest = greater(past.x, greater(past.y, past.z));
    return (sqrt(vec3_dot(twice, twice)) + farthest - fabs(farthest)) / 2 - solid->skin;
}

/* A solid's distance, turned inside out if it is subtracted. `sums` has one for each level. */
static double operand(const render_flat_solid *solid, const double *sums, vec3 point) {
    double own = solid->shape == RENDER_SOLID_GROUP ? sums[solid->level + 1]
                                                    : distance_to_solid(solid, point);
    return solid->operation == RENDER_SUBTRACTION ? -own : own;
}

static bool adds(const render_flat_solid *solid) {
    return solid->operation == RENDER_UNION || solid->operation == RENDER_SMOOTH_UNION;
}

/* The smooth union is the quadratic smooth minimum. */
static double combine(const render_flat_solid *solid, double before, double own) {
    if (!adds(solid))
        return greater(before, own);
    double overlap = solid->smoothness - fabs(before - own);
    return lesser(before, own) - (overlap > 0 ? overlap * overlap / (4 * solid->smoothness) : 0);
}

double render_distance(const render_formula *formula, vec3 point) {
    double sums[RENDER_MAX_GROUP_DEPTH + 1] = {0};
    for (size_t i = 0; i < formula->count; i++) {
        const render_flat_solid *solid = &formula->solids[formula->terms[i].solid];
        double own = operand(solid, sums, point), *sum = &sums[solid->level];
        *sum = formula->terms[i].is_first ? own : combine(solid, *sum, own);
    }
    return sums[0];
}

/* No distance changes faster than the point moves. So of two that differ at the centre by more
 * than twice the radius, the same one wins everywhere. */
size_t render_prune(const render_formula *formula, vec3 centre, double radius, render_term *kept) {
    double sums[RENDER_MAX_GROUP_DEPTH + 1] = {0};
    size_t starts[RENDER_MAX_GROUP_DEPTH + 1] = {0}, count = 0; /* of each level's kept terms */
    for (size_t i = 0; i < formula->count; i++) {
        render_term term = formula->terms[i];
        const render_flat_solid *solid = &formula->solids[term.solid];
        size_t level = solid->level;
        size_t start = solid->shape == RENDER_SOLID_GROUP ? starts[level + 1] : count;
        double own = operand(solid, sums, centre), margin = 2 * radius + solid->smoothness;
        double lead = adds(solid) ? sums[level] - own : own - sums[level];
        sums[level] = term.is_first ? own : combine(solid, sums[level], own);
        kept[count++] = term;
        if (term.is_first) {
            starts[level] = start;
        } else if (lead < -margin) {
            count = start;
        } else if (lead > margin) {
            memmove(kept + starts[level], kept + start, (count - start) * sizeof *kept);
            count -= start - starts[level];
            kept[count - 1].is_first = true;
        }
    }
    return count;
}

static bounds widened(bounds box, double margin) {
    const vec3 ones = {1, 1, 1};
    return (bounds){vec3_step(box.low, -margin, ones), vec3_step(box.high, margin, ones)};
}

static vec3 each(double (*pick)(double, double), vec3 a, vec3 b) {
    return (vec3){pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)};
}

static bounds hull(bounds a, bounds b) {
    return (bounds){each(lesser, a.low, b.low), each(greater, a.high, b.high)};
}

/* Boxes that miss each other give one that is inside out, which a fillet may yet widen. */
static bounds shared(bounds a, bounds b) {
    return (bounds){each(greater, a.low, b.low), each(lesser, a.high, b.high)};
}

static bounds bounds_of_solid(const render_flat_solid *solid) {
    const placement *place = &solid->place;
    placement sizes = {vec3_abs(place->x), vec3_abs(place->y), vec3_abs(place->z), {0, 0, 0}};
    vec3 half = solid->shape == RENDER_SOLID_TORUS
                    ? vec3_times(solid->half.x, each(hypot, place->x, place->z))
                    : placement_vector(&sizes, solid->half);
    bounds core = {vec3_step(place->origin, -1, half), vec3_step(place->origin, 1, half)};
    return widened(core, solid->skin);
}

/* A fillet is at most a quarter of the smoothness thick, and ends that far from the new solid. */
bounds render_solids_bounds(const render_solids *flat) {
    bounds boxes[RENDER_MAX_GROUP_DEPTH + 1] = {0};
    for (size_t i = 0; i < flat->count; i++) {
        const render_flat_solid *solid = &flat->solids[i];
        bounds *box = &boxes[solid->level];
        bounds own = solid->shape == RENDER_SOLID_GROUP ? box[1] : bounds_of_solid(solid);
        if (flat->terms[i].is_first)
            *box = own;
        else if (adds(solid))
            *box = shared(widened(hull(*box, own), solid->smoothness / 4),
                          hull(*box, widened(own, solid->smoothness)));
        else if (solid->operation == RENDER_INTERSECTION)
            *box = shared(*box, own);
    }
    vec3 size = vec3_between(boxes->low, boxes->high);
    return size.x > 0 && size.y > 0 && size.z > 0 ? *boxes : bounds_empty();
}
