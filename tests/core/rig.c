#include "rig.h"

#include <stdlib.h>

static brume_isa isa_under_test = BRUME_ISA_AUTO;

brume_config config_under_test(void) {
    brume_config config = brume_config_default();
    config.isa = isa_under_test;
    return config;
}

brume_context *air_on(brume_isa isa) {
    brume_config config = brume_config_default();
    config.isa = isa;
    brume_context *air = NULL;
    const brume_status status = brume_create(&config, &air);
    assert_int_equal(status, air ? BRUME_OK : BRUME_ERROR_ISA);
    return air;
}

int open_air(void **state) {
    *state = air_on(isa_under_test);
    return *state ? 0 : -1;
}

int close_air(void **state) {
    brume_destroy(*state);
    return 0;
}

int run_on_every_isa(const struct CMUnitTest *tests, size_t count) {
    int failures = 0;
    for (int isa = BRUME_ISA_SCALAR; isa <= BRUME_ISA_NEON; isa++) {
        isa_under_test = (brume_isa)isa;
        brume_context *probe = air_on(isa_under_test);
        if (!probe && isa != BRUME_ISA_SCALAR)
            continue;
        brume_destroy(probe);
        const char *name = brume_isa_name(isa_under_test);
        print_message("Instruction set: %s\n", name);
        failures += _cmocka_run_group_tests(name, tests, count, NULL, NULL);
    }
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

void check_ok(const brume_context *air, brume_status status, const char *file, int line) {
    if (status == BRUME_OK)
        return;
    print_error("%s: %s\n", brume_status_text(status), brume_message(air));
    _fail(file, line);
}

truth_sample widened(brume_sample sample) {
    const float *t = sample.transmittance, *l = sample.inscatter;
    return (truth_sample){{t[0], t[1], t[2]}, {l[0], l[1], l[2]}};
}

truth_sample white_sample(double survives) {
    return (truth_sample){{survives, survives, survives},
                          {1 - survives, 1 - survives, 1 - survives}};
}

bool samples_agree(brume_sample got, truth_sample want, double tolerance) {
    for (int c = 0; c < 3; c++) {
        const double light = want.inscatter[c];
        if (fabs(got.transmittance[c] - want.transmittance[c]) <= tolerance &&
            fabs(got.inscatter[c] - light) <= tolerance * fmax(1, light))
            continue;
        print_error("channel %d has T %.7g and L %.7g, not %.7g and %.7g\n", c,
                    got.transmittance[c], got.inscatter[c], want.transmittance[c], light);
        return false;
    }
    return true;
}

void check_rgb(const float got[3], const double want[3], const char *what, const char *file,
               int line) {
    for (int c = 0; c < 3; c++)
        check_near(got[c], want[c], TOLERANCE, what, file, line);
}

brume_camera camera_looking(vec3 position, vec3 target) {
    brume_camera camera = brume_camera_default();
    vec3_store(position, camera.position);
    vec3_store(target, camera.target);
    return camera;
}

brume_fog white_fog(double density, double height_falloff) {
    brume_fog fog = brume_fog_of_density(density);
    fog.color[0] = fog.color[1] = fog.color[2] = 1;
    fog.height_falloff = height_falloff;
    return fog;
}

void begin_fog(brume_context *air, const brume_camera *camera, brume_fog fog) {
    const brume_camera usual = brume_camera_default();
    assert_ok(air, brume_begin(air, camera ? camera : &usual));
    assert_ok(air, brume_set_fog(air, &fog));
}

void add_sun(brume_context *air, vec3 toward, double brightness) {
    brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
    vec3_store(vec3_scale(toward, -1), sun.direction);
    sun.brightness = brightness;
    assert_ok(air, brume_add_light(air, &sun));
}

double srgb_channel(uint32_t color, int channel) {
    return truth_srgb_decode((color >> (16 - 8 * channel) & 255) / 255.0);
}

brume_sample air_along(brume_context *air, vec3 origin, vec3 direction, double length) {
    brume_segment segment = {.length = length};
    vec3_store(origin, segment.origin);
    vec3_store(direction, segment.direction);
    const brume_batch batch = brume_segment_batch(1);
    brume_sample sample;
    assert_ok(air, brume_prepare(air));
    assert_ok(air, brume_query_segments(air, &batch, &segment, &sample));
    return sample;
}

brume_sample air_between(brume_context *air, vec3 from, vec3 to) {
    double ends[2][3];
    vec3_store(from, ends[0]);
    vec3_store(to, ends[1]);
    brume_sample sample;
    assert_ok(air, brume_prepare(air));
    assert_ok(air, brume_query(air, ends[0], ends[1], &sample));
    return sample;
}

void samples_of_layers(layer_maker *make, brume_context *air, const brume_depth *depth,
                       brume_sample *samples) {
    const size_t count = (size_t)depth->width * depth->height;
    float(*layers)[3] = test_calloc(2 * count, sizeof *layers);
    const brume_image t =
        brume_image_of(layers, depth->width, depth->height, BRUME_FLOAT32, BRUME_RGB);
    brume_image l = t;
    l.planes[0] = layers + count;
    make(air, depth, &t, &l);
    for (size_t i = 0; i < count; i++) {
        memcpy(samples[i].transmittance, layers[i], sizeof *layers);
        memcpy(samples[i].inscatter, layers[count + i], sizeof *layers);
    }
    test_free(layers);
}

static void make_layers(brume_context *air, const brume_depth *depth,
                        const brume_image *transmittance, const brume_image *inscatter) {
    assert_ok(air, brume_layers(air, depth, transmittance, inscatter));
}

void air_of_pixels(brume_context *air, const brume_depth *depth, brume_sample *samples) {
    samples_of_layers(make_layers, air, depth, samples);
}

brume_sample air_on_axis(brume_context *air, float depth, brume_depth_kind kind) {
    brume_depth image = brume_depth_of(&depth, 1, 1, BRUME_FLOAT32);
    image.kind = kind;
    brume_sample sample;
    air_of_pixels(air, &image, &sample);
    return sample;
}

void fill_floats(float *values, size_t count, float value) {
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

void fill_randomly(float *values, size_t count, truth_random *random, double low, double high) {
    for (size_t i = 0; i < count; i++)
        values[i] = (float)truth_uniform(random, low, high);
}
