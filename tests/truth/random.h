/* Seeded random numbers: SplitMix64 (Steele, Lea and Flood 2014). */
#ifndef BRUME_TRUTH_RANDOM_H
#define BRUME_TRUTH_RANDOM_H

#include "truth/vector.h"

#include <stdbool.h>
#include <stdint.h>

/* Start it from any seed: truth_random random = {7}; */
typedef struct truth_random {
    uint64_t state;
} truth_random;

uint32_t truth_below(truth_random *random, uint32_t count);
bool truth_chance(truth_random *random, double probability);
double truth_uniform(truth_random *random, double low, double high);

/* Every order of magnitude between two positive bounds is equally likely. */
double truth_log_uniform(truth_random *random, double low, double high);
double truth_sign(truth_random *random);

/* A unit vector, evenly spread over the sphere. */
vec3 truth_direction(truth_random *random);

#endif
