#include "outputs.h"

#include "io/output.h"
#include "scene/tonemap.h"

#include <string.h>

/* The depth pass goes into the picture itself when it names the same EXR. */
static bool carries_depth(const char *path, const scene_output *output) {
    return output->depth && io_is_same_file(output->depth, path) && io_has_extension(path, ".exr");
}

static bool is_read_by_scene(const scene *world, const char *path) {
    const scene_settings *store = &world->settings;
    for (size_t b = 0; b < store->count; b++) {
        const scene_block *block = &store->blocks[b];
        for (size_t i = 0; i < block->count && strcmp(block->section->name, "output") != 0; i++)
            if (block->settings[i].key.param.type == BRUME_PARAM_PATH &&
                io_is_same_file(path, block->settings[i].value.text))
                return true;
    }
    return false;
}

bool outputs_check(const char *path, const char *input, const scene *world, io_error *error) {
    const scene_output *output = &world->output;
    const char *depth = carries_depth(path, output) ? NULL : output->depth;
    const char *paths[] = {path, output->transmittance, output->inscatter, depth};
    if (depth && !io_has_extension(depth, ".exr") && !io_has_extension(depth, ".tif") &&
        !io_has_extension(depth, ".tiff") && !io_has_extension(depth, ".pfm"))
        return io_fail(error, "%s: output.depth must be an .exr, .tif or .pfm file", depth);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (!paths[i])
            continue;
        if (!io_check_image_output(paths[i], error))
            return false;
        if (input && io_is_same_file(paths[i], input) ? i > 0 : is_read_by_scene(world, paths[i]))
            return io_fail(error, "%s: this output would replace an input", paths[i]);
        for (size_t j = 0; j < i; j++)
            if (paths[j] && io_is_same_file(paths[i], paths[j]))
                return io_fail(error, "%s: two outputs name this file", paths[i]);
    }
    return true;
}

static void develop(io_image *image, const scene_output *output) {
    size_t count = (size_t)image->width * image->height;
#pragma omp parallel for if (output->tonemap != SCENE_TONEMAP_NONE)
    for (size_t y = 0; y < image->height; y++) {
        float *row = image->pixels + y * image->width;
        float *const rgb[3] = {row, row + count, row + 2 * count};
        scene_develop(output, rgb, image->channels == 4 ? row + 3 * count : NULL, image->width);
    }
}

bool outputs_finish(const char *path, const scene_output *output, io_image *image, io_depth *depth,
                    io_error *error) {
    develop(image, output);
    if (carries_depth(path, output))
        return io_write_image(path, image, depth, error);
    if (output->depth && !io_write_depth(output->depth, depth, error))
        return false;
    io_depth_free(depth);
    return io_write_image(path, image, NULL, error);
}
