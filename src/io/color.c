#include "io/color.h"

#include "io/plane.h"

#include <math.h>
#include <stdlib.h>

static size_t pixel_count(const io_image *image) { return (size_t)image->width * image->height; }

static void premultiply(io_image *image) {
    size_t count = pixel_count(image);
    const float *alpha = image->pixels + 3 * count;
    for (float *plane = image->pixels; plane < alpha; plane += count)
        for (size_t i = 0; i < count; i++)
            plane[i] *= alpha[i];
}

/* `straight` has three planes, and may be the image's own. */
static void unpremultiply(const io_image *image, float *straight) {
    size_t count = pixel_count(image);
    const float *alpha = image->pixels + 3 * count;
    for (size_t plane = 0; plane < 3 * count; plane += count)
        for (size_t i = 0; i < count; i++)
            straight[plane + i] = alpha[i] > 0 ? image->pixels[plane + i] / alpha[i] : 0;
}

static bool decode_srgb(io_image *image, bool is_premultiplied, io_error *error) {
    uint32_t top = image->sample == IO_UINT8 ? UINT8_MAX : UINT16_MAX;
    float *linear = io_new_planes(top + 1, 1, 1, error);
    if (!linear)
        return false;
    for (uint32_t code = 0; code <= top; code++)
        linear[code] = (float)brume_srgb_to_linear((double)code / top);
    size_t count = pixel_count(image);
    float *values = image->pixels, most = (float)top;
    for (size_t i = 3 * count; i < image->channels * count; i++)
        values[i] /= most;
    if (is_premultiplied) /* alpha was multiplied into the codes, not into the light */
        unpremultiply(image, values);
    for (size_t i = 0; i < 3 * count; i++)
        values[i] = linear[values[i] < most ? (uint32_t)lrintf(values[i]) : top];
    free(linear);
    return true;
}

bool io_decode_color(io_image *image, const io_raster *raster, io_error *error) {
    bool has_alpha = image->channels == 4, is_srgb = io_sample_is_integer(raster->sample);
    if (is_srgb && raster->sample != IO_UINT8 && raster->sample != IO_UINT16)
        return io_fail(error, "its values are %s, but colour must be uint8, uint16 or floats",
                       io_sample_name(raster->sample));
    if (is_srgb && !decode_srgb(image, has_alpha && raster->is_premultiplied, error))
        return false;
    if (has_alpha && (is_srgb || !raster->is_premultiplied))
        premultiply(image);
    return true;
}

/* NaN gives 0. */
static uint32_t nearest_code(double share, uint32_t top) {
    if (share >= 1)
        return top;
    return share > 0 ? (uint32_t)lrint(share * top) : 0;
}

/* The core dithers whatever it writes as 8 bits, and a vacuum changes nothing else. */
static bool encode_8_bits(const io_image *straight, const io_raster *raster, io_error *error) {
    brume_context *air = NULL;
    brume_status status = brume_create(NULL, &air);
    if (status != BRUME_OK)
        return io_fail(error, "%s", brume_status_text(status));
    brume_camera camera = brume_camera_default();
    brume_image from = io_image_view(straight);
    brume_image to = brume_image_of(raster->samples, raster->width, raster->height, BRUME_UNORM8,
                                    raster->channels == 4 ? BRUME_RGBA : BRUME_RGB);
    brume_depth any = brume_depth_of(straight->pixels, from.width, from.height, BRUME_FLOAT32);
    bool ok = (brume_begin(air, &camera) == BRUME_OK &&
               brume_apply_to(air, &from, &any, &to) == BRUME_OK) ||
              io_fail(error, "%s", brume_message(air));
    brume_destroy(air);
    return ok;
}

static void encode_16_bits(const io_image *straight, const io_raster *raster) {
    size_t count = pixel_count(straight);
    uint16_t *codes = raster->samples;
    for (size_t channel = 0; channel < 3; channel++)
        for (size_t i = 0; i < count; i++)
            codes[i * raster->channels + channel] = (uint16_t)nearest_code(
                brume_linear_to_srgb(straight->pixels[channel * count + i]), UINT16_MAX);
}

static void encode_alpha(const float *alpha, size_t count, const io_raster *raster) {
    for (size_t i = 0; i < count; i++) {
        if (raster->sample == IO_UINT8)
            ((uint8_t *)raster->samples)[4 * i + 3] = (uint8_t)nearest_code(alpha[i], UINT8_MAX);
        else
            ((uint16_t *)raster->samples)[4 * i + 3] = (uint16_t)nearest_code(alpha[i], UINT16_MAX);
    }
}

static bool is_opaque(const float *alpha, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (alpha[i] != 1)
            return false;
    return true;
}

bool io_encode_color(const io_image *image, io_sample sample, uint32_t channels, io_raster *raster,
                     io_error *error) {
    if (!io_raster_init(raster, image->width, image->height, channels, sample, error) ||
        !io_raster_allocate(raster, error))
        return false;
    size_t count = pixel_count(image);
    const float *alpha = image->pixels + 3 * count;
    io_image straight = *image;
    straight.channels = 3;
    float *copy = NULL;
    if (channels == 4 && !is_opaque(alpha, count)) {
        straight.pixels = copy = io_new_planes(image->width, image->height, 3, error);
        if (!copy)
            return false;
        unpremultiply(image, copy);
    }
    bool ok = true;
    if (sample == IO_UINT8)
        ok = encode_8_bits(&straight, raster, error);
    else
        encode_16_bits(&straight, raster);
    if (channels == 4)
        encode_alpha(alpha, count, raster);
    free(copy);
    return ok;
}
