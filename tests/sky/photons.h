/* The atmosphere of docs/sky.md by brute force: Monte Carlo paths of any number of bounces, in
 * double precision, with no table and nothing from src/. */
#ifndef BRUME_TESTS_PHOTONS_H
#define BRUME_TESTS_PHOTONS_H

#include "truth/random.h"

/* One channel's air, under a sun of irradiance 1. +y is up at the eye. */
typedef struct planet {
    int channel;
    double turbidity, albedo;
    vec3 sun;
} planet;

double planet_sunlight(const planet *world);

/* The radiance that an eye on the ground sees along a unit vector. */
double planet_radiance(const planet *world, vec3 direction, int paths, truth_random *random);

#endif
