/* The program on files from real renderers and cameras. */
#include "pictures.h"
#include "program.h"

#include <math.h>

static void blender_frames_get_fog_by_their_depth_pass(void **state) {
    (void)state;
    link_sample("blender/cycles_sky_zip_half.exr");
    const outcome *result = run_brume(0, "apply cycles_sky_zip_half.exr --fog.density 0.01 "
                                         "--fog.color 0,0,0 -o out.pfm");
    assert_contains(result->err, "Depth.Z");
    io_image fogged;
    io_error error;
    assert_true(io_read_image("out.pfm", &fogged, &error));
    const io_image *clear = load_image("cycles_sky_zip_half.exr");
    size_t width = clear->width;
    for (size_t at = 0; at < width * clear->height; at += 101) {
        size_t x = at % width, y = at / width;
        double stretch = ray_stretch((double)x, (double)y, clear->width, clear->height);
        double t = exp(-0.01 * stretch * loaded_depth()->values[at]);
        assert_near(pixel_at(&fogged, 1, x, y), pixel_at(clear, 1, x, y) * t, 1e-4);
    }
    io_image_free(&fogged);
}

static void an_unconnected_depth_pass_gets_a_warning(void **state) {
    (void)state;
    link_sample("blender/cycles_sky_rgbaz_half.exr");
    assert_contains(run_brume(0, "apply cycles_sky_rgbaz_half.exr --fog mist -o out.jpg")->err,
                    "depth is constant (1 everywhere)");
}

static void holes_from_a_depth_camera_are_filled(void **state) {
    (void)state;
    link_sample("rgbd/tum_desk_color.png");
    link_sample("rgbd/tum_desk_depth.png");
    run_brume(0, "apply tum_desk_color.png --depth tum_desk_depth.png --depth.scale 0.0002 "
                 "--fog.visibility 40 -o out.jpg --output.transmittance t.pfm");
    const io_image *t = load_image("t.pfm");
    double farthest = 65535 * 0.0002 * ray_stretch(0, 0, t->width, t->height);
    for (size_t at = 0; at < (size_t)t->width * t->height; at++)
        assert_true(t->pixels[at] >= pow(0.05, farthest / 40) && t->pixels[at] < 1);
}

static void a_deep_file_is_described_but_not_read(void **state) {
    (void)state;
    link_sample("exr/v2_LowResLeftView_Trunks.exr");
    assert_contains(run_brume(0, "info v2_LowResLeftView_Trunks.exr")->out, "deep EXR");
    assert_contains(run_brume(1, "apply v2_LowResLeftView_Trunks.exr -o out.exr")->err, "deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blender_frames_get_fog_by_their_depth_pass),
        cmocka_unit_test(an_unconnected_depth_pass_gets_a_warning),
        cmocka_unit_test(holes_from_a_depth_camera_are_filled),
        cmocka_unit_test(a_deep_file_is_described_but_not_read),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
