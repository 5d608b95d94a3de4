/* What is written, as libpng sees it or as the separately tested readers do. */
#include "files.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

static void load_png(uint32_t format, void *codes) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, "a.png"));
    png.format = format;
    assert_true(png_image_finish_read(&png, NULL, codes, 0, NULL));
}

static void every_8_bit_code_survives_at_every_alpha(void **state) {
    (void)state;
    static uint8_t before[255][256][4], after[255][256][4];
    for (int y = 0; y < 255; y++)
        for (int x = 0; x < 256; x++)
            memcpy(before[y][x],
                   (uint8_t[]){(uint8_t)x, (uint8_t)(255 - x), (uint8_t)(x + y), (uint8_t)(y + 1)},
                   4);
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 256, .height = 255, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&png, "a.png", 0, before, 0, NULL));
    io_image image = image_from("a.png");
    image_to("a.tif", &image, NULL);
    io_image_free(&image);
    image = image_from("a.tif");
    image_to("a.png", &image, NULL);
    io_image_free(&image);
    load_png(PNG_FORMAT_RGBA, after);
    assert_memory_equal(after, before, sizeof before);
}

static void a_flat_field_is_dithered(void **state) {
    (void)state;
    static uint8_t codes[3 * 64 * 64];
    io_image image = test_card(64, 64, 3);
    for (size_t i = 0; i < COUNT(codes); i++)
        image.pixels[i] = (float)light_of(100.25 / 255);
    image_to("a.png", &image, NULL);
    io_image_free(&image);
    load_png(PNG_FORMAT_RGB, codes);
    double sum = 0;
    for (size_t i = 0; i < COUNT(codes); i++) {
        assert_near(codes[i], 100.25, 1.5);
        sum += codes[i];
    }
    assert_near(sum / (double)sizeof codes, 100.25, 0.05);
}

static void each_format_keeps_the_precision_of_the_source(void **state) {
    (void)state;
    static const struct {
        const char *path;
        io_sample source, stored;
        double tolerance;
    } cases[] = {
        {"a.exr", IO_FLOAT32, IO_FLOAT32, 0},       {"a.EXR", IO_FLOAT16, IO_FLOAT16, 0x1p-12},
        {"a.tiff", IO_FLOAT16, IO_FLOAT32, 0},      {"a.pfm", IO_UINT8, IO_FLOAT32, 0},
        {"a.png", IO_UINT16, IO_UINT16, 2e-5},      {"a.tif", IO_UINT16, IO_UINT16, 2e-5},
        {"a.png", IO_FLOAT32, IO_UINT8, 1.5 / 110},
    };
    io_image image = test_card(7, 300, 3);
    for (size_t n = 0; n < COUNT(cases); n++) {
        image.sample = cases[n].source;
        image_to(cases[n].path, &image, NULL);
        io_image back = image_from(cases[n].path);
        assert_int_equal(back.sample, cases[n].stored);
        for (int i = 0; i < 7 * 300 * 3; i++)
            assert_near(back.pixels[i], image.pixels[i], cases[n].tolerance);
        io_image_free(&back);
    }
    io_image_free(&image);
}

static void jpeg_lays_transparency_over_black(void **state) {
    (void)state;
    float pixel[] = {0.4f, 0.2f, 0.1f, 0.5f};
    image_to("a.jpg", &(io_image){.width = 1, .height = 1, .channels = 4, .pixels = pixel}, NULL);
    io_image back = image_from("a.jpg");
    for (int i = 0; i < 3; i++)
        assert_near(back.pixels[i], pixel[i], 0.015);
    io_image_free(&back);
}

static void values_out_of_range_are_clipped(void **state) {
    (void)state;
    float pixel[] = {1e6f, -1, NAN};
    io_image image = {.width = 1, .height = 1, .channels = 3, .pixels = pixel};
    for (image.sample = IO_UINT8; image.sample <= IO_UINT16; image.sample++) {
        uint8_t codes[3];
        image_to("a.png", &image, NULL);
        load_png(PNG_FORMAT_RGB, codes);
        assert_memory_equal(codes, "\xff\0\0", 3);
    }
    image.sample = IO_FLOAT16;
    image_to("a.exr", &image, NULL);
    image = image_from("a.exr");
    assert_true(image.pixels[0] == 65504 && image.pixels[1] == -1 && isnan(image.pixels[2]));
    io_image_free(&image);
}

