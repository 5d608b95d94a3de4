/* From pixels, depth values and spans of rays to the model's rays. */
#ifndef BRUME_CPU_SIGHT_H
#define BRUME_CPU_SIGHT_H

#include "cpu/pixels.h"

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

FUNCTION real centred_columns(const brm_sight *sight, uint32_t x) {
    return lane_numbers() + ((float)x + 0.5f - 0.5f * (float)sight->width);
}

FUNCTION real centred_row(const brm_sight *sight, uint32_t y) {
    return spread((float)y + 0.5f - 0.5f * (float)sight->height);
}

/* The plain march's jitter, which depends on nothing but the pixel that a position falls in. */
FUNCTION real jitter_at(const brm_sight *sight, real x, real y) {
    return even_noise(whole_part(x + 0.5f * (float)sight->width),
                      whole_part(y + 0.5f * (float)sight->height));
}

#endif
