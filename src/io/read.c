#include "io/channels.h"
#include "io/color.h"
#include "io/describe.h"
#include "io/plane.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Room for `planes` planes, of which the first is this channel's. */
static bool start_depth(const io_source *source, const io_stored_channel *channel, uint32_t planes,
                        io_depth *depth, io_error *error) {
    *depth = (io_depth){.width = channel->width,
                        .height = channel->height,
                        .values = io_new_planes(channel->width, channel->height, planes, error),
                        .sample = channel->sample,
                        .format = source->format,
                        .windows = channel->windows,
                        .orientation = source->raster.orientation};
    memcpy(depth->source, channel->name, sizeof depth->source);
    return depth->values != NULL;
}

static bool start_image(const io_source *source, const io_color_choice *color, io_image *image,
                        io_error *error) {
    const io_stored_channel *first = color->rgb[0];
    if (source->format == IO_NPY)
        return io_fail(error, "a NumPy array can be depth, but not colour");
    if (!first) {
        io_fail(error, "found no colour: that needs R, G and B in one layer, or Y alone");
        return io_fail_listing(source, error);
    }
    if (!io_image_create(image, first->width, first->height, color->alpha ? 4 : 3, error))
        return false;
    image->sample = first->sample;
    image->windows = first->windows;
    image->orientation = source->raster.orientation;
    io_name_color(color, image->source);
    return true;
}

static bool start_position(const io_color_choice *position, io_image *image, io_error *error) {
    image->position_sample = position->rgb[0]->sample;
    image->position = io_new_planes(image->width, IO_POSITION_ROWS, 3, error);
    return image->position != NULL;
}

/* Reads colour, and the position and depth that are not null, in one pass over the file. */
static bool read_planes(const io_source *source, const io_color_choice *color,
                        const io_color_choice *position, const io_stored_channel *z,
                        io_image *image, io_depth *depth, io_error *error) {
    enum { MOST = 8 };
    const io_stored_channel *channels[MOST] = {
        color->rgb[0],    color->rgb[1],    color->rgb[2],   color->alpha, z,
        position->rgb[0], position->rgb[1], position->rgb[2]};
    size_t size = (size_t)image->width * image->height, count = 0, copy_count = 0;
    io_request requests[MOST];
    struct {
        float *to, *from;
    } copies[MOST]; /* a channel can be read only once, as grey's is */
    for (size_t i = 0; i < MOST; i++) {
        if (!channels[i])
            continue;
        float *plane = i < 4    ? image->pixels + i * size
                       : i == 4 ? depth->values
                                : image->position + (i - 5) * image->width * IO_POSITION_ROWS;
        size_t earlier = 0;
        while (earlier < count && requests[earlier].channel != channels[i])
            earlier++;
        if (earlier == count) {
            requests[count++] = (io_request){channels[i], plane, i > 4};
        } else {
            copies[copy_count].to = plane;
            copies[copy_count++].from = requests[earlier].plane;
        }
    }
    if (!io_source_read(source, requests, count, error))
        return false;
    for (size_t i = 0; i < copy_count; i++)
        memcpy(copies[i].to, copies[i].from, size * sizeof(float));
    return source->exr || io_decode_color(image, &source->raster, error);
}

/* A copy of Z spares EXR output from decompressing the file again. It can do without. */
static void keep_z(const io_source *source, const io_color_choice *color,
                   const io_stored_channel *z, const io_depth *depth, io_image *image) {
    if (!source->exr || source->channel_count != image->channels + 1 ||
        z->part != color->rgb[0]->part || z->sample != IO_FLOAT32 || strcmp(z->exr_name, "Z") != 0)
        return;
    size_t size = sizeof(float) * depth->width * depth->height;
    image->origin_z = malloc(size);
    if (image->origin_z)
        memcpy(image->origin_z, depth->values, size);
}

/* `depth` may be null. */
static bool read_frame(const io_source *source, const char *name, bool wants_position,
                       io_image *image, io_depth *depth, io_error *error) {
    io_color_choice color = io_choose_color(source);
    const io_stored_channel *z = NULL;
    if (depth)
        z = name ? io_find_channel(source, &color, name, error) : io_choose_depth(source, &color);
    if (name && !z)
        return false;
    if (z == color.alpha) /* depth that is kept in alpha is not coverage */
        color.alpha = NULL;
    io_color_choice position =
        wants_position ? io_choose_position(source, &color) : (io_color_choice){0};
    for (int i = 0; i < 3; i++)
        if (z && position.rgb[i] == z) /* a pass that is named as the depth shows no camera */
            position = (io_color_choice){0};
    if (!start_image(source, &color, image, error) ||
        (position.rgb[0] && !start_position(&position, image, error)) ||
        (z && !start_depth(source, z, 1, depth, error)) ||
        !read_planes(source, &color, &position, z, image, depth, error))
        return false;
    if (z)
        keep_z(source, &color, z, depth, image);
    return !z || io_align_depth(depth, image, error);
}

