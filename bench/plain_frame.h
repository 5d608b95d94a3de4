/* Turns a scene's exact description into the floats that a baseline works on. */
#ifndef BRUME_BENCH_PLAIN_FRAME_H
#define BRUME_BENCH_PLAIN_FRAME_H

#include "baselines.h"
#include "truth/air.h"

static inline void narrow(vec3 v, float out[3]) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

/* Grey fog, seen by a centred perspective camera. `pixels` is planar RGB. */
static inline plain_frame plain_frame_of(const truth_air *air, const truth_view *view, int width,
                                         int height, const float *depth, float *pixels) {
    plain_frame frame = {width, height, .depth = depth};
    frame.density_at_eye = (float)(air->density[0] * exp(-air->height_falloff * view->eye.y));
    frame.height_falloff = (float)air->height_falloff;
    truth_ray corner = truth_view_ray(view, 0.5 / width, 0.5 / height, 1);
    narrow(vec3_scale(corner.direction, corner.length), frame.corner);
    narrow(vec3_scale(view->right, 2 * view->half_size[0] / width), frame.right);
    narrow(vec3_scale(view->up, -2 * view->half_size[1] / height), frame.down);
    for (int c = 0; c < 3; c++) {
        frame.rgb[c] = pixels + (ptrdiff_t)c * width * height;
        frame.color[c] = (float)air->color[c];
    }
    return frame;
}

#endif
