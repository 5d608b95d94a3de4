/* A sketch keeps its first error, says where it lay, and writes nothing for a spoiled frame. */
#include "cli/program.h"

#include <brume/scene.h>
#include <math.h>
#include <unistd.h>

static void flat_sphere(brume_sketch *s) { brume_sketch_sphere(s, 0, 0, 0, 0); }
static void lost_box(brume_sketch *s) { brume_sketch_box(s, 0, NAN, 0, 1, 1, 1); }
static void no_model(brume_sketch *s) { brume_sketch_model(s, "absent.obj", 0, 0, 0); }
static void no_text(brume_sketch *s) { brume_sketch_text(s, NULL, 0, 0, 0.1); }
static void wide_lens(brume_sketch *s) { brume_sketch_fov(s, 180); }
static void blind_camera(brume_sketch *s) { brume_sketch_look_at(s, 0, 1.7, 0); }
static void long_hex(brume_sketch *s) { brume_sketch_hex(s, 0xFF8040FF); }
static void nested_save(brume_sketch *s) { brume_sketch_save(s, "inner.png", 4, 4); }
static void zeroed_fog(brume_sketch *s) { brume_sketch_fog(s, &(brume_fog){0}); }

static void thick_sky(brume_sketch *s) {
    brume_sky sky = brume_sky_default();
    sky.turbidity = 11;
    brume_sketch_sky(s, &sky, NULL);
}

static void shaped_sun(brume_sketch *s) {
    brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
    sun.ies = brume_sketch_load_ies(s, PROPS "road.ies");
    brume_sketch_light(s, &sun);
}

static void many_lamps(brume_sketch *s) {
    for (int i = 0; i <= BRUME_MAX_LIGHTS; i++)
        brume_sketch_lamp(s, i, 0, 0, 1);
}

static void deep_pushes(brume_sketch *s) {
    for (int i = 0; i <= BRUME_MAX_SKETCH_NESTING; i++)
        brume_sketch_push(s);
}

static void cone_in_field(brume_sketch *s) {
    brume_sketch_begin_field(s);
    brume_sketch_cone(s, 0, 0, 0, 1, 1);
}

static void squashed_solid(brume_sketch *s) {
    brume_sketch_begin_field(s);
    brume_sketch_scale(s, 1, 2, 1);
}

static void pop_ends_field(brume_sketch *s) {
    brume_sketch_begin_field(s);
    brume_sketch_pop(s);
}

static void two_faults(brume_sketch *s) {
    brume_sketch_opacity(s, 2);
    brume_sketch_pop(s);
    brume_sketch_model(s, "absent.obj", 0, 0, 0);
}

typedef struct fault {
    void (*commit)(brume_sketch *s);
    brume_status status;
    const char *message;
} fault;

static const fault faults[] = {
    {flat_sphere, BRUME_ERROR_INVALID, "brume_sketch_sphere: radius must be from 1e-09 to"},
    {lost_box, BRUME_ERROR_INVALID, "brume_sketch_box: y must be"},
    {no_model, BRUME_ERROR_FILE, "brume_sketch_model: absent.obj"},
    {no_text, BRUME_ERROR_INVALID, "brume_sketch_text: text is null"},
    {wide_lens, BRUME_ERROR_INVALID, "brume_sketch_fov: camera.fov must be"},
    {blind_camera, BRUME_ERROR_INVALID, "camera.target"},
    {long_hex, BRUME_ERROR_INVALID, "must be 0xRRGGBB, but is 0xFF8040FF"},
    {nested_save, BRUME_ERROR_ORDER, "brume_sketch_save: this belongs outside"},
    {zeroed_fog, BRUME_ERROR_INVALID, "brume_sketch_fog: fog.struct_size is 0"},
    {thick_sky, BRUME_ERROR_INVALID, "brume_sketch_sky: sky.turbidity must be from 1 to 10"},
    {shaped_sun, BRUME_ERROR_INVALID, "brume_sketch_light: light.ies is for a spot or a point"},
    {many_lamps, BRUME_ERROR_LIMIT, "brume_sketch_lamp: a frame holds at most 256 lights"},
    {deep_pushes, BRUME_ERROR_LIMIT, "nest at most 64 deep"},
    {cone_in_field, BRUME_ERROR_INVALID, "brume_sketch_cone: a field holds only"},
    {squashed_solid, BRUME_ERROR_INVALID, "brume_sketch_scale: inside a field"},
    {pop_ends_field, BRUME_ERROR_ORDER, "brume_sketch_pop: there is no brume_sketch_push"},
    {two_faults, BRUME_ERROR_INVALID, "opacity must be from 0 to 1, but is 2"},
    {brume_sketch_begin_field, BRUME_ERROR_ORDER, "lacks its brume_sketch_end_field"},
    {brume_sketch_end_field, BRUME_ERROR_ORDER, "there is no brume_sketch_begin_field"},
    {brume_sketch_subtract, BRUME_ERROR_ORDER, "belongs after brume_sketch_begin_field"},
};

