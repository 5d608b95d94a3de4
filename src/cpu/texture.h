/* Reading the caller's images at any place, in each lane. */
#ifndef BRUME_CPU_TEXTURE_H
#define BRUME_CPU_TEXTURE_H

#include "cpu/pixels.h"

/* Both are held inside the image, NaN too, and then truncated. */
FUNCTION whole texel_index(const brm_pixels *image, real column, real row) {
    return whole_part(held(row, K(0), spread((float)(image->height - 1)))) * image->row_items +
           whole_part(held(column, K(0), spread((float)(image->width - 1)))) * image->pixel_items;
}

FUNCTION real narrow_values(const void *values, brume_format format, const float *codes,
                            whole index) {
    int32_t indices[LANES];
    float found[LANES];
    memcpy(indices, &index, sizeof indices);
    for (int i = 0; i < LANES; i++)
        found[i] = codes || format != BRUME_UNORM8 ? value_at(values, indices[i], format, codes)
                                                   : alpha_at(values, indices[i], format);
    return load(found);
}

/* One channel, with no transfer. */
FUNCTION real texel_values(const brm_pixels *image, int channel, whole index) {
    const void *values = image->channel[channel];
    switch (image->format) {
    case BRUME_FLOAT32:
        return gather(values, index);
    case BRUME_FLOAT16:
        return narrow_values(values, BRUME_FLOAT16, NULL, index);
    case BRUME_UNORM8:
        return narrow_values(values, BRUME_UNORM8, channel < 3 ? image->codes : NULL, index);
    case BRUME_UNORM16:
        return narrow_values(values, BRUME_UNORM16, NULL, index);
    case BRUME_UNORM24_LOW:
        return narrow_values(values, BRUME_UNORM24_LOW, NULL, index);
    default:
        return narrow_values(values, BRUME_UNORM24_HIGH, NULL, index);
    }
}

/* An image with one channel is grey. */
static inline real3 texel_colors(const brm_pixels *image, bool takes_alpha, real column, real row) {
    whole index = texel_index(image, column, row);
    if (!image->channel[1])
        return same3(texel_values(image, 0, index));
    real color[3], alpha = takes_alpha ? texel_values(image, 3, index) : K(1);
    for (int c = 0; c < 3; c++)
        color[c] = transferred(image->transfer, texel_values(image, c, index)) * alpha;
    return make3(color[0], color[1], color[2]);
}

/* A share of 0 gives `a` to the bit, whatever `b` holds. */
FUNCTION real3 leaning(real3 a, real3 b, real share) {
    return pick3(less(K(0), share), between3(a, b, share), a);
}

/* Bilinear, with texel centres on whole numbers. x is from 0 to below the width, and the column
 * after the last is the first. */
static inline real3 filtered(const brm_pixels *image, bool takes_alpha, real x, real y) {
    real last_column = spread((float)(image->width - 1));
    y = held(y, K(0), spread((float)(image->height - 1)));
    real left = least(to_real(whole_part(x)), last_column), top = to_real(whole_part(y));
    real3 upper = texel_colors(image, takes_alpha, left, top);
    if (!any(either(less(left, x), less(top, y))))
        return upper;

    real right = pick(less(left, last_column), left + K(1), K(0)), bottom = top + K(1);
    real3 lower = leaning(texel_colors(image, takes_alpha, left, bottom),
                          texel_colors(image, takes_alpha, right, bottom), x - left);
    upper = leaning(upper, texel_colors(image, takes_alpha, right, top), x - left);
    return leaning(upper, lower, y - top);
}

FUNCTION real3 filtered_inside(const brm_pixels *image, bool takes_alpha, real x, real y) {
    return filtered(image, takes_alpha, held(x, K(0), spread((float)(image->width - 1))), y);
}

#endif
