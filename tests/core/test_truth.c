/* The reference itself, against published figures and against brute force. */
#include "support/check.h"
#include "truth/maps.h"

#include <stdlib.h>

static const vec3 origin = {0, 0, 0}, east = {1, 0, 0};

static truth_air fog_of(double density, double falloff) {
    return (truth_air){.up = {0, 1, 0},
                       .medium = TRUTH_FOG,
                       .density = {density, density, density},
                       .height_falloff = falloff};
}

static double glow_of(truth_light lamp) {
    const truth_air air = fog_of(0.05, 0);
    truth_beams beams = truth_beams_of(&lamp, 1, (truth_solids){0});
    beams.anisotropy = 0;
    double rgb[3];
    truth_scatter(&air, &beams, (truth_ray){origin, east, 40, false}, rgb);
    return rgb[1];
}

static void lamps_give_the_known_figures(void **state) {
    (void)state;
    truth_light spot = truth_spot(vec3_of(10, 5, 0), vec3_of(10, 0, 0), 2, 1000);
    spot.penumbra = 0;
    assert_near_relative(glow_of(spot), 0.013121, 1e-4);
    assert_near_relative(glow_of(truth_point(vec3_of(10, 1, 0), 100)), 0.65065, 1e-4);
    assert_near_relative(glow_of(truth_point(vec3_of(10, 0.1, 0), 100)), 7.4193, 1e-4);
    assert_near_relative(glow_of(truth_point(vec3_of(10, 0.01, 0), 100)), 75.598, 1e-4);
}

static vec3 somewhere(truth_random *random) {
    const vec3 way = truth_direction(random);
    return vec3_scale(way, truth_uniform(random, 1, 6));
}

enum { SHAPES = 24 };

static truth_solids clutter(truth_shape shapes[SHAPES], truth_random *random) {
    shapes[0] = truth_plane(vec3_of(0, -4, 0), vec3_of(0.1, 1, 0));
    for (int i = 1; i < 10; i += 3) {
        const vec3 corner = somewhere(random), foot = somewhere(random);
        shapes[i] = truth_sphere(somewhere(random), 0.7);
        shapes[i + 1] = truth_box(corner, vec3_along(corner, vec3_of(1, 2, 0.5), 1));
        shapes[i + 2] = truth_cylinder(foot, vec3_along(foot, truth_direction(random), 2), 0.6);
    }
    truth_scatter_leaves(shapes + 10, SHAPES - 10, origin, vec3_of(4, 4, 4), 1.5, random);
    return (truth_solids){shapes, SHAPES};
}

static truth_light any_light(truth_random *random, int number) {
    const vec3 place = somewhere(random);
    if (number % 3 == 0)
        return truth_sun(vec3_of(place.x, -fabs(place.y), place.z), 3);
    truth_light lamp = number % 3 == 1 ? truth_point(place, 9) : truth_spot(place, origin, 70, 9);
    lamp.range = number % 2 ? 7 : INFINITY;
    return lamp;
}

static void shadowed_stretches_are_those_of_single_rays(void **state) {
    (void)state;
    truth_random random = {1};
    size_t found = 0;
    for (int n = 0; n < 300; n++) {
        truth_shape shapes[SHAPES];
        const truth_solids solids = clutter(shapes, &random);
        const truth_light light = any_light(&random, n);
        const truth_source source = truth_source_of(&light);
        const vec3 start = somewhere(&random);
        const truth_ray ray = {start, vec3_unit(vec3_between(start, somewhere(&random))),
                               n % 2 ? 1e9 : 12, false};
        truth_span shadows[SHAPES];
        const size_t count = truth_shadows_on_ray(solids, source, ray, shadows);
        found += count;
        for (int step = 0; step < 400; step++) {
            const double t = truth_uniform(&random, 0, 12);
            bool lit = true;
            for (size_t i = 0; i < count; i++)
                lit &= t < shadows[i].from || t > shadows[i].to;
            assert_int_equal(lit,
                             truth_is_lit(solids, source, vec3_along(start, ray.direction, t)));
        }
    }
    assert_true(found > 300);
}

/* The midpoint rule on the model's formula, in even fog with the default beams. */
static double brute_force(const truth_light *light, truth_solids solids, truth_ray ray) {
    const int steps = 60000;
    const double density = 0.1, step = ray.length / steps;
    const truth_source source = truth_source_of(light);
    double sum = 0;
    for (int i = 0; i < steps; i++) {
        const double t = (i + 0.5) * step;
        const vec3 point = vec3_along(ray.origin, ray.direction, t);
        const vec3 toward = truth_toward(source, point);
        const double leg = light->type == TRUTH_SUN ? 1 / density : vec3_length(toward);
        const double spread = 1.25 - vec3_dot(vec3_unit(toward), ray.direction);
        double rgb[3];
        truth_irradiance(light, vec3_of(0, 1, 0), point, rgb);
        if (rgb[0] > 0 && truth_is_lit(solids, source, point))
            sum += rgb[0] * exp(-density * (t + leg)) * 0.75 / (spread * sqrt(spread));
    }
    return sum * density * step / (4 * TRUTH_PI);
}

static void the_integral_is_that_of_very_many_steps(void **state) {
    (void)state;
    const truth_air air = fog_of(0.1, 0);
    truth_random random = {2};
    float texels[3 * 12 * 9];
    for (size_t i = 0; i < COUNT(texels); i++)
        texels[i] = (float)truth_uniform(&random, 0, 1);
    for (int n = 0; n < 12; n++) {
        truth_shape shapes[SHAPES];
        const truth_solids solids = clutter(shapes, &random);
        truth_light light = any_light(&random, n);
        if (light.type == TRUTH_SPOT && n % 2)
            light.cookie = (truth_cookie){texels, 12, 9};
        const truth_beams beams = truth_beams_of(&light, 1, solids);
        const truth_ray ray = {{-5, 0.2, 0.1}, east, 10, false};
        double rgb[3];
        truth_scatter(&air, &beams, ray, rgb);
        assert_near_relative(rgb[0], brute_force(&light, solids, ray), 5e-4);
    }
}

static void a_drawn_depth_is_the_first_hit(void **state) {
    (void)state;
    enum { SIDE = 48 };
    truth_random random = {3};
    for (int n = 0; n < 16; n++) {
        truth_shape shapes[SHAPES];
        const truth_solids solids = clutter(shapes, &random);
        const vec3 place = somewhere(&random);
        const truth_view view =
            n % 2 ? truth_cube_view(place, n / 2 % 6)
                  : truth_sun_view(solids, place, vec3_of(-5, -3, -4), vec3_of(5, 3, 4));
        float z[SIDE * SIDE];
        truth_draw_depth(solids, &view, SIDE, SIDE, z);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const truth_ray ray = truth_view_ray(&view, (x + 0.5) / SIDE, (y + 0.5) / SIDE, 1);
                const double want = truth_first_hit(solids, ray.origin, ray.direction) / ray.length;
                assert_near(1 / (1 + z[y * SIDE + x]), 1 / (1 + want), 1e-6);
            }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lamps_give_the_known_figures),
        cmocka_unit_test(shadowed_stretches_are_those_of_single_rays),
        cmocka_unit_test(the_integral_is_that_of_very_many_steps),
        cmocka_unit_test(a_drawn_depth_is_the_first_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
