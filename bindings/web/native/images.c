/* Images, and the calls that run on the CPU. */
#include "web.h"

#include <brume/shader.h>

/* An image is at `pixels`, or else is the texture `handle`. */
EXPORT(void, set_image, int slot, void *pixels, uint32_t handle, uint32_t width, uint32_t height,
       brume_format format, brume_row_order order, brume_encoding encoding) {
    brume_image *image = &web.images[slot];
    *image = brume_image_of(pixels, width, height, format, BRUME_RGBA);
    image->texture = handle;
    image->row_order = order;
    image->encoding = encoding;
}

EXPORT(void, premultiply, int slot) { web.images[slot].alpha = BRUME_ALPHA_PREMULTIPLIED; }

EXPORT(void, set_depth, int slot, const float *values, uint32_t handle, uint32_t width,
       uint32_t height, brume_depth_kind kind, brume_row_order order) {
    brume_depth *depth = &web.depths[slot];
    *depth = brume_depth_of(values, width, height, BRUME_FLOAT32);
    depth->texture = handle;
    depth->kind = kind;
    depth->row_order = order;
}

EXPORT(bool, apply, void) {
    return web_check(brume_apply(web.air, &web.images[WEB_COLOR], &web.depths[WEB_PICTURE_DEPTH]));
}

/* The numbers are the two points, and become T and L. */
EXPORT(bool, query, void) {
    if (!web_check(brume_prepare(web.air)))
        return false;
    brume_sample sample;
    const brume_status status = brume_query(web.air, web.numbers, web.numbers + 3, &sample);
    if (status != BRUME_OK)
        return io_fail(&web.error, "%s",
                       status == BRUME_ERROR_INVALID ? "a query's points must be finite"
                                                     : brume_status_text(status));
    for (int c = 0; c < 3; c++) {
        web.numbers[c] = sample.transmittance[c];
        web.numbers[3 + c] = sample.inscatter[c];
    }
    return true;
}

/* The numbers are the setup's lights, ring, volumes, grids and droplets. Returns how many vectors
 * that takes, and fills them if there is room. 0 is a failure. */
EXPORT(size_t, shader_constants, float *vectors, size_t room, uint32_t width, uint32_t height) {
    brume_shader_setup setup = brume_shader_setup_of(width, height);
    uint32_t *const counts[] = {&setup.lights, &setup.ring, &setup.volumes, &setup.grids,
                                &setup.droplets};
    for (int i = 0; i < 5; i++)
        *counts[i] = (uint32_t)fmin(fmax(web.numbers[i], 0), UINT32_MAX);
    const size_t count = brume_shader_vectors(&setup);
    return count > room || web_check(brume_shader_constants(web.air, &setup, vectors, room)) ? count
                                                                                             : 0;
}
