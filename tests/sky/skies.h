/* Skies to test with. Each failure fails the running test. */
#ifndef BRUME_TESTS_SKIES_H
#define BRUME_TESTS_SKIES_H

#include "support/check.h"

#include <brume/sky.h>

/* Small maps bake quickly. */
brume_sky sky_of_width(int32_t resolution);
brume_skybox *baked(const brume_sky *sky, const brume_clouds *clouds);
brume_skybox_info info_of(const brume_skybox *skybox);
uint64_t map_hash(const brume_skybox *skybox);

typedef struct heading {
    double along[3];
} heading;

/* In degrees, with +y up. The azimuth runs from -z toward +x. */
heading heading_of(double azimuth, double elevation);

#endif
