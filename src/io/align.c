#include "io/plane.h"
#include "io/raster.h"

#include <stdlib.h>

static bool adopt(io_depth *depth, float *values, uint32_t width, uint32_t height) {
    if (!values)
        return false;
    free(depth->values);
    depth->values = values;
    depth->width = width;
    depth->height = height;
    return true;
}

/* Depth with no orientation of its own lies as the photograph was stored, unless its shape shows
 * that it was made from the upright picture. */
static bool needs_turning(const io_depth *depth, const io_image *image) {
    if (image->orientation <= 1 || depth->orientation > 1)
        return false;
    if (image->orientation > 4)
        return depth->width == image->height && depth->height == image->width;
    return depth->width == image->width && depth->height == image->height;
}

static bool turn(io_depth *depth, int orientation, io_error *error) {
    io_raster raster;
    if (!io_raster_init(&raster, depth->width, depth->height, 1, IO_FLOAT32, error))
        return false;
    raster.samples = depth->values;
    raster.orientation = orientation;
    io_raster_turn(&raster);
    float *upright = io_new_planes(raster.width, raster.height, 1, error);
    if (!upright)
        return false;
    io_raster_extract(&raster, 0, upright);
    depth->orientation = orientation;
    depth->windows = io_whole_window(raster.width, raster.height);
    return adopt(depth, upright, raster.width, raster.height);
}

bool io_align_depth(io_depth *depth, const io_image *image, io_error *error) {
    if (needs_turning(depth, image) && !turn(depth, image->orientation, error))
        return false;
    const io_windows *own = &depth->windows, *wanted = &image->windows;
    if (own->display_width == wanted->display_width &&
        own->display_height == wanted->display_height) {
        io_box from = io_data_box(own, depth->width, depth->height);
        io_box to = io_data_box(wanted, image->width, image->height);
        if (!io_same_box(from, to) &&
            !adopt(depth, io_reframe(depth->values, 1, from, to, error), to.width, to.height))
            return false;
    } else if (depth->width != image->width || depth->height != image->height) {
        return io_fail(error, "the depth is %u x %u but the image is %u x %u", own->display_width,
                       own->display_height, wanted->display_width, wanted->display_height);
    }
    depth->windows = *wanted;
    return true;
}
