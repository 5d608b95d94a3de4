/* When the sky bakes, and the rules that it shares with the core. */
#include "core/host.h"
#include "skies.h"

#include <math.h>
#include <string.h>

static void bake_expecting(brume_skybox *skybox, const brume_sky *sky, const brume_clouds *clouds,
                           uint32_t bakes) {
    assert_int_equal(brume_skybox_bake(skybox, sky, clouds), BRUME_OK);
    assert_int_equal(info_of(skybox).bakes, bakes);
}

static void it_bakes_again_only_for_the_weather_or_the_sun(void **state) {
    (void)state;
    brume_sky sky = sky_of_width(64);
    brume_clouds clouds = brume_clouds_preset(BRUME_CLOUDS_FAIR);
    brume_skybox *skybox = baked(&sky, &clouds);
    uint64_t hash = map_hash(skybox);
    double sun = brume_skybox_sun(skybox).intensity;
    sky.rotation = 40;
    sky.intensity = 0;
    sky.world_up[0] = 1;
    bake_expecting(skybox, &sky, &clouds, 1);
    sky.intensity = 3;
    bake_expecting(skybox, &sky, &clouds, 1);
    assert_near_relative(brume_skybox_sun(skybox).intensity, 3 * sun, 1e-12);
    sky.intensity = 1;
    bake_expecting(skybox, &sky, &clouds, 1);
    assert_int_equal(map_hash(skybox), hash);

    double *const causes[] = {&sky.turbidity,  &sky.elevation, &sky.albedo,      &clouds.coverage,
                              &clouds.density, &clouds.scale,  &clouds.tallness, &clouds.phase};
    sky.intensity = 2;
    for (uint32_t i = 0; i < COUNT(causes); i++) {
        bake_expecting(skybox, &sky, &clouds, i + 1);
        hash = map_hash(skybox);
        *causes[i] += 0.1;
        bake_expecting(skybox, &sky, &clouds, i + 2);
        assert_int_not_equal(map_hash(skybox), hash);
    }
    brume_skybox *fresh = baked(&sky, &clouds);
    assert_int_equal(map_hash(skybox), map_hash(fresh));
    bake_expecting(fresh, &sky, NULL, 2);
    clouds.coverage = 0;
    bake_expecting(fresh, &sky, &clouds, 2);
    brume_skybox_destroy(fresh);
    brume_skybox_destroy(skybox);
}

/* Null if this processor lacks the instruction set. */
static brume_skybox *baked_with(brume_config config) {
    brume_skybox *skybox;
    if (brume_skybox_create(&config, &skybox) == BRUME_ERROR_ISA)
        return NULL;
    brume_sky sky = sky_of_width(192);
    brume_clouds clouds = brume_clouds_preset(BRUME_CLOUDS_BROKEN);
    bake_expecting(skybox, &sky, &clouds, 1);
    return skybox;
}

static void threads_change_no_bit_and_instruction_sets_change_little(void **state) {
    (void)state;
    brume_config config = brume_config_default();
    brume_skybox *alone = baked_with(config);
    const float *want = brume_skybox_backdrop(alone).image->planes[0];
    for (config.isa = BRUME_ISA_SCALAR; config.isa <= BRUME_ISA_NEON; config.isa++) {
        brume_skybox *other = baked_with(config);
        if (!other)
            continue;
        const float *got = brume_skybox_backdrop(other).image->planes[0];
        double squares = 0;
        for (int i = 0; i < 192 * 48 * 3; i++)
            squares += pow(got[i] - want[i], 2);
        assert_near(sqrt(squares / (192 * 48 * 3)), 0, 0.002);
        brume_skybox_destroy(other);
    }
    config = brume_config_default();
    config.parallel_for = run_crew;
    for (uint32_t workers = 2; workers <= MOST_WORKERS; workers += 5) {
        crew team = {.workers = workers};
        config.user = &team;
        config.workers = workers;
        brume_skybox *shared = baked_with(config);
        assert_int_equal(map_hash(shared), map_hash(alone));
        brume_skybox_destroy(shared);
    }
    brume_skybox_destroy(alone);
}

static void memory_is_the_host_s_and_its_lack_loses_nothing(void **state) {
    (void)state;
    ledger book = {.limit = -1};
    brume_config config = brume_config_default();
    config.allocate = grant;
    config.release = take_back;
    config.user = &book;
    brume_skybox *skybox = baked_with(config), *plain = baked_with(brume_config_default());
    uint64_t hash = map_hash(plain);
    assert_int_equal(map_hash(skybox), hash);
    brume_sky sky = sky_of_width(256);
    sky.intensity = 2;
    for (int spare = 0; spare < 3; spare++) {
        book.limit = book.granted + spare;
        assert_int_equal(brume_skybox_bake(skybox, &sky, NULL), BRUME_ERROR_MEMORY);
        assert_contains(brume_skybox_message(skybox), "out of memory");
        assert_int_equal(map_hash(skybox), hash);
    }
    book.limit = book.granted;
    sky = sky_of_width(192);
    bake_expecting(skybox, &sky, NULL, 2);
    brume_skybox_destroy(skybox);
    brume_skybox_destroy(plain);
    assert_int_equal(brume_skybox_create(&config, &skybox), BRUME_ERROR_MEMORY);
    assert_null(skybox);
    assert_int_equal(book.granted, book.released);
}

