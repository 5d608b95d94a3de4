/* Depth of another size than its picture. */
#ifndef BRUME_STUDIO_RESAMPLE_H
#define BRUME_STUDIO_RESAMPLE_H

#include "io/image.h"

/* Stretches distances, with infinity for sky, over the image's display window, and leaves one for
 * each of its pixels. Steps in depth follow the edges in the colour. */
bool resample_depth(io_depth *depth, const io_image *image, io_error *error);

#endif
