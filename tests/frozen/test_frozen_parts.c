/* A client of all of d3d9.h, params.h, shader.h and sky.h. */
#include "client.h"

#include <brume/d3d9.h>
#include <brume/shader.h>
#include <brume/sky.h>

static void direct3d(void **state) {
    (void)state;
    brume_d3d9_state d3d9_state = brume_d3d9_state_default();
    OK(brume_d3d9_set_render_state(&d3d9_state, BRUME_D3D9_FOGENABLE, 1));
    assert_true(d3d9_state.enable);
    d3d9_state.color = 0x0000C8, d3d9_state.pipeline = BRUME_D3D9_FIXED_FUNCTION;
    d3d9_state.vertex_mode = BRUME_D3D9_LINEAR, d3d9_state.range_enable = 1;
    d3d9_state.start = 0, d3d9_state.end = 20, d3d9_state.density = 0.1f;
    assert_null(brume_d3d9_message(&d3d9_state));
    brume_d3d9_vertex d3d9_vertex = {0};
    d3d9_vertex.eye[0] = 3, d3d9_vertex.eye[2] = 4, d3d9_vertex.specular_alpha = 1;
    d3d9_vertex.fog = 0, d3d9_vertex.writes_fog = 0;
    float factor, rgba[4] = {1, 1, 0, 1};
    OK(brume_d3d9_vertex_factors(&d3d9_state, &d3d9_vertex, 1, sizeof d3d9_vertex, &factor));
    assert_near(factor, 0.75, 1e-6);
    uint32_t pixel = 0xFF640000;
    OK(brume_d3d9_blend(&d3d9_state, &factor, 1, &pixel));
    assert_int_equal(pixel, 0xFF4B0032);
    OK(brume_d3d9_blend_floats(&d3d9_state, &factor, 1, rgba));
    assert_near(rgba[0], 0.75, 1e-6);

    d3d9_state.table_mode = BRUME_D3D9_EXP, d3d9_state.table_depth = BRUME_D3D9_DEPTH_AUTO;
    d3d9_state.projection[11] = 1, d3d9_state.projection[15] = 0;
    brume_d3d9_fragment d3d9_fragment;
    d3d9_fragment.z = 0.5f, d3d9_fragment.w = 10, d3d9_fragment.vertex_factor = factor;
    OK(brume_d3d9_pixel_factors(&d3d9_state, &d3d9_fragment, 1, sizeof d3d9_fragment, &factor));
    assert_near(factor, exp(-1), 1e-6);
    assert_int_equal(brume_d3d9_pack_factor(0x123456, 0.2f), 0x33123456);
    assert_near(brume_d3d9_unpack_factor(0x33123456), 0.2, 1e-6);
    assert_int_equal(brume_d3d9_ramp_device_color(0xFF804020, 0.5f), 0xFF402010);
}

static void parameters(void **state) {
    (void)state;
    const brume_section *section = brume_section_named("fog");
    assert_non_null(brume_section_at(0));
    assert_string_equal(section->name, "fog");
    assert_string_equal(section->main_key, "preset");
    assert_string_equal(section->presets[BRUME_FOG_MIST - 1], "mist");
    assert_true(section->help[0] && section->param_stride >= sizeof(brume_param));
    assert_ptr_equal(brume_section_param(section, 0), section->params);
    assert_null(brume_section_param(section, section->param_count));

    /* A newer library's descriptor may be longer than the header's. */
    brume_fog *fog = test_malloc(section->descriptor_size);
    brume_section_init(section, fog, 0);
    section->apply_preset(fog, BRUME_FOG_MIST);
    assert_near(fog->veil, brume_fog_preset(BRUME_FOG_MIST).veil, 0);

    const brume_param *param = brume_param_named(section, "veil");
    assert_string_equal(param->name, "veil");
    assert_true(param->type == BRUME_PARAM_NUMBER && param->count == 1 && param->flags == 0);
    assert_true(param->min == 0 && param->max >= 0.99 &&
                brume_param_accepts(param, param->initial));
    assert_true(param->help[0] && !param->unit[0] && !param->words);
    assert_int_equal(param->offset, offsetof(brume_fog, veil));
    assert_int_equal(param->mode_offset, offsetof(brume_fog, thickness));
    assert_int_equal(param->mode, BRUME_THICKNESS_VEIL);
    double value = 0;
    fog->thickness = BRUME_THICKNESS_DENSITY;
    assert_false(brume_param_is_active(param, fog));
    brume_param_store(param, fog, (double[]){0.25});
    brume_param_load(param, fog, &value);
    assert_true(brume_param_is_active(param, fog) && value == 0.25);
    char range[64];
    brume_param_range_text(param, range, sizeof range);
    assert_contains(range, "0.99");
    test_free(fog);
}

