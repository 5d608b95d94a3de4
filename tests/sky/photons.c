#include "photons.h"

#define GROUND 6360.0
#define SPACE 6440.0
#define G 0.76

enum { SLICES = 48, SUN_SLICES = 12 };

typedef struct air {
    double rayleigh, mie, extinction;
} air;

static air air_at(const planet *world, vec3 p) {
    static const double rayleigh[] = {6.95e-3, 13.56e-3, 30.3e-3}, mie[] = {0.85, 1, 1.22};
    static const double ozone[] = {1.55e-3, 1.88e-3, 0.11e-3};
    int c = world->channel;
    double h = vec3_length(p) - GROUND, column = 0.001 + 0.002 * pow(world->turbidity, 2);
    double r = rayleigh[c] * exp(-h / 8), m = mie[c] * column / 1.2 * exp(-h / 1.2);
    return (air){r, 0.9 * m, r + m + ozone[c] * fmax(0, 1 - fabs(h - 25) / 15)};
}

static double reach(vec3 p, vec3 d, bool *is_grounded) {
    double b = vec3_dot(p, d), square = b * b - vec3_dot(p, p);
    *is_grounded = b < 0 && square + GROUND * GROUND > 0;
    return *is_grounded ? -b - sqrt(square + GROUND * GROUND) : -b + sqrt(square + SPACE * SPACE);
}

/* Simpson's rule in the square root of the distance, as the air is thickest at the start. */
static double depth_along(const planet *world, vec3 p, vec3 d, double length) {
    double sum = 0;
    for (int i = 1; i <= SUN_SLICES; i++) {
        double s = (double)i / SUN_SLICES, weight = i == SUN_SLICES ? 1 : 2 + 2 * (i % 2);
        sum += weight * 2 * s * air_at(world, vec3_along(p, d, length * s * s)).extinction;
    }
    return sum * length / (3 * SUN_SLICES);
}

static double sunlight_at(const planet *world, vec3 p) {
    bool is_night;
    double length = reach(p, world->sun, &is_night), dip = fmax(0, -vec3_dot(p, world->sun));
    if (is_night)
        return 0;
    vec3 lowest = vec3_along(p, world->sun, dip);
    double before = dip > 0 ? depth_along(world, lowest, vec3_scale(world->sun, -1), dip) : 0;
    return exp(-before - depth_along(world, lowest, world->sun, length - dip));
}

static const vec3 eye = {0, GROUND + 1e-6, 0};

double planet_sunlight(const planet *world) { return sunlight_at(world, eye); }

static double phased(air here, double c) {
    return (here.rayleigh * 0.75 * (1 + c * c) +
            here.mie * (1 - G * G) / pow(1 + G * G - 2 * G * c, 1.5)) /
           (4 * TRUTH_PI);
}

/* Draws from all directions, or from the aerosols' lobe about the way ahead or about the sun. */
static vec3 turned(vec3 ahead, vec3 sun, truth_random *random, double *density) {
    vec3 d = truth_direction(random);
    if (truth_chance(random, 0.5)) {
        vec3 axis = truth_chance(random, 0.5) ? ahead : sun;
        double q = (1 - G * G) / (1 + G * truth_uniform(random, -1, 1));
        double c = fmax(-1, fmin(1, (1 + G * G - q * q) / (2 * G)));
        d = vec3_along(vec3_scale(axis, c), vec3_unit(vec3_across(d, axis)), sqrt(1 - c * c));
    }
    const air lobe = {.mie = 0.25};
    *density =
        phased(lobe, vec3_dot(d, ahead)) + phased(lobe, vec3_dot(d, sun)) + 0.5 / (4 * TRUTH_PI);
    return d;
}

/* A straight leg, cut in slices that are each of even air. */
typedef struct leg {
    vec3 from, direction;
    bool is_grounded;
    double length, survives;
    double ends[SLICES + 1], stopped[SLICES + 1]; /* the share that is stopped before each end */
} leg;

static leg leg_of(const planet *world, vec3 from, vec3 direction) {
    leg l = {from, direction, .survives = 1};
    l.length = reach(from, direction, &l.is_grounded);
    for (int i = 1; i <= SLICES; i++) {
        double s = (double)i / SLICES;
        l.ends[i] = l.length * (l.is_grounded ? s * (2 - s) : s * s);
        vec3 middle = vec3_along(from, direction, (l.ends[i - 1] + l.ends[i]) / 2);
        l.survives *= exp(-air_at(world, middle).extinction * (l.ends[i] - l.ends[i - 1]));
        l.stopped[i] = 1 - l.survives;
    }
    return l;
}

/* Where the share `u`, from 0 to 1, of all that the leg stops has been stopped. */
static vec3 collision(const leg *l, double u) {
    double stopped = u * l->stopped[SLICES];
    int i = 1;
    while (i < SLICES && l->stopped[i] < stopped)
        i++;
    double before = 1 - l->stopped[i - 1];
    double share = log((1 - stopped) / before) / (log((1 - l->stopped[i]) / before) - 1e-300);
    return vec3_along(l->from, l->direction,
                      l->ends[i - 1] + share * (l->ends[i] - l->ends[i - 1]));
}

/* Sunlight that the leg's air scatters toward its start. Twilight comes from a small part of a
 * leg, so every leg is sampled in several strata. */
static double sunlit_air(const planet *world, const leg *l, int strata, truth_random *random) {
    double sum = 0, cosine = vec3_dot(l->direction, world->sun);
    for (int i = 0; i < strata; i++) {
        vec3 p = collision(l, (i + truth_uniform(random, 0, 1)) / strata);
        air here = air_at(world, p);
        sum += phased(here, cosine) / here.extinction * sunlight_at(world, p);
    }
    return sum / strata * l->stopped[SLICES];
}

/* Light that reaches the start of a leg after two bounces or more. `u` picks the first. */
static double later_light(const planet *world, leg l, double u, truth_random *random) {
    double sum = 0, weight = 1;
    while (weight > 0) {
        double in_air = l.stopped[SLICES], on_ground = l.is_grounded ? l.survives : 0;
        weight *= in_air + on_ground;
        vec3 p, d;
        if (u * (in_air + on_ground) <= in_air) {
            p = collision(&l, u * (in_air + on_ground) / in_air);
            double density;
            air here = air_at(world, p);
            d = turned(l.direction, world->sun, random, &density);
            weight *= phased(here, vec3_dot(d, l.direction)) / (here.extinction * density);
        } else {
            vec3 up = vec3_unit(vec3_along(l.from, l.direction, l.length));
            p = vec3_scale(up, eye.y);
            d = vec3_unit(vec3_along(up, truth_direction(random), 1));
            weight *= world->albedo;
        }
        l = leg_of(world, p, d);
        sum += weight * sunlit_air(world, &l, world->sun.y < 0 ? 8 : 2, random);
        if (l.is_grounded) {
            vec3 up = vec3_unit(vec3_along(p, d, l.length));
            sum += weight * l.survives * world->albedo / TRUTH_PI * vec3_dot(up, world->sun) *
                   sunlight_at(world, vec3_scale(up, eye.y));
        }
        if (weight < 0.05) /* Russian roulette */
            weight = truth_chance(random, weight / 0.05) ? 0.05 : 0;
        u = truth_uniform(random, 0, 1);
    }
    return sum;
}

double planet_radiance(const planet *world, vec3 direction, int paths, truth_random *random) {
    leg first = leg_of(world, eye, direction);
    double later = 0;
    for (int i = 0; i < paths; i++)
        later += later_light(world, first, (i + 0.5) / paths, random);
    return sunlit_air(world, &first, 500, random) + later / paths;
}
