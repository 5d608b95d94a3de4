#include "studio/outputs.h"

#include "io/describe.h"
#include "io/output.h"
#include "scene/tonemap.h"

#include <string.h>

/* The depth pass goes into the picture itself when it names the same EXR. */
static bool carries_depth(const char *path, const scene_output *output) {
    return output->depth && io_is_same_file(output->depth, path) && io_has_extension(path, ".exr");
}

/* NOLINTNEXTLINE(misc-no-recursion): sections nest only a few deep */
static bool is_read_by(const scene_block *block, const char *path) {
    if (block->section == scene_section_named("output"))
        return false;
    for (size_t i = 0; i < block->count; i++)
        if (block->settings[i].key.param.type == BRUME_PARAM_PATH &&
            io_is_same_file(path, block->settings[i].value.text))
            return true;
    for (size_t i = 0; i < block->inner_count; i++)
        if (is_read_by(&block->inner[i], path))
            return true;
    return false;
}

/* Whether a depth from elsewhere would take the place of the file's own. */
static bool replaces_z(const char *input, const io_description *file, const scene *world) {
    const char *dot = strrchr(file->depth, '.');
    bool is_z = strcmp(dot && strchr(file->depth, '.') == dot ? dot + 1 : file->depth, "Z") == 0;
    return is_z && (world->depth.file || world->depth.channel) &&
           carries_depth(input, &world->output);
}

/* An EXR keeps its other channels. Any other picture holds only colour and alpha. */
static bool check_nothing_is_lost(const char *input, const scene *world, io_error *error) {
    io_description file;
    if (!io_describe(input, &file, error))
        return false;
    const char *dot = strrchr(file.color, '.'), *lost = NULL;
    size_t kept = strlen(dot ? dot + 1 : file.color); /* a letter a channel, as in "Layer.RGBA" */
    if (file.has_levels)
        lost = "its smaller mip levels";
    else if (replaces_z(input, &file, world))
        lost = "its own Z channel";
    else if (file.channel_count > kept &&
             !(file.format == IO_EXR && io_has_extension(input, ".exr")))
        lost = "the channels beside its colour";
    io_description_free(&file);
    return !lost || io_fail(error, "%s: writing over this file would lose %s; name another output",
                            input, lost);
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
        if ((i > 0 && input && io_is_same_file(paths[i], input)) ||
            is_read_by(&world->settings.top, paths[i]))
            return io_fail(error, "%s: this output would replace an input", paths[i]);
        for (size_t j = 0; j < i; j++)
            if (paths[j] && io_is_same_file(paths[i], paths[j]))
                return io_fail(error, "%s: two outputs name this file", paths[i]);
    }
    return !input || !io_is_same_file(path, input) || check_nothing_is_lost(input, world, error);
}

void outputs_develop(io_image *image, const scene_output *output) {
    size_t count = (size_t)image->width * image->height;
#pragma omp parallel for if (output->tonemap != SCENE_TONEMAP_NONE)
    for (size_t y = 0; y < image->height; y++) {
        float *row = image->pixels + y * image->width;
        float *const rgb[3] = {row, row + count, row + 2 * count};
        scene_develop(output, rgb, image->channels == 4 ? row + 3 * count : NULL, image->width);
    }
}

bool outputs_finish(const char *path, const scene_output *output, const render_overlay *overlay,
                    io_image *image, io_depth *depth, io_error *error) {
    outputs_develop(image, output);
    if (overlay->mark_count > 0 && !render_draw_overlay(overlay, image, error))
        return false;
    if (carries_depth(path, output))
        return io_write_image(path, image, depth, error);
    if (output->depth && !io_write_depth(output->depth, depth, error))
        return false;
    io_depth_free(depth);
    return io_write_image(path, image, NULL, error);
}
