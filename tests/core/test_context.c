/* A context's life: instruction sets, the allocator, and what lasts from one frame to the next. */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>

static const vec3 origin = {0, 0, 0}, east = {1, 0, 0};

static void the_version_and_statuses_have_words(void **state) {
    (void)state;
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", BRUME_VERSION_MAJOR, BRUME_VERSION_MINOR,
             BRUME_VERSION_PATCH);
    assert_string_equal(brume_version(), version);
    for (int a = BRUME_OK; a <= BRUME_ERROR_ISA + 1; a++)
        for (int b = BRUME_OK; b < a; b++)
            assert_string_not_equal(brume_status_text(a), brume_status_text(b));
}

static void the_environment_can_force_an_instruction_set(void **state) {
    (void)state;
    const char *const names[] = {"scalar", "sse2", "avx2", "avx512", "neon"};
    brume_isa best = BRUME_ISA_AUTO;
    for (int isa = BRUME_ISA_SCALAR; isa <= BRUME_ISA_NEON; isa++) {
        assert_string_equal(brume_isa_name(isa), names[isa - 1]);
        setenv("BRUME_ISA", names[isa - 1], 1);
        brume_context *forced = air_on(BRUME_ISA_AUTO), *given = air_on(BRUME_ISA_SCALAR);
        assert_int_equal(brume_get_isa(given), BRUME_ISA_SCALAR);
        if (forced) {
            assert_int_equal(brume_get_isa(forced), isa);
            best = (brume_isa)isa;
        }
        brume_destroy(forced);
        brume_destroy(given);
    }
    setenv("BRUME_ISA", "mmx", 1);
    assert_null(air_on(BRUME_ISA_AUTO));
    assert_null(brume_isa_name((brume_isa)99));
    unsetenv("BRUME_ISA");
    brume_context *air = NULL;
    assert_int_equal(brume_create(NULL, &air), BRUME_OK);
    assert_int_equal(brume_get_isa(air), best);
    brume_destroy(air);
}

/* ---- The allocator ---- */

/* Uses everything that might need memory, and returns the first failure. */
static brume_status busy_frame(brume_context *air, float *result) {
    enum { WIDTH = 200, HEIGHT = 6 };
    static float sky[3 * WIDTH * HEIGHT], color[3 * WIDTH * HEIGHT], values[WIDTH * HEIGHT];
    fill_floats(sky, COUNT(sky), 0.5F);
    fill_floats(values, COUNT(values), 5);
    const brume_image image = brume_image_of(sky, WIDTH, HEIGHT, BRUME_FLOAT32, BRUME_RGB);
    const brume_image target = brume_image_of(color, WIDTH, HEIGHT, BRUME_FLOAT32, BRUME_RGB);
    const brume_depth depth = brume_depth_of(values, WIDTH, HEIGHT, BRUME_FLOAT32);
    const brume_camera camera = brume_camera_default();
    const brume_aerial aerial = brume_aerial_default();
    const brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
    brume_ramp ramp = brume_ramp_default();
    ramp.color_source = BRUME_RAMP_COLOR_SKY;
    brume_backdrop backdrop = brume_backdrop_default();
    backdrop.kind = BRUME_BACKDROP_EQUIRECTANGULAR;
    backdrop.image = &image;
    backdrop.ring = sky;
    backdrop.ring_count = BRUME_MAX_RING;

    brume_status status = brume_begin(air, &camera);
    status = status ? status : brume_set_aerial(air, &aerial);
    status = status ? status : brume_set_ramp(air, &ramp);
    status = status ? status : brume_set_backdrop(air, &backdrop);
    for (int i = 0; i < BRUME_MAX_LIGHTS && !status; i++)
        status = brume_add_light(air, &sun);
    status = status ? status : brume_layers(air, &depth, &target, NULL);
    status = status ? status : brume_apply_to(air, &image, &depth, &target);
    *result = color[0];
    return status;
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    ledger book = {.limit = -1};
    brume_context *air = NULL;
    assert_int_equal(create_with(&book, &air), BRUME_OK);
    assert_true(book.granted > 0);
    for (int frame = 0; frame < 3; frame++) {
        float result = 0;
        assert_ok(air, busy_frame(air, &result));
        assert_near(result, 0.5, TOLERANCE);
        assert_near(air_along(air, origin, east, 1e4).inscatter[0], 0.5, TOLERANCE);
        book.limit = book.granted;
    }
    brume_destroy(air);
    assert_int_equal(book.released, book.granted);
}

static void each_refused_allocation_is_reported_and_survived(void **state) {
    brume_status status = BRUME_ERROR_MEMORY;
    for (int limit = 0; status != BRUME_OK; limit++) {
        ledger book = {.limit = limit};
        brume_context *air = *state;
        status = create_with(&book, &air);
        assert_int_equal(status, air ? BRUME_OK : BRUME_ERROR_MEMORY);
        if (air) {
            float result = 0;
            status = busy_frame(air, &result);
            assert_true(status == BRUME_OK || status == BRUME_ERROR_MEMORY);
            book.limit = -1;
            assert_ok(air, busy_frame(air, &result));
            assert_near(result, 0.5, TOLERANCE);
        }
        brume_destroy(air);
        assert_int_equal(book.released, book.granted);
    }
}