static void exr_keeps_its_windows_and_others_show_the_display(void **state) {
    (void)state;
    io_image image = test_card(4, 3, 4), back;
    image.windows = (io_windows){-3, 11, -2, 10, 6, 3, 2};
    io_depth depth = {.width = 4, .height = 3, .values = image.pixels}, z;
    io_error error;
    image_to("a.exr", &image, &depth);
    assert_true(io_read_frame("a.exr", NULL, &back, &z, &error));
    assert_memory_equal(&back.windows, &image.windows, sizeof image.windows);
    assert_memory_equal(z.values, depth.values, 12 * sizeof(float));
    io_image_free(&back);
    io_depth_free(&z);

    image_to("a.tif", &image, &depth);
    back = image_from("a.tif");
    assert_true(back.width == 6 && back.height == 3);
    for (uint32_t y = 0; y < 3; y++)
        for (uint32_t x = 0; x < 6; x++)
            assert_near(pixel_of(&back, 1, x, y),
                        x < 3 && y > 0 ? pixel_of(&image, 1, x + 1, y - 1) : 0, 0);
    io_image_free(&back);
    io_image_free(&image);
}

static void depth_is_written_as_floats_or_not_at_all(void **state) {
    (void)state;
    static const char *const paths[] = {"z.exr", "z.tif", "z.pfm"};
    float values[] = {0.1f, 1e10f, INFINITY, 70000, -2, 3};
    io_depth depth = {.width = 3, .height = 2, .values = values};
    io_error error;
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_true(io_write_depth(paths[i], &depth, &error));
        io_depth back = depth_from(paths[i], NULL);
        assert_memory_equal(back.values, values, sizeof values);
        io_depth_free(&back);
    }
    assert_false(io_write_depth("z.png", &depth, &error));
    assert_contains(error.text, ".exr, .tif or .pfm");
}

/* The least that ICC.1 allows: a display's header, no tags, and filler. */
enum { PROFILE_SIZE = 512 };

static void save_jpeg_with_profile(const char *space, unsigned char count, unsigned char *profile) {
    static unsigned char plain[4096], file[8192];
    static const unsigned char d50[] = {0, 0, 0xf6, 0xd6, 0, 1, 0, 0, 0, 0, 0xd3, 0x2d};
    for (int i = 0; i < PROFILE_SIZE; i++)
        profile[i] = i < 132 ? 0 : (unsigned char)(i * 37);
    profile[2] = PROFILE_SIZE >> 8;
    snprintf((char *)profile + 12, 13, "mntr%sXYZ ", space);
    snprintf((char *)profile + 36, 5, "acsp");
    memcpy(profile + 68, d50, sizeof d50);
    io_image image = test_card(8, 8, 3);
    image_to("plain.jpg", &image, NULL);
    io_image_free(&image);
    size_t size = load("plain.jpg", plain, sizeof plain) - 2;
    /* The start of the image, and an APP2 segment that is the first of `count`. */
    unsigned char start[20] = "\xff\xd8\xff\xe2\x02\x10ICC_PROFILE\0\1";
    start[19] = count;
    memcpy(file, start, sizeof start);
    memcpy(file + sizeof start, profile, PROFILE_SIZE);
    memcpy(file + sizeof start + PROFILE_SIZE, plain + 2, size);
    save("in.jpg", "", file, sizeof start + PROFILE_SIZE + size);
}

static void a_colour_profile_passes_through_every_integer_format(void **state) {
    (void)state;
    unsigned char profile[PROFILE_SIZE];
    save_jpeg_with_profile("RGB ", 1, profile);
    io_image image = image_from("in.jpg");
    const char *const paths[] = {"a.png", "a.tif", "a.jpg"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        image_to(paths[i], &image, NULL);
        io_image_free(&image);
        image = image_from(paths[i]);
        assert_int_equal(image.profile.size, sizeof profile);
        assert_memory_equal(image.profile.bytes, profile, sizeof profile);
    }
    image.profile.bytes[36] = 0; /* libpng refuses this one, and the picture is still written */
    image_to("a.png", &image, NULL);
    io_image_free(&image);
}

static void a_grey_or_partial_profile_is_left_out(void **state) {
    (void)state;
    unsigned char profile[PROFILE_SIZE];
    for (unsigned char count = 1; count <= 2; count++) {
        save_jpeg_with_profile(count == 1 ? "GRAY" : "RGB ", count, profile);
        io_image image = image_from("in.jpg");
        assert_null(image.profile.bytes);
        io_image_free(&image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_8_bit_code_survives_at_every_alpha),
        cmocka_unit_test(a_flat_field_is_dithered),
        cmocka_unit_test(each_format_keeps_the_precision_of_the_source),
        cmocka_unit_test(jpeg_lays_transparency_over_black),
        cmocka_unit_test(a_colour_profile_passes_through_every_integer_format),
        cmocka_unit_test(a_grey_or_partial_profile_is_left_out),
        cmocka_unit_test(values_out_of_range_are_clipped),
        cmocka_unit_test(exr_keeps_its_windows_and_others_show_the_display),
        cmocka_unit_test(depth_is_written_as_floats_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
