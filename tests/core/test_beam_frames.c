/* A frame of beams depends on its description and its quality alone. */
#include "canvas.h"
#include "exam.h"
#include "host.h"
#include "scenes.h"

#include <stdlib.h>

static scene *const scenes[] = {colonnade, theatre, lantern, canyon};

static void set_small(stage *set, scene *build) {
    build(set, 0, 256);
    stage_shoot(set, 101, 67);
}

/* Draws the stage with another context, which it then destroys. */
static float *drawn_by(stage *set, brume_context *other, size_t method) {
    brume_context *own = set->context;
    set->context = other;
    stage_begin(set);
    use_method(set, method);
    float *rgb = stage_picture(set, 0);
    set->context = own;
    brume_destroy(other);
    stage_begin(set);
    use_method(set, method);
    return rgb;
}

/* The stage's own context has drawn other scenes before; the crew's is new. */
static void threads_and_history_change_no_bit(void **state) {
    stage *set = *state;
    for (size_t i = 0; i < 2 * COUNT(scenes); i++) {
        scenes[i / 2](set, 0, 256);
        stage_shoot(set, 301, 131);
        crew team = {.workers = i % 2 ? 2 : MOST_WORKERS};
        float *want = drawn_by(set, air_with_crew(&team), i + i / 4);
        assert_true(team.count > 1);
        assert_true(draws_the_same(set, want));
        free(want);
    }
}

static void instruction_sets_agree(void **state) {
    stage *set = *state;
    const bool fused = brume_get_isa(set->context) >= BRUME_ISA_AVX2;
    const brume_isa first_fused =
        brume_get_isa(set->context) == BRUME_ISA_AVX512 ? BRUME_ISA_AVX2 : BRUME_ISA_NEON;
    for (size_t i = 0; i < 2 * COUNT(scenes); i++) {
        set_small(set, scenes[i / 2]);
        float *scalar = drawn_by(set, air_on(BRUME_ISA_SCALAR), i + i / 4);
        expect_below(set, difference_from(set, scalar), 1e-5, "method %zu against scalar",
                     (i + i / 4) % (TIERS + 1));
        free(scalar);
        brume_context *other = fused ? air_on(first_fused) : NULL;
        if (!other)
            continue;
        float *want = drawn_by(set, other, i + i / 4);
        assert_true(draws_the_same(set, want));
        free(want);
    }
}

static void quality_alone_outlasts_a_frame(void **state) {
    stage *set = *state;
    set_small(set, colonnade);
    stage_begin(set);
    float *usual = stage_picture(set, 0);
    use_march(set, 8);
    float *marched = stage_picture(set, 0);
    stage_begin(set);
    assert_true(draws_the_same(set, marched));
    assert_false(draws_the_same(set, usual));
    use_march(set, 9);
    assert_false(draws_the_same(set, marched));
    assert_ok(set->context, brume_set_quality(set->context, NULL));
    assert_true(draws_the_same(set, usual));
    use_tier(set, BRUME_TIER_DEFAULT);
    assert_true(draws_the_same(set, usual));
    free(usual);
    free(marched);

    assert_ok(set->context, brume_set_beams(set->context, NULL));
    assert_near(air_on_axis(set->context, 9, BRUME_DEPTH_VIEW_Z).inscatter[0], 0, 0);
    stage_begin(set);
    begin_fog(set->context, NULL, white_fog(1, 0));
    add_sun(set->context, vec3_of(0, 1, 0), 1);
    assert_white_fog(air_on_axis(set->context, 1, BRUME_DEPTH_VIEW_Z), exp(-1));
}

static void the_march_converges_on_the_truth(void **state) {
    stage *set = *state;
    for (size_t i = 0; i < COUNT(scenes); i++) {
        scenes[i](set, 0, 1024);
        stage_shoot(set, 96, 54);
        exam paper = exam_of(set, 600);
        stage_begin(set);
        use_march(set, 8);
        const double coarse = exam_take(set, &paper, BY_LAYERS);
        use_march(set, 128);
        for (way how = BY_LAYERS; how < WAYS; how++) {
            expect_below(set, exam_take(set, &paper, how), coarse / 4, "128 steps by %s",
                         way_names[how]);
            const double gain =
                rms(paper.got, 3 * (size_t)paper.count) / rms(paper.want, 3 * (size_t)paper.count);
            expect_below(set, fabs(gain - 1), 0.005, "bias by %s", way_names[how]);
        }
        exam_free(&paper);
    }
}