/* Only frame 2 goes wrong. */
static void draw(brume_sketch *s, int32_t frame, void *user) {
    if (frame == 2 && user)
        ((const fault *)user)->commit(s);
}

static void a_fault_stops_a_sequence_and_is_named(void **state) {
    (void)state;
    char kept[16];
    write_text("2.png", "kept");
    for (size_t i = 0; i < COUNT(faults); i++) {
        brume_sketch *s;
        assert_int_equal(brume_sketch_create(draw, (void *)&faults[i], &s), BRUME_OK);
        brume_status status = brume_sketch_save_frames(s, "#.png", 4, 4, 1, 3);
        assert_contains(brume_sketch_message(s), faults[i].message);
        assert_memory_equal(brume_sketch_message(s), "frame 2: ", 9);
        assert_int_equal(status, faults[i].status);
        assert_int_equal(unlink("1.png"), 0);
        assert_int_equal(read_text("2.png", kept, sizeof kept), 4);
        assert_int_not_equal(access("3.png", F_OK), 0);

        assert_int_equal(brume_sketch_save(s, "mended.png", 4, 4), BRUME_OK);
        assert_string_equal(brume_sketch_message(s), "");
        brume_sketch_destroy(s);
    }
}

static void assert_refused(brume_sketch *s, brume_status got, brume_status want, const char *part) {
    assert_contains(brume_sketch_message(s), part);
    assert_int_equal(got, want);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    brume_sketch *s;
    size_t files = count_files();
    assert_int_equal(brume_sketch_create(draw, NULL, &s), BRUME_OK);
    assert_refused(s, brume_sketch_save(s, NULL, 4, 4), BRUME_ERROR_INVALID, "path is null");
    assert_refused(s, brume_sketch_save(s, "a.png", 0, 4), BRUME_ERROR_INVALID, "are 0 and 4");
    assert_refused(s, brume_sketch_save(s, "a.png", 4, 16385), BRUME_ERROR_LIMIT, "1 to 16384");
    assert_refused(s, brume_sketch_save(s, "a.gif", 4, 4), BRUME_ERROR_FILE, "a.gif");
    assert_refused(s, brume_sketch_save(s, "no/a.png", 4, 4), BRUME_ERROR_FILE, "no/a.png");
    assert_refused(s, brume_sketch_save_frames(s, "#/a.png", 4, 4, 1, 2), BRUME_ERROR_INVALID,
                   "needs # in its name");
    assert_refused(s, brume_sketch_save_frames(s, "#.png", 4, 4, 2, 1), BRUME_ERROR_INVALID,
                   "from 2 to 1");
    assert_refused(s, brume_sketch_render(s, NULL, 1), BRUME_ERROR_INVALID, "image is null");
    brume_sketch_ground(s, 0);
    brume_sketch_push(s);
    assert_refused(s, brume_sketch_save(s, "a.png", 4, 4), BRUME_ERROR_ORDER,
                   "brume_sketch_ground: this belongs inside the draw function");
    assert_int_equal(count_files(), files);
    brume_sketch_destroy(s);

    assert_int_equal(brume_sketch_create(NULL, NULL, &s), BRUME_ERROR_INVALID);
    assert_null(s);
    for (size_t i = 0; i < COUNT(faults); i++)
        faults[i].commit(NULL);
    assert_refused(s, brume_sketch_save(s, "a.png", 4, 4), BRUME_ERROR_INVALID, "no sketch");
    brume_sketch_destroy(s);
}

static void draw_with_old_fog(brume_sketch *s, int32_t frame, void *user) {
    (void)frame;
    brume_sketch_fog(s, user);
}

/* Its program knows of no field after the colour, so the bytes there are not its own. */
static void a_short_descriptor_gets_the_defaults(void **state) {
    (void)state;
    brume_fog fog = brume_fog_of_density(NAN);
    fog.struct_size = offsetof(brume_fog, density);
    fog.color[0] = 0.125;
    float rgb[3];
    brume_image image = brume_image_of(rgb, 1, 1, BRUME_FLOAT32, BRUME_RGB);
    brume_sketch *s;
    assert_int_equal(brume_sketch_create(draw_with_old_fog, &fog, &s), BRUME_OK);
    assert_int_equal(brume_sketch_render(s, &image, 1), BRUME_OK);
    assert_near(rgb[0], 0.125, 1e-6);
    brume_sketch_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_stops_a_sequence_and_is_named),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(a_short_descriptor_gets_the_defaults),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
