/* The files that `apply` and `render` write: a picture, and the passes that the scene names. */
#ifndef BRUME_STUDIO_OUTPUTS_H
#define BRUME_STUDIO_OUTPUTS_H

#include "io/image.h"
#include "scene/scene.h"

/* Whether all of them could be written, and none would replace a file that the scene reads. Only
 * the picture may replace `input`, which may be null, and only if no channel of it is lost. Changes
 * nothing. */
bool outputs_check(const char *path, const char *input, const scene *world, io_error *error);

/* Exposure and tone map. */
void outputs_develop(io_image *image, const scene_output *output);

/* Develops the picture, draws the overlay, and writes the depth pass and then the
 * picture. It may free the depth, which is read only if the scene names that pass. */
bool outputs_finish(const char *path, const scene_output *output, const render_overlay *overlay,
                    io_image *image, io_depth *depth, io_error *error);

#endif
