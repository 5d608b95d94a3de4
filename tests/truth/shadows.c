/* A ray and a light lie in one plane, and only what crosses that plane can shade the ray. A convex
 * shape's shadow is convex, so it covers one stretch, whose ends are among a few candidates: where
 * the ray enters the shape, and where the line to the light grazes a curved side or an edge. */
#include "truth/solids.h"

#include <stdlib.h>

typedef struct slice {
    truth_ray ray;
    truth_source source;
    vec3 normal;  /* of the plane */
    vec3 outward; /* in the plane, at right angles to the ray, on the light's side */
    double marks[20];
    size_t count;
} slice;

static void mark(slice *cut, double distance) {
    if (distance > 0 && distance < cut->ray.length)
        cut->marks[cut->count++] = distance;
}

static void mark_both(slice *cut, truth_span ends) {
    mark(cut, ends.from);
    mark(cut, ends.to);
}

static double above_plane(const slice *cut, vec3 point) {
    return vec3_dot(vec3_between(cut->ray.origin, point), cut->normal);
}

/* Where the shadow of a point in the plane falls. */
static void mark_point(slice *cut, vec3 point) {
    const vec3 offset = vec3_between(cut->ray.origin, point);
    const vec3 toward = truth_toward(cut->source, point);
    const double back = vec3_dot(offset, cut->outward) / vec3_dot(toward, cut->outward);
    mark(cut, vec3_dot(vec3_along(offset, toward, -back), cut->ray.direction));
}

/* Where the line to the light is tangent to a sphere or, given an axis, to an endless cylinder. */
static void mark_tangents(slice *cut, const truth_shape *shape, vec3 axis) {
    const vec3 start = vec3_across(vec3_between(shape->centre, cut->ray.origin), axis);
    const vec3 rate = vec3_across(cut->ray.direction, axis);
    const vec3 light = vec3_across(truth_toward(cut->source, shape->centre), axis);
    const vec3 moment = vec3_cross(start, light), moment_rate = vec3_cross(rate, light);
    const vec3 line = vec3_scale(vec3_along(light, start, -cut->source.w), shape->half[0]);
    const vec3 line_rate = vec3_scale(rate, -cut->source.w * shape->half[0]);
    mark_both(cut, truth_roots(vec3_dot(moment_rate, moment_rate) - vec3_dot(line_rate, line_rate),
                               vec3_dot(moment, moment_rate) - vec3_dot(line, line_rate),
                               vec3_dot(moment, moment) - vec3_dot(line, line)));
}

static void mark_rim(slice *cut, const truth_shape *shape, double end) {
    const vec3 hub = vec3_along(shape->centre, shape->axes[1], end * shape->half[1]);
    const vec3 slope = vec3_across(cut->normal, shape->axes[1]);
    const vec3 to_chord = vec3_scale(slope, -above_plane(cut, hub) / vec3_dot(slope, slope));
    const double half_chord = sqrt(shape->half[0] * shape->half[0] - vec3_dot(to_chord, to_chord));
    const vec3 along = vec3_unit(vec3_cross(slope, shape->axes[1]));
    for (int side = -1; side <= 1; side += 2)
        mark_point(cut, vec3_along(vec3_along(hub, to_chord, 1), along, side * half_chord));
}

static void mark_edges(slice *cut, const truth_shape *box) {
    for (int edge = 0; edge < 12; edge++) {
        const int a = edge / 4, b = (a + 1) % 3, c = (a + 2) % 3;
        vec3 middle = vec3_along(box->centre, box->axes[b], (edge & 1 ? 1 : -1) * box->half[b]);
        middle = vec3_along(middle, box->axes[c], (edge & 2 ? 1 : -1) * box->half[c]);
        const double slide = -above_plane(cut, middle) / vec3_dot(box->axes[a], cut->normal);
        if (fabs(slide) <= box->half[a] * (1 + 1e-9))
            mark_point(cut, vec3_along(middle, box->axes[a], slide));
    }
}

static truth_span shadow_of(slice *cut, const truth_shape *shape) {
    cut->marks[0] = 0;
    cut->marks[1] = cut->ray.length;
    cut->count = 2;
    mark_both(cut, truth_pierce(shape, cut->ray.origin, cut->ray.direction));
    if (shape->kind == TRUTH_BOX)
        mark_edges(cut, shape);
    if (shape->kind == TRUTH_SPHERE)
        mark_tangents(cut, shape, vec3_of(0, 0, 0));
    if (shape->kind == TRUTH_CYLINDER) {
        mark_tangents(cut, shape, shape->axes[1]);
        mark_rim(cut, shape, -1);
        mark_rim(cut, shape, 1);
    }
    qsort(cut->marks, cut->count, sizeof(double), truth_ascending);
    truth_span shadow = {INFINITY, -INFINITY};
    for (size_t i = 1; i < cut->count; i++) {
        const double from = cut->marks[i - 1], to = cut->marks[i];
        const double within = fmin((from + to) / 2, 2 * from + 1);
        const vec3 middle = vec3_along(cut->ray.origin, cut->ray.direction, within);
        if (from < to && !truth_is_lit((truth_solids){shape, 1}, cut->source, middle))
            shadow = (truth_span){fmin(shadow.from, from), to};
    }
    return shadow;
}

static size_t merge(truth_span *spans, size_t count) {
    qsort(spans, count, sizeof *spans, truth_ascending);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && spans[i].from <= spans[kept - 1].to)
            spans[kept - 1].to = fmax(spans[kept - 1].to, spans[i].to);
        else
            spans[kept++] = spans[i];
    }
    return kept;
}

size_t truth_shadows_on_ray(truth_solids solids, truth_source source, truth_ray ray,
                            truth_span *shadows) {
    slice cut = {.ray = ray, .source = source};
    const vec3 toward = truth_toward(source, ray.origin);
    cut.outward = vec3_across(toward, ray.direction);
    /* A ray that points at the light lies in every plane, and only its own hits matter. */
    if (vec3_length(cut.outward) <= 1e-12 * vec3_length(toward))
        cut.outward = truth_plane(ray.origin, ray.direction).axes[0];
    cut.outward = vec3_unit(cut.outward);
    cut.normal = vec3_cross(ray.direction, cut.outward);
    size_t count = 0;
    for (size_t i = 0; i < solids.count; i++) {
        const truth_shape *shape = &solids.shapes[i];
        if (fabs(above_plane(&cut, shape->centre)) > shape->bound ||
            vec3_dot(vec3_between(ray.origin, shape->centre), cut.outward) < -shape->bound)
            continue;
        shadows[count] = shadow_of(&cut, shape);
        count += shadows[count].from < shadows[count].to;
    }
    return merge(shadows, count);
}
