/* Unshadowed sunlight, scattered toward the eye.
 *
 * Extinction falls in step with the optical depth tau from the eye: it is e0 - k tau, where k is
 * the height falloff along the ray. The sun's own leg has depth extinction * path. So the light is
 * the integral over tau of exp(-e0 path - tau (1 - k path)), one more exponential. It is taken from
 * its brighter end, and tends to a plain product at the pole k path = 1. */
#ifndef BRUME_MODEL_SUN_H
#define BRUME_MODEL_SUN_H

/* Depths are in halvings, as in medium.h. */
STRUCT(sun_ray) {
    real dimming;    /* |1 - k path|, never 0 */
    mask brightens;  /* the light is brightest at the ray's end */
    real depth;      /* of the whole ray */
    real peak_depth; /* of both legs, at the brighter end */
};

FUNCTION real depth_to(medium_constants medium, beam_ray r, real place) {
    if (medium.log_gradient == F(0.0))
        return least(density_of(r.log_density) * K(LOG2_E) * place, K(ENDLESS));
    return least(exponential_integral(r.log_density, r.log_rate, place) * K(LOG2_E * LOG2_E),
                 K(ENDLESS));
}

FUNCTION real signed_dimming(sun_constants sun, beam_ray r) {
    return madd(r.log_rate, spread(sun.path * F(LN_2)), K(1.0));
}

FUNCTION sun_ray sun_ray_of(sun_constants sun, medium_constants medium, beam_ray r) {
    sun_ray s;
    s.dimming = magnitude(signed_dimming(sun, r)) + K(1e-12);
    s.brightens = less(signed_dimming(sun, r), K(0.0));
    s.depth = depth_to(medium, r, r.reach);
    real peak = pick(s.brightens, r.reach, K(0.0));
    real sun_leg = density_of(madd(r.log_rate, peak, r.log_density)) * (sun.path * F(LOG2_E));
    s.peak_depth = least(sun_leg + pick(s.brightens, s.depth, K(0.0)), K(ENDLESS));
    return s;
}

/* A channel gathers sun_peak * sun_gathered * sun_lag up to a depth; at the ray's end the last
 * is 1. */
FUNCTION real sun_peak(sun_ray s, float share) {
    return split_at_power(s.peak_depth * -share).kept / s.dimming;
}

FUNCTION real sun_gathered(sun_ray s, real depth, float share) {
    return split_at_power(depth * -share * s.dimming).lost;
}

FUNCTION real sun_lag(sun_ray s, real depth, float share) {
    real remaining = pick(s.brightens, most(s.depth - depth, K(0.0)), K(0.0));
    return split_at_power(remaining * -share * s.dimming).kept;
}

FUNCTION real sun_light(sun_ray s, float share) {
    return sun_peak(s, share) * sun_gathered(s, s.depth, share);
}

FUNCTION real sun_lobe(sun_constants sun, float anisotropy, beam_ray r) {
    return lobe(spread(anisotropy), dot3(r.direction, spread3(sun.toward)));
}

/* Samples crowd where the light peaks, at an extinction of -k / (1 - k path), on the scale over
 * which it fades. None is needed past `shadows_end`, so that shortens the scale. */
FUNCTION spacing sun_spacing(sun_constants sun, beam_ray r, real shadows_end) {
    real falloff_rate = r.log_rate * K(-LN_2);
    real dimming = signed_dimming(sun, r);
    real peak_density = -falloff_rate / nonzero(dimming);
    real peak =
        (log_two(held(peak_density, K(1e-30), K(1e30))) - r.log_density) / nonzero(r.log_rate);
    real centre = held(pick(less(K(0.0), peak_density), peak, K(0.0)), K(0.0),
                       least(r.reach, most(shadows_end, K(0.0))));
    real density = density_of(madd(r.log_rate, centre, r.log_density));
    real fading =
        held(madd(density, magnitude(dimming), magnitude(falloff_rate)), K(1e-15), K(1e15));
    real scale = held(shadows_end * K(0.7), K(0.02) / fading, K(1.0) / fading);
    return spacing_of(make_stretch(K(0.0), r.reach), centre, scale);
}

#endif
