/* T and L along spans of rays, with every part of the air. */
#ifndef BRUME_CPU_TRACE_H
#define BRUME_CPU_TRACE_H

#include "cpu/backdrop.h"

/* `kind` and `is_layered` repeat the air's, so that a caller can make them constants. */
FUNCTION passage medium_passage(const brm_air *air, brm_medium_kind kind, bool is_layered, ray r) {
    if (kind == BRM_VACUUM)
        return vacuum();
    real depth = is_layered ? layered_depth(air->medium, r) : even_depth(air->medium, r);
    if (kind == BRM_GREY_FOG)
        return glowing(grey_decay(depth), spread3(air->medium.color));
    if (kind == BRM_FOG)
        return glowing(channel_decay(air->medium, depth), spread3(air->medium.color));

    if (air->spares_skybox)
        depth = depth_before_skybox(r, depth);
    split3 light = channel_decay(air->medium, depth);
    real3 source = sunlit_source(air->medium, r);
    if (air->ring.count)
        source = ringed_source(light, source, ring_color(&air->ring, r.direction));
    return glowing(light, air->is_stored ? srgb_encoded3(source) : source);
}

FUNCTION real view_z_of(const brm_sight *sight, real raw, real x, real y) {
    switch (sight->code) {
    case BRM_VIEW_Z:
        return z_from_view_z(sight->depth, raw);
    case BRM_RANGE:
        return z_from_range(sight->depth, sight->view, raw, x, y);
    case BRM_PERSPECTIVE_DEVICE:
        return z_from_perspective_device(sight->depth, raw);
    case BRM_ORTHOGRAPHIC_DEVICE:
        return z_from_orthographic_device(sight->depth, raw);
    default:
        return z_from_logarithm(sight->depth, raw);
    }
}

FUNCTION ray ray_at(const brm_rays *rays, int i) {
    ray r;
    r.origin = load3(rays->origin, i);
    r.direction = load3(rays->direction, i);
    r.speed = root(dot3(r.direction, r.direction));
    r.reach = load(rays->reach + i);
    r.log_density = load(rays->log_density + i);
    r.on_surface = less(K(0), load(rays->on_surface + i));
    return r;
}

FUNCTION split ramp_share(const brm_air *air, ray r, real view_z) {
    real d = view_z;
    if (air->distance == BRUME_DISTANCE_RANGE)
        d = range_of(r);
    if (air->distance == BRUME_DISTANCE_HORIZONTAL)
        d = horizontal_range_of(r);
    switch (air->curve) {
    case BRUME_CURVE_LINEAR:
        return ramp_limited(air->ramp, r, linear_curve(air->ramp, d));
    case BRUME_CURVE_EXP:
        return ramp_limited(air->ramp, r, exp_curve(air->ramp, d));
    case BRUME_CURVE_EXP2:
        return ramp_limited(air->ramp, r, exp2_curve(air->ramp, d));
    default:
        return ramp_limited(air->ramp, r, quadratic_curve(air->ramp, d));
    }
}

/* What a ramp needs to know of a ray beyond the ray itself: see brm_rays. */
typedef struct ray_end {
    real view_z, screen_x, screen_y;
    float background_reach;
} ray_end;

/* What the ray would show with nothing in it. The arithmetic is that of a background pixel, so a
 * surface that the ramp hides changes no bit. */
static real3 empty_sight(const brm_air *air, ray r, ray_end end) {
    r.reach = spread(end.background_reach);
    r.on_surface = less(K(0), K(0));
    real3 backdrop = backdrop_color(&air->backdrop, r.direction, end.screen_x, end.screen_y);
    return seen_through(medium_passage(air, air->kind, air->is_layered, r), backdrop);
}

FUNCTION passage ramp_passage(const brm_air *air, ray r, ray_end end, passage medium) {
    if (!air->has_ramp)
        return medium;
    split share = ramp_share(air, r, end.view_z);
    mask is_hidden = less(K(0), share.lost);
    real3 color = spread3(air->ramp.color);
    if (air->ramp_shows_sky && any(is_hidden))
        color = pick3(is_hidden, empty_sight(air, r, end), color);
    return behind_ramp(medium, share, color);
}

FUNCTION ray_end pixel_end(const brm_air *air, const brm_sight *sight, ray r, real x, real y) {
    return (ray_end){r.reach, x * ((float)air->backdrop.image.width / (float)sight->width),
                     y * ((float)air->backdrop.image.height / (float)sight->height),
                     sight->view.far_z};
}

static void aim_rays(const brm_air *air, const brm_sight *sight, const brm_points *points,
                     int count, brm_rays *restrict rays) {
    rays->background_reach = sight->view.far_z;
    for (int i = 0; i < count; i += LANES) {
        real x = load(points->x + i), y = load(points->y + i);
        real z = view_z_of(sight, load(points->depth + i), x, y);
        ray r = pixel_ray(sight->view, air->medium, x, y, z);
        ray_end end = pixel_end(air, sight, r, x, y);
        store3(rays->origin, i, r.origin);
        store3(rays->direction, i, r.direction);
        store(rays->reach + i, r.reach);
        store(rays->log_density + i, r.log_density);
        store(rays->on_surface + i, pick(r.on_surface, K(1), K(0)));
        store(rays->view_z + i, end.view_z);
        store(rays->screen[0] + i, end.screen_x);
        store(rays->screen[1] + i, end.screen_y);
    }
}

static void trace_rays(const brm_air *air, const brm_rays *rays, int count,
                       brm_layers *restrict layers) {
    for (int i = 0; i < count; i += LANES) {
        ray r = ray_at(rays, i);
        ray_end end = {load(rays->view_z + i), load(rays->screen[0] + i), load(rays->screen[1] + i),
                       rays->background_reach};
        passage p = ramp_passage(air, r, end, medium_passage(air, air->kind, air->is_layered, r));
        store3(layers->transmittance, i, p.transmittance);
        store3(layers->inscatter, i, p.inscatter);
    }
}

#endif
