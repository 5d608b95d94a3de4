/* What the clouds' settings do, as seen from the ground. */
#include "skies.h"

#include <math.h>

enum { WIDTH = 256, SKY_TEXELS = WIDTH * WIDTH / 4 };

static const float *map_of(const brume_skybox *skybox) {
    return brume_skybox_backdrop(skybox).image->planes[0];
}

/* The share of the texels between 15 and 45 degrees up whose red differs by a tenth. */
static double share_changed(const brume_skybox *a, const brume_skybox *b) {
    int first = SKY_TEXELS / 2, end = SKY_TEXELS * 5 / 6, changed = 0;
    for (ptrdiff_t i = first; i < end; i++)
        changed += fabs(map_of(a)[3 * i] / map_of(b)[3 * i] - 1.0) > 0.1;
    return (double)changed / (end - first);
}

static void presets_hide_more_sky_and_more_sun_in_turn(void **state) {
    (void)state;
    const double table[4][2] = {{0.25, 0.5}, {0.45, 0.6}, {0.68, 0.75}, {0.92, 0.35}};
    brume_sky sky = sky_of_width(WIDTH);
    sky.elevation = 70;
    brume_skybox *clear = baked(&sky, NULL);
    double hidden_before = 0;
    for (int i = 0; i < 4; i++) {
        brume_clouds clouds = brume_clouds_preset((brume_clouds_name)(i + 1));
        assert_near(clouds.coverage, table[i][0], 0);
        assert_near(clouds.tallness, table[i][1], 0);
        brume_skybox *cloudy = baked(&sky, &clouds);
        assert_near(brume_skybox_sun(cloudy).intensity / brume_skybox_sun(clear).intensity,
                    1 - clouds.coverage, 0.05);
        double hidden = share_changed(cloudy, clear);
        assert_true(hidden > hidden_before);
        assert_near(hidden, clouds.coverage + 0.1, 0.2); /* their sides hide some more */
        hidden_before = hidden;
        brume_skybox_destroy(cloudy);
    }
    brume_skybox_destroy(clear);
}

static void phase_moves_them_smoothly_and_a_seed_replaces_them(void **state) {
    (void)state;
    brume_sky sky = sky_of_width(WIDTH);
    brume_clouds clouds = brume_clouds_preset(BRUME_CLOUDS_SCATTERED);
    clouds.phase = 9e5;
    brume_skybox *first = baked(&sky, &clouds);
    clouds.phase += 0.001;
    brume_skybox *later = baked(&sky, &clouds);
    assert_true(share_changed(first, later) < 0.02);
    clouds.phase += 1;
    assert_int_equal(brume_skybox_bake(later, &sky, &clouds), BRUME_OK);
    assert_true(share_changed(first, later) > 0.4);
    clouds.phase = 9e5;
    clouds.seed = -7;
    assert_int_equal(brume_skybox_bake(later, &sky, &clouds), BRUME_OK);
    assert_true(share_changed(first, later) > 0.4);
    brume_skybox_destroy(first);
    brume_skybox_destroy(later);
}

static void a_full_cover_hides_the_disc_unless_it_is_thin(void **state) {
    (void)state;
    brume_sky sky = sky_of_width(WIDTH);
    brume_clouds clouds = brume_clouds_preset(BRUME_CLOUDS_DEFAULT);
    clouds.coverage = 1;
    for (int is_thin = 0; is_thin < 2; is_thin++) {
        clouds.density = is_thin ? 0.001 : 1;
        brume_skybox *skybox = baked(&sky, &clouds);
        float rgb[3];
        brume_skybox_color(skybox, heading_of(0, sky.elevation).along, rgb);
        assert_true(is_thin ? rgb[0] > 10 : rgb[0] < 1.2f);
        double sun = brume_skybox_sun(skybox).intensity;
        assert_true(is_thin ? sun > 3 : sun < 0.02);
        brume_skybox_destroy(skybox);
    }
}

static void the_ends_of_every_range_give_finite_light(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        int a = i % 2, b = i / 2;
        brume_sky sky = sky_of_width(WIDTH);
        sky.elevation = a ? 90 : -12;
        sky.turbidity = b ? 10 : 1;
        sky.albedo = a ^ b;
        brume_clouds clouds = {sizeof clouds, a ? INT32_MIN : INT32_MAX, b ? 1 : 1e-9,
                               a ? 10 : 1e-9, a ^ b ? 4 : 0.25,          b,
                               a ? 1e6 : -1e6};
        brume_skybox *skybox = baked(&sky, &clouds);
        for (int k = 0; k < 6 * SKY_TEXELS; k++)
            assert_true(map_of(skybox)[k] >= 0 && map_of(skybox)[k] < 100);
        brume_skybox_destroy(skybox);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presets_hide_more_sky_and_more_sun_in_turn),
        cmocka_unit_test(phase_moves_them_smoothly_and_a_seed_replaces_them),
        cmocka_unit_test(a_full_cover_hides_the_disc_unless_it_is_thin),
        cmocka_unit_test(the_ends_of_every_range_give_finite_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