static void queries_agree_with_pictures(void **state) {
    stage *set = *state;
    for (size_t i = 0; i < COUNT(scenes); i++) {
        set_small(set, scenes[i]);
        exam paper = exam_of(set, 500);
        stage_begin(set);
        for (int tier = 0; tier < TIERS; tier++) {
            use_tier(set, tier);
            exam_take(set, &paper, BY_LAYERS);
            memcpy(paper.want, paper.got, sizeof(double[3]) * paper.count);
            for (way how = BY_APPLY; how < WAYS; how++)
                expect_below(set, exam_take(set, &paper, how),
                             how == BY_APPLY ? 1e-6 : tier_bounds[tier], "%s, %s against layers",
                             tier_names[tier], way_names[how]);
        }
        exam_free(&paper);
    }
}

static void a_querys_mask_parts_beams_from_the_medium(void **state) {
    stage *set = *state;
    set_small(set, theatre);
    vec3_store(vec3_of(0.2, 0.3, 0.4), set->air.color);
    stage_begin(set);
    const brume_segment segment = {{0, 2, 9}, {0, 0.1, -1}, 20};
    const uint32_t masks[] = {BRUME_PART_MEDIUM, BRUME_PART_BEAMS, BRUME_PART_ALL};
    brume_sample got[COUNT(masks)];
    assert_ok(set->context, brume_prepare(set->context));
    for (size_t i = 0; i < COUNT(masks); i++) {
        brume_batch batch = brume_segment_batch(1);
        batch.parts = masks[i];
        assert_ok(set->context, brume_query_segments(set->context, &batch, &segment, &got[i]));
    }
    assert_near(got[0].inscatter[0], 0.2 * (1 - exp(-0.6)), TOLERANCE);
    assert_grey(got[1].transmittance, 1);
    assert_true(got[1].inscatter[0] > 1e-3);
    assert_near(got[2].inscatter[0], got[0].inscatter[0] + got[1].inscatter[0], 1e-6);
}

static void expect_composite(const canvas *before, const canvas *after, const brume_sample *air) {
    const bool srgb = after->image.encoding == BRUME_SRGB;
    const double steps[COLOR_FORMATS] = {TOLERANCE, 2e-3, 1.5 / 255};
    for (uint32_t i = 0; i < 3 * after->image.width * after->image.height; i++) {
        const uint32_t pixel = i / 3, c = i % 3;
        const double stored = canvas_get(before, pixel, c);
        const double alpha = after->image.alpha ? canvas_get(before, pixel, 3) : 1;
        const double light =
            (srgb ? truth_srgb_decode(stored) : stored) * air[pixel].transmittance[c] +
            alpha * air[pixel].inscatter[c];
        assert_near(fmin(1, canvas_get(after, pixel, c)),
                    fmin(1, srgb ? truth_srgb_encode(light) : light), steps[after->image.format]);
    }
}

static void beams_reach_images_of_any_format(void **state) {
    enum { WIDTH = 45, HEIGHT = 37 };
    static brume_sample air[WIDTH * HEIGHT];
    stage *set = *state;
    colonnade(set, 0, 256);
    stage_shoot(set, WIDTH, HEIGHT);
    stage_begin(set);
    const brume_depth depth = stage_depth(set);
    air_of_pixels(set->context, &depth, air);
    for (uint32_t n = 0; n < COLOR_FORMATS * LAYOUTS; n++) {
        truth_random random = {n};
        const canvas_style style = random_style(&random, n % COLOR_FORMATS, n % LAYOUTS);
        canvas before = canvas_make(WIDTH, HEIGHT, style, &(truth_random){n});
        canvas after = canvas_make(WIDTH, HEIGHT, style, &(truth_random){n});
        after.image.alpha = (brume_alpha)(style.encoding == BRUME_LINEAR && n % 2);
        assert_ok(set->context, brume_apply(set->context, &after.image, &depth));
        expect_composite(&before, &after, air);
        canvas_free(&before);
        canvas_free(&after);
    }
}

