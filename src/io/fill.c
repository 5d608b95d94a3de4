/* Fills holes in depth. A sensor's holes are mostly the shadows of near things on far ones, so
 * every surface grows into a hole at the same speed, but farther ones start sooner. The flat
 * patches that this leaves are then smoothed, without letting a near edge bleed into them. */
#include "io/depth.h"

#include <math.h>
#include <stdlib.h>

/* A surface twice as far leads by about 4 % of the picture's longer side. */
static const float lead_per_log_depth = 0.06f;
/* Measured depth that differs from a filled value by more than this share is another surface. */
static const float same_surface = 0.08f;

typedef struct filling {
    int width, height;
    float *values;
    float *time;    /* when a surface reaches each pixel; later, the smoothed values */
    uint16_t *room; /* steps to the nearest measured pixel, which itself has 0 */
} filling;

static const int around[8][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                                 {1, 0},  {1, 1},   {0, 1},  {-1, 1}};

/* The index of a pixel, or -1 outside the picture. */
static ptrdiff_t index_of(const filling *fill, int x, int y) {
    if (x < 0 || y < 0 || x >= fill->width || y >= fill->height)
        return -1;
    return (ptrdiff_t)y * fill->width + x;
}

static void set_start_times(const filling *fill, io_depth_range range, io_depth_order order) {
    float lead = lead_per_log_depth * fmaxf((float)fill->width, (float)fill->height);
    float toward_far = order == IO_LARGER_IS_FARTHER ? 1 : -1;
    /* Depth counts by its logarithm, softened so that it can pass through zero. */
    float small = fmaxf(1e-4f * fmaxf(fabsf(range.min), fabsf(range.max)), 1e-30f);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)fill->width * fill->height; i++) {
        float value = fill->values[i];
        bool is_hole = !isfinite(value);
        fill->room[i] = is_hole ? UINT16_MAX : 0;
        fill->time[i] = is_hole
                            ? INFINITY
                            : -lead * toward_far * copysignf(logf(1 + fabsf(value) / small), value);
    }
}

/* Takes the value of whichever of four neighbours, on the side swept already, arrives first. */
static void reach(const filling *fill, int x, int y, int first_neighbour) {
    ptrdiff_t here = index_of(fill, x, y);
    for (int n = first_neighbour; n < first_neighbour + 4; n++) {
        ptrdiff_t there = index_of(fill, x + around[n][0], y + around[n][1]);
        if (there < 0)
            continue;
        float arrival = fill->time[there] + (n % 2 ? 1.41421356f : 1);
        if (arrival < fill->time[here]) {
            fill->time[here] = arrival;
            fill->values[here] = fill->values[there];
        }
        if (fill->room[there] + 1 < fill->room[here])
            fill->room[here] = (uint16_t)(fill->room[there] + 1);
    }
}

/* One pass of a chamfer distance transform (Borgefors 1986) that carries values along. */
static void sweep(const filling *fill, bool is_backward) {
    for (int row = 0; row < fill->height; row++)
        for (int column = 0; column < fill->width; column++) {
            int x = is_backward ? fill->width - 1 - column : column;
            int y = is_backward ? fill->height - 1 - row : row;
            if (fill->room[index_of(fill, x, y)])
                reach(fill, x, y, is_backward ? 4 : 0);
        }
}

static float mean_around(const filling *fill, int x, int y, int step) {
    double own = fill->values[index_of(fill, x, y)], sum = own, count = 1;
    for (int n = 0; n < 8; n++) {
        ptrdiff_t there = index_of(fill, x + step * around[n][0], y + step * around[n][1]);
        if (there >= 0 &&
            (fill->room[there] || fabs(fill->values[there] - own) <= same_surface * fabs(own))) {
            sum += fill->values[there];
            count++;
        }
    }
    return (float)(sum / count);
}

/* Averages over `step` pixels wherever there is room to, so that no step crosses a surface. */
static void smooth(const filling *fill, int step) {
    ptrdiff_t i = 0;
    for (int y = 0; y < fill->height; y++)
        for (int x = 0; x < fill->width; x++, i++)
            if (fill->room[i] >= step)
                fill->time[i] = mean_around(fill, x, y, step);
    while (i-- > 0)
        if (fill->room[i] >= step)
            fill->values[i] = fill->time[i];
}

bool io_fill_holes(io_depth *depth, io_depth_order order, io_error *error) {
    size_t count = (size_t)depth->width * depth->height;
    io_depth_range range = io_measure_depth(depth);
    if (range.surfaces == 0)
        return io_fail(error, "every depth value is missing, so there is nothing to fill from");
    if (range.surfaces == count)
        return true;
    filling fill = {(int)depth->width, (int)depth->height, depth->values,
                    calloc(count, sizeof *fill.time), calloc(count, sizeof *fill.room)};
    bool ok = fill.time && fill.room;
    if (ok) {
        set_start_times(&fill, range, order);
        for (int pass = 0; pass < 4; pass++) /* two reach every pixel; two more turn corners */
            sweep(&fill, pass % 2);
        for (int step = 32; step >= 1; step /= 2)
            for (int pass = 0; pass < 3; pass++)
                smooth(&fill, step);
    }
    free(fill.time);
    free(fill.room);
    return ok || io_fail(error, "not enough memory to fill the holes in the depth");
}
