/* What lies behind everything: the ring of horizon colours, and the host's backdrop. */
#ifndef BRUME_CPU_BACKDROP_H
#define BRUME_CPU_BACKDROP_H

#include "cpu/pixels.h"

FUNCTION real3 ring_entry(const brm_ring *ring, int32_t index) {
    return spread3(
        (triple){ring->channel[0][index], ring->channel[1][index], ring->channel[2][index]});
}

FUNCTION real3 ring_entries(const brm_ring *ring, whole index) {
    return make3(gather(ring->channel[0], index), gather(ring->channel[1], index),
                 gather(ring->channel[2], index));
}

FUNCTION real3 ring_color(const brm_ring *ring, real3 direction) {
    real count = spread((float)ring->count);
    real place = held(madd(compass_share(direction), count, K(0.5)), K(0), count + K(0.5));
    whole index = whole_part(place);
    real below = to_real(index), share = place - below;
    /* Neighbouring rays mostly fall between the same two entries, which spares six gathers. */
    float first = first_lane(below);
    if (!any(less(K(0), magnitude(below - first))))
        return between3(ring_entry(ring, (int32_t)first), ring_entry(ring, (int32_t)first + 1),
                        share);
    return between3(ring_entries(ring, index), ring_entries(ring, index + 1), share);
}

FUNCTION real texels_of(const brm_pixels *image, int channel, brume_format format,
                        const ptrdiff_t *offsets) {
    float values[LANES];
    for (int i = 0; i < LANES; i++)
        values[i] = value_at(image->channel[channel] + offsets[i], 0, format, image->codes);
    return load(values);
}

static real3 texels(const brm_pixels *image, real column, real row) {
    float columns[LANES], rows[LANES];
    ptrdiff_t offsets[LANES];
    store(columns, column);
    store(rows, row);
    for (int i = 0; i < LANES; i++)
        offsets[i] = (int32_t)rows[i] * image->row_step + (int32_t)columns[i] * image->pixel_step;
    real color[3];
    for (int c = 0; c < 3; c++) {
        if (image->format == BRUME_FLOAT32)
            color[c] = texels_of(image, c, BRUME_FLOAT32, offsets);
        else if (image->format == BRUME_FLOAT16)
            color[c] = texels_of(image, c, BRUME_FLOAT16, offsets);
        else
            color[c] = texels_of(image, c, BRUME_UNORM8, offsets);
        color[c] = transferred(image->transfer, color[c]);
    }
    return make3(color[0], color[1], color[2]);
}

/* A share of 0 gives `a` to the bit, whatever `b` holds. */
FUNCTION real3 leaning(real3 a, real3 b, real share) {
    return pick3(less(K(0), share), between3(a, b, share), a);
}

/* Bilinear, with texel centres on whole numbers. x is from 0 to below the width, and the column
 * after the last is the first. */
static real3 filtered(const brm_pixels *image, real x, real y) {
    real last_column = spread((float)(image->width - 1));
    real last_row = spread((float)(image->height - 1));
    y = held(y, K(0), last_row);
    real left = least(to_real(whole_part(x)), last_column), top = to_real(whole_part(y));
    real3 upper = texels(image, left, top);
    if (!any(either(less(left, x), less(top, y))))
        return upper;

    real right = pick(less(left, last_column), left + K(1), K(0));
    real bottom = least(top + K(1), last_row);
    real3 lower = leaning(texels(image, left, bottom), texels(image, right, bottom), x - left);
    return leaning(leaning(upper, texels(image, right, top), x - left), lower, y - top);
}

static real3 backdrop_color(const brm_backdrop *backdrop, real3 direction, real x, real y) {
    if (backdrop->kind == BRUME_BACKDROP_COLOR)
        return spread3(backdrop->color);
    const brm_pixels *image = &backdrop->image;
    float width = (float)image->width, height = (float)image->height;
    if (backdrop->kind == BRUME_BACKDROP_SCREEN)
        return filtered(image, held(x + (width - 1) / 2, K(0), spread(width - 1)),
                        y + (height - 1) / 2);

    real turns = compass_share(direction) + (backdrop->turn + 1 - 0.5f / width);
    turns = held(turns, K(0), K(3));
    return filtered(image, (turns - to_real(whole_part(turns))) * width,
                    madd(zenith_share(direction), spread(height), K(-0.5)));
}

#endif
