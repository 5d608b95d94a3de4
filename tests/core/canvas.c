#include "canvas.h"

enum { PADDING_MARK = 0xa5, STENCIL = 0x5b, HALF_INFINITY = 0x7c00, HALF_SIGN = 0x8000 };

size_t format_bytes(brume_format format) {
    if (format == BRUME_UNORM8)
        return 1;
    return format == BRUME_FLOAT16 || format == BRUME_UNORM16 ? 2 : 4;
}

static double half_value(uint32_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = bits & 1023;
    double value = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        value = fraction > 0 ? NAN : INFINITY;
    return bits & HALF_SIGN ? -value : value;
}

static uint32_t half_bits(double value) {
    const uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    if (!(fabs(value) < 65520))
        return sign | HALF_INFINITY | (isnan(value) ? 0x200 : 0);
    const int exponent = ilogb(fmax(fabs(value), 0x1p-14));
    return sign | (uint32_t)((exponent + 14) * 1024 + rint(ldexp(fabs(value), 10 - exponent)));
}

static double largest_code(brume_format format) {
    return ldexp(1, format_bytes(format) == 4 ? 24 : 8 * (int)format_bytes(format)) - 1;
}

/* These two copy the low bytes of a word, so they assume a little-endian machine. */
void store_number(void *at, brume_format format, double value) {
    const float single = (float)value;
    uint32_t bits = (uint32_t)rint(fmin(1, fmax(0, value)) * largest_code(format));
    if (format == BRUME_FLOAT32)
        memcpy(&bits, &single, sizeof bits);
    else if (format == BRUME_FLOAT16)
        bits = half_bits(value);
    else if (format == BRUME_UNORM24_LOW)
        bits |= (uint32_t)STENCIL << 24;
    else if (format == BRUME_UNORM24_HIGH)
        bits = bits << 8 | STENCIL;
    memcpy(at, &bits, format_bytes(format));
}

double load_number(const void *at, brume_format format) {
    uint32_t bits = 0;
    float single = 0;
    memcpy(&bits, at, format_bytes(format));
    memcpy(&single, &bits, sizeof single);
    if (format == BRUME_FLOAT32)
        return single;
    if (format == BRUME_FLOAT16)
        return half_value(bits);
    return (format == BRUME_UNORM24_HIGH ? bits >> 8 : bits & 0xffffff) / largest_code(format);
}

static bool is_planar(brume_layout layout) {
    return layout == BRUME_RGB_PLANAR || layout == BRUME_RGBA_PLANAR;
}

void *canvas_at(const canvas *picture, uint32_t pixel, uint32_t channel) {
    const brume_image *image = &picture->image;
    const size_t x = pixel % image->width;
    const size_t y = pixel / image->width;
    const size_t row = image->row_order == BRUME_BOTTOM_UP ? image->height - 1 - y : y;
    const size_t bytes = format_bytes(image->format);
    if (is_planar(image->layout))
        return (uint8_t *)image->planes[channel] + row * image->row_stride + x * bytes;
    const size_t slot = image->layout == BRUME_BGRA && channel < 3 ? 2 - channel : channel;
    return (uint8_t *)image->planes[0] + row * image->row_stride +
           (x * picture->channels + slot) * bytes;
}

double canvas_get(const canvas *picture, uint32_t pixel, uint32_t channel) {
    if (channel >= picture->channels)
        return 1;
    return load_number(canvas_at(picture, pixel, channel), picture->image.format);
}

canvas_style random_style(truth_random *random, uint32_t format, uint32_t layout) {
    canvas_style style = {.format = (brume_format)format, .layout = (brume_layout)layout};
    style.encoding = (brume_encoding)truth_below(random, 2);
    style.row_order = (brume_row_order)truth_below(random, 2);
    style.row_padding = truth_below(random, 4);
    return style;
}

canvas canvas_make(uint32_t width, uint32_t height, canvas_style style, truth_random *random) {
    canvas picture = {.image = brume_image_of(NULL, width, height, style.format, style.layout)};
    picture.channels = style.layout == BRUME_RGB || style.layout == BRUME_RGB_PLANAR ? 3 : 4;
    const uint32_t planes = is_planar(style.layout) ? picture.channels : 1;
    brume_image *image = &picture.image;
    image->encoding = style.encoding;
    image->row_order = style.row_order;
    image->row_stride =
        (width * picture.channels / planes + style.row_padding) * format_bytes(style.format);
    picture.size = image->row_stride * height * planes;
    picture.bytes = test_malloc(picture.size); /* which guards both ends */
    memset(picture.bytes, PADDING_MARK, picture.size);
    for (uint32_t plane = 0; plane < planes; plane++) /* backward, as planes may lie anywhere */
        image->planes[plane] = picture.bytes + image->row_stride * height * (planes - 1 - plane);
    for (uint32_t pixel = 0; pixel < width * height; pixel++)
        for (uint32_t c = 0; c < picture.channels; c++)
            store_number(canvas_at(&picture, pixel, c), style.format, truth_uniform(random, 0, 1));
    return picture;
}

void canvas_free(canvas *picture) {
    const brume_image *image = &picture->image;
    for (uint32_t pixel = 0; pixel < image->width * image->height; pixel++)
        for (uint32_t c = 0; c < picture->channels; c++)
            memset(canvas_at(picture, pixel, c), PADDING_MARK, format_bytes(image->format));
    for (size_t i = 0; i < picture->size; i++)
        assert_int_equal(picture->bytes[i], PADDING_MARK);
    test_free(picture->bytes);
}