static void expect_refusal(const brume_skybox *skybox, brume_status status, const char *words) {
    assert_int_equal(status, BRUME_ERROR_INVALID);
    assert_contains(brume_skybox_message(skybox), words);
}

static void refusals_name_the_field_and_its_range(void **state) {
    (void)state;
    brume_sky good = sky_of_width(64), sky = good;
    brume_skybox *skybox = baked(&good, NULL);
    sky.turbidity = 11;
    expect_refusal(skybox, brume_skybox_bake(skybox, &sky, NULL),
                   "sky.turbidity must be from 1 to 10, but is 11");
    sky = sky_of_width(100000);
    expect_refusal(skybox, brume_skybox_bake(skybox, &sky, NULL), "sky.resolution");
    expect_refusal(skybox, brume_skybox_bake(skybox, NULL, NULL), "sky is null");
    brume_clouds clouds = {0};
    expect_refusal(skybox, brume_skybox_bake(skybox, &good, &clouds), "clouds.struct_size");
    clouds = brume_clouds_preset(BRUME_CLOUDS_FAIR);
    clouds.phase = NAN;
    expect_refusal(skybox, brume_skybox_bake(skybox, &good, &clouds), "clouds.phase");
    const brume_image *map = brume_skybox_backdrop(skybox).image;
    float ring[3];
    expect_refusal(skybox, brume_ring_from_image(skybox, NULL, 0, ring, 1), "image is null");
    expect_refusal(skybox, brume_ring_from_image(skybox, map, 0, NULL, 1), "ring is null");
    expect_refusal(skybox, brume_ring_from_image(skybox, map, NAN, ring, 1), "rotation");
    assert_int_equal(brume_ring_from_image(skybox, map, 0, ring, 1025), BRUME_ERROR_LIMIT);
    bake_expecting(skybox, &good, NULL, 1);
    assert_string_equal(brume_skybox_message(skybox), "");
    assert_int_equal(brume_skybox_bake(NULL, &good, NULL), BRUME_ERROR_INVALID);
    brume_skybox_destroy(skybox);
}

static void descriptors_may_be_older_or_newer(void **state) {
    (void)state;
    struct {
        brume_sky sky;
        double appended;
    } newer;
    brume_sky_init(&newer.sky, sizeof newer);
    assert_true(newer.sky.turbidity == 3 && newer.sky.elevation == 23 && newer.sky.albedo == 0.3);
    brume_skybox *skybox = baked(&newer.sky, NULL);
    brume_sky older;
    memset(&older, 0xff, sizeof older);
    brume_sky_init(&older, offsetof(brume_sky, albedo));
    assert_true(isnan(older.albedo));
    bake_expecting(skybox, &older, NULL, 1);
    newer.appended = 1;
    expect_refusal(skybox, brume_skybox_bake(skybox, &newer.sky, NULL), "does not have");
    assert_int_equal(sizeof(brume_sky), offsetof(brume_sky, world_up) + 3 * sizeof(double));
    assert_int_equal(sizeof(brume_clouds), offsetof(brume_clouds, phase) + sizeof(double));
    brume_skybox_destroy(skybox);
}

static void an_unbaked_sky_is_black(void **state) {
    (void)state;
    brume_skybox *skybox;
    assert_int_equal(brume_skybox_create(NULL, &skybox), BRUME_OK);
    float rgb[3] = {1, 1, 1};
    brume_skybox_color(skybox, heading_of(0, 23).along, rgb);
    assert_near(rgb[0] + rgb[1] + rgb[2] + brume_skybox_sun(skybox).intensity, 0, 0);
    assert_int_equal(brume_skybox_backdrop(skybox).kind, BRUME_BACKDROP_COLOR);
    brume_skybox_destroy(skybox);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_bakes_again_only_for_the_weather_or_the_sun),
        cmocka_unit_test(threads_change_no_bit_and_instruction_sets_change_little),
        cmocka_unit_test(memory_is_the_host_s_and_its_lack_loses_nothing),
        cmocka_unit_test(refusals_name_the_field_and_its_range),
        cmocka_unit_test(descriptors_may_be_older_or_newer),
        cmocka_unit_test(an_unbaked_sky_is_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
