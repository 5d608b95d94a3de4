/* One vertex, one fragment or one pixel at a time through the Direct3D 9 calls. */
#ifndef BRUME_TESTS_D3D9_DRAW_H
#define BRUME_TESTS_D3D9_DRAW_H

#include "support/check.h"

#include <brume/d3d9.h>

static inline float vertex_factor(const brume_d3d9_state *fog, brume_d3d9_vertex vertex) {
    float factor = -1;
    assert_int_equal(brume_d3d9_vertex_factors(fog, &vertex, 1, sizeof vertex, &factor), BRUME_OK);
    return factor;
}

static inline float pixel_factor(const brume_d3d9_state *fog, float z, float w, float from_vertex) {
    brume_d3d9_fragment fragment = {z, w, from_vertex};
    float factor = -1;
    assert_int_equal(brume_d3d9_pixel_factors(fog, &fragment, 1, sizeof fragment, &factor),
                     BRUME_OK);
    return factor;
}

static inline uint32_t blended(const brume_d3d9_state *fog, float factor, uint32_t pixel) {
    assert_int_equal(brume_d3d9_blend(fog, &factor, 1, &pixel), BRUME_OK);
    return pixel;
}

/* D3DXMatrixPerspectiveLH with planes at 1 and 101. */
static inline void use_perspective(brume_d3d9_state *fog) {
    fog->projection[10] = 1.01f;
    fog->projection[11] = 1;
    fog->projection[14] = -1.01f;
    fog->projection[15] = 0;
}

#endif
