/* Images, and the calls that run on the CPU. */
#include "web.h"

#include <brume/shader.h>

/* An image is at `pixels`, or else is the texture `handle`. */
EXPORT(void, set_image, int slot, void *pixels, uint32_t handle, uint32_t width, uint32_t height,
       brume_format format, brume_row_order order, brume_encoding encoding, brume_alpha alpha) {
    brume_image *image = &web.images[slot];
    *image = brume_image_of(pixels, width, height, format, BRUME_RGBA);
    image->texture = handle;
    image->row_order = order;
    image->encoding = encoding;
    image->alpha = alpha;
}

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

/* Returns how many vectors the setup takes, and fills them if there is room. 0 is a failure. */
EXPORT(size_t, shader_constants, float *vectors, size_t room, uint32_t width, uint32_t height,
       uint32_t lights, uint32_t ring, uint32_t volumes, uint32_t grids, uint32_t droplets) {
    const brume_shader_setup setup = {sizeof setup, width,   height, BRUME_LINEAR, lights,
                                      ring,         volumes, grids,  droplets};
    const size_t count = brume_shader_vectors(&setup);
    return count > room || web_check(brume_shader_constants(web.air, &setup, vectors, room)) ? count
                                                                                             : 0;
}