static void a_ramp_is_laid_over_the_beams(void **state) {
    stage *set = *state;
    skylight(set, 0, 1024);
    stage_shoot(set, 96, 54);
    set->air.ramp = (truth_ramp){.end = 25, .max_opacity = 1, .intensity = 1};
    brume_ramp ramp = brume_ramp_default();
    ramp.end = 25;
    ramp.intensity = 0;
    exam paper = exam_of(set, 500);
    stage_begin(set);
    assert_ok(set->context, brume_set_ramp(set->context, &ramp));
    for (way how = BY_LAYERS; how < WAYS; how++)
        expect_below(set, exam_take(set, &paper, how), 0.02, "ramp by %s", way_names[how]);
    exam_free(&paper);
}

/* ---- The allocator ---- */

enum { WIDTH = 40, HEIGHT = 24 };

static brume_status draw_into(const stage *set, float *rgb) {
    const brume_image image = brume_image_of(rgb, WIDTH, HEIGHT, BRUME_FLOAT32, BRUME_RGB);
    const brume_depth depth = stage_depth(set);
    memset(rgb, 0, sizeof(float[WIDTH * HEIGHT][3]));
    const brume_status status = stage_describe(set);
    return status ? status : brume_apply(set->context, &image, &depth);
}

static void set_busy(stage *set) {
    theatre(set, 0, 64);
    stage_light(set, truth_sun(vec3_of(1, -1, 0), 1));
    stage_sun_map(set, vec3_of(-4, 0, -4), vec3_of(4, 5, 4), 32);
    stage_light(set, truth_point(vec3_of(2, 6, 0), 50));
    stage_lamp_maps(set, 16);
    stage_shoot(set, WIDTH, HEIGHT);
}

static void a_steady_frame_of_beams_allocates_nothing(void **state) {
    stage *set = *state;
    ledger book = {.limit = -1};
    brume_destroy(set->context);
    assert_int_equal(create_with(&book, &set->context), BRUME_OK);
    set_busy(set);
    for (int frame = 0; frame < 6; frame++) {
        float rgb[3 * WIDTH * HEIGHT];
        assert_ok(set->context, draw_into(set, rgb));
        book.limit = book.granted;
        assert_true(air_between(set->context, set->view.eye, vec3_of(0, 3, -9)).inscatter[0] > 0);
        set->view.eye.z -= 1.5;
        stage_shoot(set, WIDTH, HEIGHT);
    }
    brume_destroy(set->context);
    set->context = NULL;
    assert_int_equal(book.released, book.granted);
}

static void beams_survive_each_refused_allocation(void **state) {
    stage *set = *state;
    float want[3 * WIDTH * HEIGHT], got[COUNT(want)], black[COUNT(want)] = {0};
    set_busy(set);
    assert_ok(set->context, draw_into(set, want));
    brume_destroy(set->context);
    set->context = NULL;
    brume_status status = BRUME_ERROR_MEMORY;
    for (int limit = 0; status != BRUME_OK; limit++) {
        ledger book = {.limit = limit};
        if (create_with(&book, &set->context) == BRUME_OK) {
            status = draw_into(set, got);
            assert_true(status == BRUME_OK || status == BRUME_ERROR_MEMORY);
            assert_memory_equal(got, status ? black : want, sizeof got);
            book.limit = -1;
            assert_ok(set->context, draw_into(set, got));
            assert_same_bits(got, want);
        }
        brume_destroy(set->context);
        set->context = NULL;
        assert_int_equal(book.released, book.granted);
    }
}

int main(void) {
    const struct CMUnitTest everywhere[] = {STAGE_TEST(instruction_sets_agree)};
    const struct CMUnitTest once[] = {
        STAGE_TEST(threads_and_history_change_no_bit),
        STAGE_TEST(quality_alone_outlasts_a_frame),
        STAGE_TEST(the_march_converges_on_the_truth),
        STAGE_TEST(queries_agree_with_pictures),
        STAGE_TEST(a_querys_mask_parts_beams_from_the_medium),
        STAGE_TEST(beams_reach_images_of_any_format),
        STAGE_TEST(a_ramp_is_laid_over_the_beams),
        STAGE_TEST(a_steady_frame_of_beams_allocates_nothing),
        STAGE_TEST(beams_survive_each_refused_allocation),
    };
    const int failures = cmocka_run_group_tests(once, NULL, NULL);
    return run_on_every_isa(everywhere, COUNT(everywhere)) | (failures != 0);
}
