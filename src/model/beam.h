/* What the beams of suns and lamps share: rays measured by distance, and where to sample them. */
#ifndef BRUME_MODEL_BEAM_H
#define BRUME_MODEL_BEAM_H

/* Extinction along it is 2^(log_density + log_rate * distance). */
STRUCT(beam_ray) {
    real3 origin;
    real3 direction; /* a unit vector */
    real reach;
    real log_density;
    real log_rate;
};

FUNCTION beam_ray beam_ray_of(medium_constants medium, ray r) {
    beam_ray b;
    b.origin = r.origin;
    b.direction = scale3(r.direction, K(1.0) / r.speed);
    b.reach = least(r.reach * r.speed, K(ENDLESS));
    b.log_density = r.log_density;
    b.log_rate = b.direction.y * medium.log_gradient;
    return b;
}

FUNCTION real density_of(real log_density) { return two_to_the(least(log_density, K(45.0))); }

/* Distances along a ray. It is empty unless begin < end. */
STRUCT(stretch) {
    real begin;
    real end;
};

FUNCTION stretch make_stretch(real begin, real end) {
    stretch s;
    s.begin = begin;
    s.end = end;
    return s;
}

FUNCTION stretch overlap(stretch a, stretch b) {
    return make_stretch(most(a.begin, b.begin), least(a.end, b.end));
}

FUNCTION real nonzero(real x) { return pick(less(magnitude(x), K(1e-30)), K(1e-30), x); }

/* The part of a stretch in which at_origin + slope * distance is not negative. */
FUNCTION stretch where_positive(stretch s, real at_origin, real slope) {
    real crossing = -at_origin / nonzero(slope);
    mask falls = less(nonzero(slope), K(0.0));
    return make_stretch(pick(falls, s.begin, most(s.begin, crossing)),
                        pick(falls, least(s.end, crossing), s.end));
}

/* Samples are even in u = x / (scale + |x|), where x is the distance past `centre`. They crowd
 * where the light is, and thin out as the inverse square, so a few of them cover an endless ray.
 * That is within a factor of 2 of even steps in a lamp's angle or a sun's light, and costs one
 * division. */
STRUCT(spacing) {
    stretch bounds;
    real centre;
    real scale;
    real first; /* u at the stretch's beginning */
    real width; /* from there to its end */
};

FUNCTION real squeezed(real distance_along, real centre, real scale) {
    real x = distance_along - centre;
    return x / (scale + magnitude(x));
}

FUNCTION spacing spacing_of(stretch bounds, real centre, real scale) {
    spacing s;
    s.bounds = bounds;
    s.centre = centre;
    s.scale = scale;
    s.first = squeezed(bounds.begin, centre, scale);
    s.width = squeezed(bounds.end, centre, scale) - s.first;
    return s;
}

/* A point of a quadrature, and the distance that a unit of its variable covers there. */
STRUCT(node) {
    real place;
    real weight;
};

/* `share` runs from 0 to 1 over the stretch. No rounding takes a sample past its surface. */
FUNCTION node spaced_node(spacing s, real share) {
    real u = madd(s.width, share, s.first);
    real growing = K(1.0) / most(K(1.0) - magnitude(u), K(1e-7));
    node n;
    n.place = held(madd(s.scale * u, growing, s.centre), s.bounds.begin, s.bounds.end);
    n.weight = s.scale * s.width * growing * growing;
    return n;
}

#endif
