/* The sky as the core sees it: far things match it, in any world. */
#include "skies.h"
#include "truth/vector.h"

#include <stdbool.h>

/* A vector of a Y-up world, in one with another up. */
static heading turned(heading h, const double up[3]) {
    vec3_store(vec3_turn(vec3_of(h.along[0], h.along[1], h.along[2]), vec3_of(0, 1, 0),
                         vec3_unit(vec3_of(up[0], up[1], up[2]))),
               h.along);
    return h;
}

static brume_context *air_under(const brume_skybox *skybox, const brume_sky *sky) {
    brume_context *air;
    assert_int_equal(brume_create(NULL, &air), BRUME_OK);
    brume_camera camera = brume_camera_default();
    for (int i = 0; i < 3; i++)
        camera.world_up[i] = sky->world_up[i];
    brume_backdrop backdrop = brume_skybox_backdrop(skybox);
    brume_light sun = brume_skybox_sun(skybox);
    assert_int_equal(brume_begin(air, &camera), BRUME_OK);
    assert_int_equal(brume_set_backdrop(air, &backdrop), BRUME_OK);
    assert_int_equal(brume_add_light(air, &sun), BRUME_OK);
    return air;
}

/* The largest difference between the drawn sky and a black surface 20 units away. */
static double mismatch(brume_context *air, const brume_skybox *skybox, const brume_sky *sky,
                       double elevation) {
    assert_int_equal(brume_prepare(air), BRUME_OK);
    double worst = 0;
    for (int azimuth = 0; azimuth < 360; azimuth++) {
        heading h = turned(heading_of(azimuth + 0.3, elevation), sky->world_up);
        const double eye[3] = {0}, far[3] = {20 * h.along[0], 20 * h.along[1], 20 * h.along[2]};
        brume_sample ridge;
        assert_int_equal(brume_query(air, eye, far, &ridge), BRUME_OK);
        float beside[3];
        brume_skybox_color(skybox, h.along, beside);
        const double *sun = brume_skybox_backdrop(skybox).sun;
        bool is_glare =
            sun[0] * h.along[0] + sun[1] * h.along[1] + sun[2] * h.along[2] > cos(3 * TRUTH_DEGREE);
        for (int c = 0; c < 3 && !is_glare; c++) {
            assert_true(beside[c] > 0 && isfinite(ridge.inscatter[c]));
            worst = fmax(worst, fabs(ridge.inscatter[c] / beside[c] - 1.0));
        }
    }
    return worst;
}

static void a_ridge_at_optical_depth_20_matches_the_sky_beside_it(void **state) {
    (void)state;
    const double elevations[] = {90, 23, 4, 0, 60, 23, 1, -4};
    for (int i = 0; i < 8; i++) {
        brume_sky sky = sky_of_width(i < 4 ? 2048 : 1024);
        sky.elevation = elevations[i];
        sky.rotation = 77.7 * i;
        sky.intensity = i % 3 + 1;
        sky.world_up[2] = i % 2 * 50;
        brume_clouds clouds = brume_clouds_preset((brume_clouds_name)(4 - i % 4));
        brume_skybox *skybox = baked(&sky, i < 4 ? NULL : &clouds);
        brume_context *air = air_under(skybox, &sky);
        brume_aerial aerial = brume_aerial_default();
        aerial.density_source = BRUME_GIVEN;
        aerial.density = 1;
        assert_int_equal(brume_set_aerial(air, &aerial), BRUME_OK);
        double worst = fmax(mismatch(air, skybox, &sky, 0), mismatch(air, skybox, &sky, 0.1));
        print_message("sun at %g: within %.2f %%\n", sky.elevation, 100 * worst);
        assert_near(worst, 0, 0.02);
        brume_destroy(air);
        brume_skybox_destroy(skybox);
    }
}

static void the_core_reads_the_map_as_it_is_drawn(void **state) {
    (void)state;
    brume_sky sky = sky_of_width(256);
    sky.rotation = 90;
    sky.intensity = 7;
    sky.world_up[1] = 0;
    sky.world_up[2] = 3;
    brume_clouds clouds = brume_clouds_preset(BRUME_CLOUDS_SCATTERED);
    brume_skybox *skybox = baked(&sky, &clouds);
    const heading sun = turned(heading_of(-90, sky.elevation), sky.world_up);
    for (int i = 0; i < 3; i++)
        assert_near(brume_skybox_backdrop(skybox).sun[i], sun.along[i], 1e-12);
    brume_context *air = air_under(skybox, &sky);
    brume_ramp ramp = brume_ramp_default();
    ramp.color_source = BRUME_RAMP_COLOR_SKY;
    ramp.distance = BRUME_DISTANCE_RANGE;
    assert_int_equal(brume_set_ramp(air, &ramp), BRUME_OK);
    for (int elevation = -80; elevation < 90; elevation += 20)
        assert_near(mismatch(air, skybox, &sky, elevation), 0, 1e-3);
    brume_destroy(air);
    brume_skybox_destroy(skybox);
}

static void a_ring_comes_from_just_above_any_image_s_horizon(void **state) {
    (void)state;
    /* From the bottom up, in 8 bits: the third row is the one. */
    unsigned char pixels[4][8][4] = {0};
    for (int x = 0; x < 8; x++)
        pixels[2][x][2] = x == 2 || x == 3 ? 255 : 0;
    brume_image image = brume_image_of(pixels, 8, 4, BRUME_UNORM8, BRUME_BGRA);
    image.row_order = BRUME_BOTTOM_UP;
    float ring[4][3];
    for (int turn = -1; turn < 3; turn++) {
        assert_int_equal(brume_ring_from_image(NULL, &image, 90.0 * turn, ring[0], 4), BRUME_OK);
        for (int i = 0; i < 4; i++) {
            assert_near(ring[i][0], i == (5 - turn) % 4, 1e-6);
            assert_near(ring[i][2], 0, 0);
        }
    }
    assert_int_equal(brume_ring_from_image(NULL, &image, 0, ring[0], 1), BRUME_OK);
    assert_near(ring[0][0], 0.25, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ridge_at_optical_depth_20_matches_the_sky_beside_it),
        cmocka_unit_test(the_core_reads_the_map_as_it_is_drawn),
        cmocka_unit_test(a_ring_comes_from_just_above_any_image_s_horizon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
