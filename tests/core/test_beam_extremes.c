/* Lights and shadow maps that make no sense are refused, and all the rest give numbers. */
#include "exam.h"
#include "refusal.h"
#include "scenes.h"

#include <brume/params.h>

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static const double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static brume_status add_with_map(brume_context *air, const brume_shadow_map *map) {
    brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
    brume_light_set_shadows(&sun, map, 1);
    return brume_add_light(air, &sun);
}

static brume_status add_with_depth(brume_context *air, const brume_depth *depth) {
    const brume_shadow_map map = brume_shadow_map_of(depth, identity, BRUME_CLIP_ZERO_TO_ONE);
    return add_with_map(air, &map);
}

static void bad_shadow_maps(void **state) {
    brume_context *air = *state;
    const float texels[12] = {0};
    const brume_depth depth = brume_depth_of(texels, 4, 3, BRUME_FLOAT32);
    const brume_shadow_map map = brume_shadow_map_of(&depth, identity, BRUME_CLIP_ZERO_TO_ONE);
    begin_known_frame(air);
#define REFUSED(change, cause)                                                                     \
    assert_field_refused(air, brume_shadow_map, map, change, add_with_map(air, &bad), cause)
    REFUSED(struct_size = 0, "struct_size");
    REFUSED(depth = NULL, "depth");
    REFUSED(clip_range = 2, "clip_range");
    REFUSED(x = 1, "shadow");
    REFUSED(y = UINT32_MAX, "shadow");
    REFUSED(width = 0, "shadow");
    REFUSED(height = 4, "shadow");
    REFUSED(matrix[13] = NAN, "matrix");
    REFUSED(matrix[0] = 0, "matrix");
    REFUSED(bias = NAN, "bias");
#undef REFUSED
#define REFUSED(change, cause)                                                                     \
    assert_field_refused(air, brume_depth, depth, change, add_with_depth(air, &bad), cause)
    REFUSED(values = NULL, "values");
    REFUSED(row_stride = 8, "row_stride");
    REFUSED(format = BRUME_UNORM8, "format");
    REFUSED(kind = BRUME_DEPTH_LOGARITHMIC, "kind");
    REFUSED(scale = NAN, "scale");
#undef REFUSED

    brume_shadow_map maps[BRUME_MAX_SHADOW_MAPS + 1];
    for (size_t i = 0; i < COUNT(maps); i++)
        maps[i] = map;
    brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
    brume_light_set_shadows(&sun, maps, COUNT(maps));
    assert_refused(air, brume_add_light(air, &sun), BRUME_ERROR_LIMIT, "8");
    sun.shadow_map_count = 2;
    assert_field_refused(air, brume_light, sun, shadow_maps = NULL, brume_add_light(air, &bad),
                         "shadow_maps");
    assert_field_refused(air, brume_light, sun, shadow_map_stride = 4, brume_add_light(air, &bad),
                         "shadow_map_stride");
    assert_ok(air, brume_add_light(air, &sun));
}

static void bad_cookies_and_quality(void **state) {
    brume_context *air = *state;
    const brume_beams beams = brume_beams_default();
    assert_int_equal(brume_set_beams(air, &beams), BRUME_ERROR_ORDER);
    assert_int_equal(brume_set_beams(NULL, &beams), BRUME_ERROR_INVALID);
    assert_int_equal(brume_set_quality(NULL, NULL), BRUME_ERROR_INVALID);
    begin_known_frame(air);
    const brume_image empty = brume_image_of(NULL, 2, 2, BRUME_FLOAT32, BRUME_RGB);
    assert_field_refused(air, brume_light, brume_light_of(BRUME_LIGHT_SPOT), cookie = &empty,
                         brume_add_light(air, &bad), "cookie");
    brume_quality march = brume_quality_of(BRUME_TIER_DEFAULT);
    march.method = BRUME_METHOD_MARCH;
#define REFUSED(change, cause)                                                                     \
    assert_field_refused(air, brume_quality, march, change, brume_set_quality(air, &bad), cause)
    REFUSED(steps = 7, "from 8 to 128");
    REFUSED(steps = 129, "steps");
    REFUSED(method = 2, "method");
#undef REFUSED
}

static void bad_irradiance_queries_write_nothing(void **state) {
    brume_context *air = *state;
    const brume_batch batch = brume_irradiance_batch(2);
    const double points[6] = {0}, broken[6] = {0, 0, 0, 1, NAN, 1};
    float rgb[6] = {0}, untouched[6] = {0};
    begin_known_frame(air);
    add_sun(air, vec3_of(0, 1, 0), 1);
    assert_int_equal(brume_query_irradiance(air, &batch, 0, points, rgb), BRUME_ERROR_ORDER);
    assert_ok(air, brume_prepare(air));
    assert_int_equal(brume_query_irradiance(air, &batch, 1, points, rgb), BRUME_ERROR_INVALID);
    assert_int_equal(brume_query_irradiance(air, &batch, 0, broken, rgb), BRUME_ERROR_INVALID);
    assert_int_equal(brume_query_irradiance(air, &batch, 0, NULL, rgb), BRUME_ERROR_INVALID);
    assert_int_equal(brume_query_irradiance(air, NULL, 0, points, rgb), BRUME_ERROR_INVALID);
    assert_same_bits(rgb, untouched);
}

/* ---- No NaN ---- */

static const float odd_depths[] = {0, -0.0F, 1e-40F, 1e-20F, -3, 9, 1e20F, FLT_MAX, INFINITY, NAN};

