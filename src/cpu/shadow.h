/* Reading a light's shadow maps along rays. */
#ifndef BRUME_CPU_SHADOW_H
#define BRUME_CPU_SHADOW_H

#include "cpu/beams.h"
#include "cpu/texture.h"

/* A linear function of the distance along a ray. */
typedef struct ray_line {
    real at_origin, slope;
} ray_line;

/* A vector of rays, as one map sees them. */
typedef struct map_track {
    const brm_shadow *map;
    stretch inside;
    ray_line column, row, w, key;
    real miss_squared; /* for range, whose key is the distance past the point nearest the lamp */
} map_track;

typedef struct shadow_tracks {
    map_track tracks[BRUME_MAX_SHADOW_MAPS];
    int count;
    real end; /* where each ray leaves the last of them */
} shadow_tracks;

FUNCTION ray_line line_along(brm_plane plane, const beam_ray *r) {
    real3 gradient = spread3(plane.gradient);
    return (ray_line){dot3(r->origin, gradient) + plane.at_eye, dot3(r->direction, gradient)};
}

FUNCTION real line_at(ray_line line, real place) { return madd(line.slope, place, line.at_origin); }

/* Leaves out the maps that no ray enters within `bounds`. */
static void track_shadows(const brm_light *light, const beam_ray *r, stretch bounds,
                          shadow_tracks *found) {
    found->count = 0;
    found->end = K(0);
    for (uint32_t m = 0; m < light->shadow_count; m++) {
        const brm_shadow *map = &light->shadows[m];
        stretch inside = bounds;
        for (int i = 0; i < 6; i++) {
            ray_line bound = line_along(map->bounds[i], r);
            inside = where_positive(inside, bound.at_origin, bound.slope);
        }
        mask enters = less(inside.begin, inside.end);
        if (!any(enters))
            continue;
        found->end = pick(enters, most(found->end, inside.end), found->end);
        inside.begin = pick(enters, inside.begin, K(2 * ENDLESS));
        map_track *track = &found->tracks[found->count++];
        *track = (map_track){map,
                             inside,
                             line_along(map->column, r),
                             line_along(map->row, r),
                             line_along(map->w, r),
                             line_along(map->key, r),
                             K(0)};
        if (map->compares == BRM_KEY_RANGE) {
            real3 from_lamp = sub3(r->origin, spread3(map->lamp));
            track->key = (ray_line){dot3(from_lamp, r->direction), K(1)};
            real3 miss = advance3(from_lamp, r->direction, -track->key.at_origin);
            track->miss_squared = dot3(miss, miss);
        }
    }
}

/* The nearest texel alone decides. A filter would let light through a wall. */
FUNCTION mask is_dark_in(const map_track *track, const brm_shadow *map, real place) {
    real column = line_at(track->column, place), row = line_at(track->row, place);
    real key = line_at(track->key, place);
    if (map->is_perspective) {
        real inverse_w = K(1) / most(line_at(track->w, place), K(1e-30));
        column *= inverse_w;
        row *= inverse_w;
        if (map->compares == BRM_KEY_PROJECTED)
            key *= inverse_w;
        if (map->compares == BRM_KEY_RANGE)
            key = root(madd(key, key, track->miss_squared));
    }
    real texel = texel_values(&map->texels, 0, texel_index(&map->texels, column, row));
    return less(
        madd(map->ignores_sign ? magnitude(texel) : texel, spread(map->scale), spread(map->bias)),
        key);
}

/* Writes 1 for each place that is lit and 0 for each that is dark. */
static void sample_shadows(const shadow_tracks *shadows, const real *places, int count,
                           real *restrict lit) {
    /* Until a map has answered for a place it holds -1, whose magnitude says that it is lit. */
    if (shadows->count == 0)
        for (int i = 0; i < count; i++)
            lit[i] = K(1);
    for (int m = 0; m < shadows->count; m++) {
        const map_track track = shadows->tracks[m];
        const brm_shadow map = *track.map;
        bool is_last = m + 1 == shadows->count;
        for (int i = 0; i < count; i++) {
            real known = m > 0 ? lit[i] : K(-1);
            mask outside =
                either(less(places[i], track.inside.begin), less(track.inside.end, places[i]));
            mask asks = both(less(known, K(0)), opposite(outside));
            if (any(asks))
                known = pick(asks, pick(is_dark_in(&track, &map, places[i]), K(0), K(1)), known);
            lit[i] = is_last ? magnitude(known) : known;
        }
    }
}

/* The sample at the start of the last change of light in a segment, and how it is lit. */
typedef struct shadow_edge {
    real share, was_lit;
    mask exists;
    int segment;
} shadow_edge;

/* Narrows each edge to an eighth of a step, so that a ray's light moves smoothly as it does. The
 * edges go side by side, so that their reads overlap. */
static void bisect_edges(const shadow_tracks *shadows, const spacing *along, float step,
                         const shadow_edge *edges, int count, real *restrict mean_lit,
                         float step_weight) {
    if (count <= 0)
        return;
    real offsets[BRM_SEGMENTS], places[BRM_SEGMENTS], lit[BRM_SEGMENTS];
    for (int i = 0; i < count; i++)
        offsets[i] = K(0.5);
    for (int halving = 4; halving <= 16; halving *= 2) {
        for (int i = 0; i < count; i++)
            places[i] = spaced_node(*along, madd(offsets[i], spread(step), edges[i].share)).place;
        sample_shadows(shadows, places, count, lit);
        real move = spread(1.0f / (float)halving);
        for (int i = 0; i < count; i++)
            offsets[i] += pick(less(magnitude(lit[i] - edges[i].was_lit), K(0.5)), move, -move);
    }
    for (int i = 0; i < count; i++) {
        real change = (offsets[i] - K(0.5)) * madd(edges[i].was_lit, K(2), K(-1)) * step_weight;
        mean_lit[edges[i].segment] += pick(edges[i].exists, change, K(0));
    }
}

/* The lit share of each segment of the rays. */
static void shade_segments(const shadow_tracks *shadows, const spacing *along, int substeps,
                           real *restrict mean_lit) {
    enum { MOST = BRM_SEGMENTS * BRM_MOST_SUBSTEPS + 1 };
    real places[MOST], lit[MOST];
    int count = BRM_SEGMENTS * substeps, edge_count = 0;
    float step = 1.0f / (float)count, step_weight = 1.0f / (float)substeps;
    for (int i = 0; i <= count; i++)
        places[i] = spaced_node(*along, spread((float)i * step)).place;
    sample_shadows(shadows, places, count + 1, lit);

    shadow_edge edges[BRM_SEGMENTS];
    for (int s = 0; s < BRM_SEGMENTS; s++) {
        real sum = K(0), share = K(-1), was_lit = K(0);
        for (int i = s * substeps; i < (s + 1) * substeps; i++) {
            mask changes = less(K(0), magnitude(lit[i + 1] - lit[i]));
            share = pick(changes, spread((float)i * step), share);
            was_lit = pick(changes, lit[i], was_lit);
            sum += lit[i] + lit[i + 1];
        }
        mean_lit[s] = sum * (step_weight / 2);
        edges[edge_count] = (shadow_edge){share, was_lit, less(K(-1), share), s};
        edge_count += any(less(K(-1), share));
    }
    bisect_edges(shadows, along, step, edges, edge_count, mean_lit, step_weight);
}

#endif
