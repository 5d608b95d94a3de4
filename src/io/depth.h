/* Missing depth: finding it, filling it, and measuring what is left. */
#ifndef BRUME_IO_DEPTH_H
#define BRUME_IO_DEPTH_H

#include "io/image.h"

/* Whether a raw value stands for no surface: 0, NaN, infinity, 65504, or 1e9 and more, of either
 * sign. */
bool io_depth_is_missing(float raw);

/* Replaces missing raw values with infinity, which the core takes for sky. Returns how many. */
size_t io_mark_missing(io_depth *depth);

/* Which way values run, since holes are filled from their farther side. */
typedef enum io_depth_order { IO_LARGER_IS_FARTHER, IO_LARGER_IS_NEARER } io_depth_order;

/* Fills every value that is not finite from its neighbours; the rest keep their bits. Fails when
 * there is no finite value, with a message that names no file. */
bool io_fill_holes(io_depth *depth, io_depth_order order, io_error *error);

typedef struct io_depth_range {
    size_t surfaces; /* how many values are finite */
    float min, max;  /* of those; 0 when there is none */
} io_depth_range;

io_depth_range io_measure_depth(const io_depth *depth);

/* The finite value whose rank is nearest to `share` (0 to 1) of the way from the least to the
 * greatest, or NaN when there is none. Exact, in three passes with no copy. */
float io_depth_percentile(const io_depth *depth, double share);

#endif
