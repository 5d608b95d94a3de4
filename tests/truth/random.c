#include "truth/random.h"

static double next_fraction(truth_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

uint32_t truth_below(truth_random *random, uint32_t count) {
    return (uint32_t)(next_fraction(random) * count);
}

bool truth_chance(truth_random *random, double probability) {
    return next_fraction(random) < probability;
}

double truth_uniform(truth_random *random, double low, double high) {
    return low + (high - low) * next_fraction(random);
}

double truth_log_uniform(truth_random *random, double low, double high) {
    return exp(truth_uniform(random, log(low), log(high)));
}

double truth_sign(truth_random *random) { return truth_chance(random, 0.5) ? 1 : -1; }

vec3 truth_direction(truth_random *random) {
    const double y = truth_uniform(random, -1, 1);
    const double azimuth = truth_uniform(random, 0, 2 * TRUTH_PI);
    const double radius = sqrt(1 - y * y);
    return vec3_of(radius * cos(azimuth), y, radius * sin(azimuth));
}
