#include "io/plane.h"

#include <stdlib.h>
#include <string.h>

bool io_check_size(int64_t width, int64_t height, io_error *error) {
    if (width < 1 || height < 1)
        return io_fail(error, "a picture of %lld x %lld has no pixels", (long long)width,
                       (long long)height);
    if (width > IO_MAX_SIDE || height > IO_MAX_SIDE || width * height > IO_MAX_PIXELS)
        return io_fail(error,
                       "%lld x %lld is too large: the limit is %d pixels a side and %d in all",
                       (long long)width, (long long)height, IO_MAX_SIDE, IO_MAX_PIXELS);
    return true;
}

float *io_new_planes(uint32_t width, uint32_t height, uint32_t count, io_error *error) {
    if (!io_check_size(width, height, error))
        return NULL;
    float *planes = calloc((size_t)width * height, count * sizeof *planes);
    if (!planes)
        io_fail(error, "not enough memory for %u x %u pixels", width, height);
    return planes;
}

io_windows io_whole_window(uint32_t width, uint32_t height) {
    return (io_windows){.display_width = width, .display_height = height, .pixel_aspect = 1};
}

io_box io_data_box(const io_windows *windows, uint32_t width, uint32_t height) {
    return (io_box){(int64_t)windows->data_x - windows->display_x,
                    (int64_t)windows->data_y - windows->display_y, width, height};
}

bool io_same_box(io_box a, io_box b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t greater(int64_t a, int64_t b) { return a > b ? a : b; }

static size_t index_in(io_box box, uint32_t plane, int64_t x, int64_t y) {
    return (size_t)(((int64_t)plane * box.height + y - box.y) * box.width + x - box.x);
}

float *io_reframe(const float *planes, uint32_t count, io_box from, io_box to, io_error *error) {
    float *moved = io_new_planes(to.width, to.height, count, error);
    int64_t left = greater(from.x, to.x), right = lesser(from.x + from.width, to.x + to.width);
    int64_t top = greater(from.y, to.y), bottom = lesser(from.y + from.height, to.y + to.height);
    if (!moved || left >= right)
        return moved;
    for (uint32_t plane = 0; plane < count; plane++)
        for (int64_t y = top; y < bottom; y++)
            memcpy(moved + index_in(to, plane, left, y), planes + index_in(from, plane, left, y),
                   (size_t)(right - left) * sizeof *moved);
    return moved;
}