static void a_bad_configuration_gives_no_context(void **state) {
    brume_config bad[5];
    for (size_t i = 0; i < COUNT(bad); i++)
        bad[i] = brume_config_default();
    bad[0].allocate = grant;
    bad[1].release = take_back;
    bad[2].workers = 0;
    bad[3].workers = BRUME_MAX_WORKERS + 1;
    bad[4].struct_size = 0;
    for (size_t i = 0; i < COUNT(bad); i++) {
        brume_context *air = *state;
        assert_int_not_equal(brume_create(&bad[i], &air), BRUME_OK);
        assert_null(air);
    }
    assert_null(air_on((brume_isa)99));
    assert_int_equal(brume_create(NULL, NULL), BRUME_ERROR_INVALID);
}

/* ---- Frames ---- */

static void every_frame_starts_as_a_vacuum_with_no_lights_or_sky(void **state) {
    const brume_camera camera = brume_camera_default();
    const brume_aerial aerial = brume_aerial_default();
    brume_ramp ramp = brume_ramp_default();
    ramp.color_source = BRUME_RAMP_COLOR_SKY;
    brume_sample samples[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(*state, brume_begin(*state, &camera));
        assert_vacuum(air_on_axis(*state, 5, BRUME_DEPTH_VIEW_Z));
        assert_ok(*state, brume_set_ramp(*state, &ramp));
        assert_grey(air_on_axis(*state, 5, BRUME_DEPTH_VIEW_Z).inscatter, 0);
        assert_ok(*state, brume_set_aerial(*state, &aerial));
        samples[i] = air_on_axis(*state, 0.5F, BRUME_DEPTH_VIEW_Z);
        assert_ok(*state, busy_frame(*state, &(float){0}));
    }
    assert_same_bits(samples[1], samples[0]);
}

static void the_last_medium_wins_and_null_clears_a_slot(void **state) {
    const brume_aerial aerial = brume_aerial_default();
    const brume_ramp ramp = brume_ramp_default();
    brume_fog fog = white_fog(1, 0);
    begin_fog(*state, NULL, fog);
    assert_ok(*state, brume_set_aerial(*state, &aerial));
    assert_near(air_along(*state, origin, east, 1).transmittance[1], exp(-0.35), TOLERANCE);
    assert_ok(*state, brume_set_fog(*state, &fog));
    fog.density[0] = 9; /* too late: descriptors are copied */
    assert_white_fog(air_along(*state, origin, east, 1), exp(-1));
    assert_ok(*state, brume_set_ramp(*state, &ramp));
    assert_ok(*state, brume_set_aerial(*state, NULL));
    assert_grey(air_on_axis(*state, 0.25F, BRUME_DEPTH_VIEW_Z).transmittance, 0.75);
    assert_ok(*state, brume_set_ramp(*state, NULL));
    assert_vacuum(air_on_axis(*state, 0.25F, BRUME_DEPTH_VIEW_Z));
}

static void a_null_backdrop_is_plain_black(void **state) {
    assert_ok(*state, busy_frame(*state, &(float){0}));
    assert_ok(*state, brume_set_fog(*state, NULL));
    assert_grey(air_on_axis(*state, 5, BRUME_DEPTH_VIEW_Z).inscatter, 0.5);
    assert_ok(*state, brume_set_backdrop(*state, NULL));
    assert_grey(air_on_axis(*state, 5, BRUME_DEPTH_VIEW_Z).inscatter, 0);
}

static void contexts_share_nothing(void **state) {
    brume_context *other = air_on(brume_get_isa(*state));
    begin_fog(*state, NULL, white_fog(1, 0));
    assert_ok(*state, brume_prepare(*state));
    begin_fog(other, NULL, white_fog(2, 0));
    assert_white_fog(air_along(other, origin, east, 1), exp(-2));
    brume_destroy(other);
    assert_white_fog(air_along(*state, origin, east, 1), exp(-1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(the_version_and_statuses_have_words),
        AIR_TEST(the_environment_can_force_an_instruction_set),
        AIR_TEST(a_steady_frame_allocates_nothing),
        AIR_TEST(each_refused_allocation_is_reported_and_survived),
        AIR_TEST(a_bad_configuration_gives_no_context),
        AIR_TEST(every_frame_starts_as_a_vacuum_with_no_lights_or_sky),
        AIR_TEST(the_last_medium_wins_and_null_clears_a_slot),
        AIR_TEST(a_null_backdrop_is_plain_black),
        AIR_TEST(contexts_share_nothing),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
