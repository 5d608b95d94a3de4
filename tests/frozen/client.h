/* What the frozen clients share. They stand for programs that users have written: add to them, and
 * never edit one to make it pass. Each variable is named after its struct, which is how check.sh
 * finds that every field is used. */
#ifndef BRUME_TESTS_FROZEN_CLIENT_H
#define BRUME_TESTS_FROZEN_CLIENT_H

#include "support/check.h"

#include <brume/brume.h>
#include <math.h>

#define OK(call) assert_int_equal(call, BRUME_OK)

static inline void set3(double v[3], double x, double y, double z) { v[0] = x, v[1] = y, v[2] = z; }

/* A frame of black fog of density 0.1, from the default camera. */
static inline brume_context *begin_black_fog(void) {
    brume_context *air;
    const brume_camera camera = brume_camera_default();
    brume_fog fog = brume_fog_of_density(0.1);
    set3(fog.color, 0, 0, 0);
    OK(brume_create(NULL, &air));
    OK(brume_begin(air, &camera));
    OK(brume_set_fog(air, &fog));
    return air;
}

#endif