/* Under aerial perspective a shadow may take all of the veil, give or take rounding. */
static void expect_numbers(stage *set, size_t method, const char *what, double value) {
    use_method(set, method);
    float *rgb = stage_picture(set, 0);
    const size_t count = 3 * (size_t)set->width * set->height;
    double bad = 0;
    for (size_t i = 0; i < count; i++)
        bad += !(rgb[i] >= -1e-6);
    free(rgb);
    expect_below(set, bad / (double)count, 0, "NaN or negative with %s %g, method %zu", what, value,
                 method % 4);
    const brume_sample sample = air_along(set->context, set->view.eye, set->view.forward, INFINITY);
    expect_below(set, !(sample.inscatter[1] >= -1e-6), 0, "a bad query with %s %g", what, value);
}

static void any_depth_and_any_texel_give_numbers(void **state) {
    stage *set = *state;
    scene *const scenes[] = {colonnade, theatre, lantern, dark_stage, canyon};
    truth_random random = {1};
    for (size_t i = 0; i < 4 * COUNT(scenes); i++) {
        scenes[i / 4](set, 0, 64);
        stage_shoot(set, 37, 21);
        for (int n = 0; n < 200; n++) {
            const float value = odd_depths[n % COUNT(odd_depths)];
            truth_map *map = &set->maps[n % set->map_count];
            set->z[truth_below(&random, set->width * set->height)] = value;
            map->depth[truth_below(&random, map->side * map->side)] = value;
        }
        stage_begin(set);
        expect_numbers(set, i, "mixed depths", 0);
        for (size_t k = i % 4; k < COUNT(odd_depths); k += 4) {
            stage_shoot_wall(set, 9, 5, odd_depths[k]);
            stage_begin(set);
            expect_numbers(set, i, "depth", odd_depths[k]);
        }
    }
}

/* Each ray crosses many texels, so one that is no number would streak the whole beam. */
static void any_cookie_gives_finite_numbers(void **state) {
    stage *set = *state;
    const float odd[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < 4 * COUNT(odd); i++) {
        float rgb[8 * 8 * 3];
        for (size_t k = 0; k < COUNT(rgb); k++)
            rgb[k] = k % 17 ? 1 : odd[i / 4];
        theatre(set, 0, 32);
        set->lights[0].cookie = (truth_cookie){rgb, 8, 8};
        stage_shoot(set, 37, 21);
        stage_begin(set);
        use_method(set, i);
        float *picture = stage_picture(set, 0);
        double bad = 0;
        for (size_t k = 0; k < 3 * (size_t)set->width * set->height; k++)
            bad += !isfinite(picture[k]);
        free(picture);
        expect_below(set, bad, 0, "texels of %g, method %zu", odd[i / 4], i % 4);
    }
}

typedef struct extremes {
    brume_fog fog;
    brume_beams beams;
    brume_light light;
} extremes;

enum { WORDS = 160 };

/* Puts a random row of a section at one of its bounds, and adds that to `what`. */
static void push_to_bound(const char *name, void *descriptor, truth_random *random, char *what) {
    const brume_section *section = brume_section_named(name);
    for (;;) {
        const brume_param *param =
            brume_section_param(section, truth_below(random, section->param_count));
        const double bounds[] = {param->min, param->max, nextafter(param->min, param->max),
                                 nextafter(param->max, param->min)};
        const double bound = bounds[truth_below(random, COUNT(bounds))];
        const double values[4] = {bound, bound, bound, bound};
        if (param->type > BRUME_PARAM_CHANNELS || !brume_param_accepts(param, values))
            continue;
        brume_param_store(param, descriptor, values);
        const size_t used = strlen(what);
        snprintf(what + used, WORDS - used, "%s.%s %g, ", name, param->name, bound);
        return;
    }
}

static void any_accepted_value_gives_numbers(void **state) {
    stage *set = *state;
    const char *const names[] = {"light", "beams", "fog"};
    const char *const types[] = {"sun", "spot", "point"};
    const brume_camera camera = brume_camera_default();
    truth_random random = {2};
    theatre(set, 0, 32);
    stage_shoot(set, 9, 5);
    for (size_t n = 0; n < 3000 && set->shortfalls < 20; n++) {
        extremes given = {white_fog(0.05, n % 5 ? 0 : 0.2), brume_beams_default(),
                          light_descriptor(&set->lights[0])};
        void *const descriptors[] = {&given.light, &given.beams, &given.fog};
        given.light.type = (brume_light_type)(n % 3);
        set->name = types[n % 3];
        if (n % 7 == 0)
            vec3_store(vec3_of(0, 1.7, n % 2 ? 0 : -2), given.light.position);
        brume_light_set_shadows(&given.light, set->shadow_maps, truth_below(&random, 2));
        char what[WORDS] = "";
        for (size_t pushes = 1 + n / 1500; pushes > 0; pushes--) {
            const uint32_t part = truth_below(&random, COUNT(names));
            push_to_bound(names[part], descriptors[part], &random, what);
        }
        begin_fog(set->context, &camera, given.fog);
        assert_ok(set->context, brume_set_beams(set->context, &given.beams));
        assert_ok(set->context, brume_add_light(set->context, &given.light));
        expect_numbers(set, n, what, (double)n);
    }
}

int main(void) {
    const struct CMUnitTest everywhere[] = {STAGE_TEST(any_depth_and_any_texel_give_numbers),
                                            STAGE_TEST(any_cookie_gives_finite_numbers)};
    const struct CMUnitTest once[] = {
        AIR_TEST(bad_shadow_maps),
        AIR_TEST(bad_cookies_and_quality),
        AIR_TEST(bad_irradiance_queries_write_nothing),
        STAGE_TEST(any_accepted_value_gives_numbers),
    };
    const int failures = cmocka_run_group_tests(once, NULL, NULL);
    return run_on_every_isa(everywhere, COUNT(everywhere)) | (failures != 0);
}
