#include "io/depth.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 120, AREA = WIDTH * HEIGHT };
static float values[AREA];
static io_depth depth = {.width = WIDTH, .height = HEIGHT, .values = values};

static void paint(int left, int top, int width, int height, float value) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            values[y * WIDTH + x] = value;
}

static void fill(io_depth_order order) {
    io_error error;
    assert_true(io_fill_holes(&depth, order, &error));
}

static void marks_only_what_is_missing(void **state) {
    (void)state;
    float raw[] = {0,    -0.0f,  NAN,   INFINITY, -INFINITY, 65504,
                   1e9f, -1e10f, 65535, 9.9e8f,   -3,        1e-9f};
    io_depth row = {.width = COUNT(raw), .height = 1, .values = raw};
    assert_int_equal(io_mark_missing(&row), 8);
    for (int i = 0; i < 8; i++)
        assert_true(raw[i] == INFINITY);
    io_depth_range range = io_measure_depth(&row);
    assert_int_equal(range.surfaces, 4);
    assert_true(range.min == -3 && range.max == 9.9e8f);
}

static int by_value(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static void percentiles_match_a_sort(void **state) {
    (void)state;
    static float sorted[AREA];
    size_t count = 0;
    uint32_t seed = 7;
    for (int i = 0; i < AREA; i++) {
        seed = seed * 1664525 + 1013904223;
        values[i] = ldexpf((float)(seed >> 8) - 4e6f, (int)(seed >> 5 & 7) * -5);
        if (i % 7 < 2)
            values[i] = i % 7 ? NAN : -INFINITY;
        else
            sorted[count++] = values[i];
    }
    qsort(sorted, count, sizeof *sorted, by_value);
    for (int percent = 0; percent <= 100; percent += 5)
        assert_near(io_depth_percentile(&depth, percent / 100.0),
                    sorted[lround(percent / 100.0 * (double)(count - 1))], 0);
}

static void no_surface_gives_no_answer(void **state) {
    (void)state;
    io_error error;
    paint(0, 0, WIDTH, HEIGHT, INFINITY);
    assert_true(isnan(io_depth_percentile(&depth, 0.5)));
    assert_false(io_fill_holes(&depth, IO_LARGER_IS_FARTHER, &error));
    assert_contains(error.text, "every depth value is missing");
}

static void one_value_fills_everything(void **state) {
    (void)state;
    paint(0, 0, WIDTH, HEIGHT, NAN);
    values[WIDTH - 1] = 3;
    fill(IO_LARGER_IS_FARTHER);
    for (int i = 0; i < AREA; i++)
        assert_near(values[i], 3, 0);
}

static void a_shadow_belongs_to_the_wall_and_a_pinhole_to_the_post(void **state) {
    (void)state;
    for (int is_disparity = 0; is_disparity < 2; is_disparity++) {
        float wall = is_disparity ? 1 : 4, post = is_disparity ? 4 : 1;
        paint(0, 0, WIDTH, HEIGHT, wall);
        paint(100, 0, 40, HEIGHT, post);
        paint(88, 0, 12, HEIGHT, INFINITY);
        paint(102, 50, 6, 6, INFINITY);
        fill(is_disparity ? IO_LARGER_IS_NEARER : IO_LARGER_IS_FARTHER);
        for (int i = 0; i < AREA; i++)
            assert_near(values[i], i % WIDTH >= 100 && i % WIDTH < 140 ? post : wall, 0);
    }
}

static float floor_at(int i) {
    int row = i / WIDTH;
    return 5 + 0.01f * (float)row + 0.005f * (float)(i % WIDTH);
}

static void a_slope_carries_on_through_a_hole(void **state) {
    (void)state;
    static float before[AREA];
    for (int i = 0; i < AREA; i++)
        values[i] = floor_at(i);
    paint(100, 30, 60, 50, INFINITY);
    memcpy(before, values, sizeof values);
    fill(IO_LARGER_IS_FARTHER);
    for (int i = 0; i < AREA; i++)
        assert_near_relative(values[i], floor_at(i), isfinite(before[i]) ? 0 : 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_only_what_is_missing),
        cmocka_unit_test(percentiles_match_a_sort),
        cmocka_unit_test(no_surface_gives_no_answer),
        cmocka_unit_test(one_value_fills_everything),
        cmocka_unit_test(a_shadow_belongs_to_the_wall_and_a_pinhole_to_the_post),
        cmocka_unit_test(a_slope_carries_on_through_a_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