static void shaders(void **state) {
    (void)state;
    assert_contains(brume_shader_library(BRUME_HLSL, BRUME_SHADER_ALL), "brume_air_shadowed");
    brume_context *air = begin_black_fog();
    brume_shader_setup shader_setup = brume_shader_setup_of(1, 1);
    shader_setup.width = shader_setup.height = 8, shader_setup.encoding = BRUME_LINEAR;
    shader_setup.lights = 2, shader_setup.ring = 4;
    const size_t count = brume_shader_vectors(&shader_setup);
    float *vectors = test_malloc(count * 4 * sizeof *vectors), texels[8][4] = {{0}};
    OK(brume_shader_constants(air, &shader_setup, vectors, count));
    assert_int_not_equal(brume_shader_constants(air, &shader_setup, vectors, count - 1), BRUME_OK);
    test_free(vectors);

    brume_beam_table beam_table = brume_beam_table_of(NULL, 4, 4, 4, BRUME_FLOAT16);
    beam_table.width = beam_table.height = beam_table.depth = 2;
    beam_table.texels = texels, beam_table.format = BRUME_FLOAT32;
    beam_table.row_stride = 2 * sizeof *texels, beam_table.slice_stride = 4 * sizeof *texels;
    OK(brume_shader_beam_table(air, &shader_setup, &beam_table));
    brume_destroy(air);
}

static void skies(void **state) {
    (void)state;
    brume_sky sky = brume_sky_default();
    sky.resolution_source = BRUME_GIVEN, sky.resolution = 64, sky.reserved = 0;
    sky.turbidity = 2, sky.elevation = 30, sky.albedo = 0.1, sky.rotation = 90, sky.intensity = 2;
    set3(sky.world_up, 0, 1, 0);
    brume_clouds clouds = brume_clouds_default();
    assert_true(brume_clouds_preset(BRUME_CLOUDS_OVERCAST).coverage > clouds.coverage);
    clouds.coverage = 0, clouds.seed = 3, clouds.density = 2, clouds.scale = 2;
    clouds.tallness = 0.5, clouds.phase = 1;
    assert_string_equal(brume_sky_section()->name, "sky");
    assert_string_equal(brume_clouds_section()->name, "clouds");

    brume_skybox *skybox;
    OK(brume_skybox_create(NULL, &skybox));
    OK(brume_skybox_bake(skybox, &sky, &clouds));
    OK(brume_skybox_bake(skybox, &sky, &clouds));
    brume_skybox_info skybox_info;
    brume_skybox_describe(skybox, &skybox_info, sizeof skybox_info);
    assert_int_equal(skybox_info.bakes, 1);
    const brume_light sun = brume_skybox_sun(skybox);
    assert_near(sun.direction[1] / sun.direction[0], -tan(asin(0.5)), 1e-5);
    assert_true(sun.intensity > 0 && sun.intensity < skybox_info.exposure[0]);
    assert_int_equal(brume_skybox_backdrop(skybox).image->width, 64);
    float zenith[3], grey[3] = {0.5f, 0.5f, 0.5f}, ring[3];
    brume_skybox_color(skybox, (double[]){0, 1, 0}, zenith);
    assert_true(zenith[2] > zenith[0]);

    const brume_image even = brume_image_of(grey, 1, 1, BRUME_FLOAT32, BRUME_RGB);
    OK(brume_ring_from_image(skybox, &even, 0, ring, 1));
    assert_near(ring[0], 0.5, 1e-5);
    sky.turbidity = -1;
    assert_int_equal(brume_skybox_bake(skybox, &sky, NULL), BRUME_ERROR_INVALID);
    assert_contains(brume_skybox_message(skybox), "turbidity");
    brume_skybox_destroy(skybox);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(direct3d), cmocka_unit_test(parameters),
                                       cmocka_unit_test(shaders), cmocka_unit_test(skies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