static bool read_file(const char *path, const char *channel, bool wants_position, io_image *image,
                      io_depth *depth, io_error *error) {
    io_source source;
    io_depth found = {0};
    *image = (io_image){0};
    bool ok = io_source_open(&source, path, IO_WITH_PIXELS, error) &&
              read_frame(&source, channel, wants_position, image, depth ? &found : NULL, error);
    image->profile = source.raster.profile;
    source.raster.profile = (io_profile){0};
    if (ok && source.exr) {
        image->origin = strdup(path);
        ok = image->origin || io_fail(error, "not enough memory");
    }
    io_source_close(&source);
    if (!ok) {
        io_image_free(image);
        io_depth_free(&found);
    }
    if (depth)
        *depth = found;
    return ok || io_fail_in(error, "%s", path);
}

bool io_read_frame(const char *path, const char *channel, io_image *image, io_depth *depth,
                   io_error *error) {
    return read_file(path, channel, false, image, depth, error);
}

bool io_read_frame_and_position(const char *path, const char *channel, io_image *image,
                                io_depth *depth, io_error *error) {
    return read_file(path, channel, true, image, depth, error);
}

bool io_read_image(const char *path, io_image *image, io_error *error) {
    return io_read_frame(path, NULL, image, NULL, error);
}

/* The depth of a file that holds nothing else, or whose names say which it is; else null. */
static const io_stored_channel *evident_depth(const io_source *source,
                                              const io_color_choice *color) {
    return source->channel_count == 1 ? source->channels : io_choose_depth(source, color);
}

static bool repeats_or_is_empty(const float *first, const float *other, size_t count) {
    bool repeats = true, is_empty = true;
    for (size_t i = 0; i < count; i++) {
        repeats &= other[i] == first[i] || (isnan(other[i]) && isnan(first[i]));
        is_empty &= other[i] == 0;
    }
    return repeats || is_empty;
}

/* Depth that was saved as a picture is grey, or red alone. */
static bool read_depth_from_rgb(const io_source *source, const io_color_choice *color,
                                io_depth *depth, io_error *error) {
    if (!start_depth(source, color->rgb[0], 3, depth, error))
        return false;
    size_t count = (size_t)depth->width * depth->height;
    float *red = depth->values, *green = red + count, *blue = green + count;
    const io_request requests[] = {
        {color->rgb[0], red, false}, {color->rgb[1], green, false}, {color->rgb[2], blue, false}};
    if (!io_source_read(source, requests, 3, error))
        return false;
    if (!repeats_or_is_empty(red, green, count) || !repeats_or_is_empty(red, blue, count)) {
        io_fail(error, "R, G and B differ, so this is a colour picture and not depth; if one "
                       "channel is depth, name it with --depth.channel");
        return io_fail_listing(source, error);
    }
    float *smaller = realloc(red, count * sizeof *red);
    depth->values = smaller ? smaller : red;
    return true;
}

static bool read_depth(const io_source *source, const char *name, io_depth *depth,
                       io_error *error) {
    io_color_choice color = io_choose_color(source);
    const io_stored_channel *z =
        name ? io_find_channel(source, &color, name, error) : evident_depth(source, &color);
    if (name && !z)
        return false;
    if (!z && !color.rgb[0]) {
        io_fail(error, "found no depth channel; name one with --depth.channel");
        return io_fail_listing(source, error);
    }
    if (!z && color.rgb[0] != color.rgb[1])
        return read_depth_from_rgb(source, &color, depth, error);
    z = z ? z : color.rgb[0];
    return start_depth(source, z, 1, depth, error) &&
           io_source_read(source, &(io_request){z, depth->values, false}, 1, error);
}

bool io_read_depth(const char *path, const char *channel, io_depth *depth, io_error *error) {
    io_source source;
    *depth = (io_depth){0};
    bool ok = io_source_open(&source, path, IO_WITH_PIXELS, error) &&
              read_depth(&source, channel, depth, error);
    io_source_close(&source);
    if (!ok)
        io_depth_free(depth);
    return ok || io_fail_in(error, "%s", path);
}

static bool describe(const io_source *source, io_description *description, io_error *error) {
    io_channel *channels = calloc(source->channel_count, sizeof *channels);
    if (!channels)
        return io_fail(error, "not enough memory");
    for (size_t i = 0; i < source->channel_count; i++) {
        memcpy(channels[i].name, source->channels[i].name, IO_NAME_SIZE);
        channels[i].sample = source->channels[i].sample;
    }
    io_color_choice color = io_choose_color(source);
    const io_stored_channel *first = color.rgb[0] ? color.rgb[0] : source->channels;
    const io_stored_channel *z = evident_depth(source, &color);
    *description = (io_description){.format = source->format,
                                    .width = first->width,
                                    .height = first->height,
                                    .windows = first->windows,
                                    .orientation = source->raster.orientation,
                                    .is_deep = first->is_deep,
                                    .has_levels = first->has_levels,
                                    .channel_count = source->channel_count,
                                    .channels = channels};
    if (source->format != IO_NPY)
        io_name_color(&color, description->color);
    if (z)
        memcpy(description->depth, z->name, IO_NAME_SIZE);
    return true;
}

bool io_describe(const char *path, io_description *description, io_error *error) {
    io_source source;
    *description = (io_description){0};
    bool ok = io_source_open(&source, path, IO_HEADER_ONLY, error) &&
              describe(&source, description, error);
    io_source_close(&source);
    return ok || io_fail_in(error, "%s", path);
}

void io_description_free(io_description *description) {
    free(description->channels);
    *description = (io_description){0};
}
