/* Each rule of Direct3D 9's fog, against values worked out by hand or with libm. */
#include "draw.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static brume_d3d9_state fog_of(brume_d3d9_mode table_mode, brume_d3d9_mode vertex_mode) {
    brume_d3d9_state fog = brume_d3d9_state_default();
    fog.enable = 1;
    fog.table_mode = table_mode;
    fog.vertex_mode = vertex_mode;
    return fog;
}

static brume_d3d9_vertex at_z(float z) { return (brume_d3d9_vertex){.eye = {0, 0, z}}; }

TEST(the_defaults_are_direct3ds_and_change_nothing) {
    brume_d3d9_state fog = brume_d3d9_state_default();
    assert_false(fog.enable || fog.color || fog.table_mode || fog.vertex_mode || fog.range_enable);
    assert_true(fog.start == 0 && fog.end == 1 && fog.density == 1);
    assert_near(vertex_factor(&fog, at_z(9)), 1, 0);
    fog.table_mode = BRUME_D3D9_LINEAR;
    assert_near(pixel_factor(&fog, 9, 9, 0), 1, 0);
    assert_int_equal(blended(&fog, 0, 0x12345678), 0x12345678);
}

TEST(the_blend_rounds_stored_values_to_nearest_and_keeps_alpha) {
    brume_d3d9_state fog = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_NONE);
    fog.color = 0xFF00FF40;
    for (uint32_t code = 0; code < 256; code++) {
        for (int step = 0; step <= 64; step++) {
            double f = step / 64.0;
            uint32_t got = blended(&fog, (float)f, code * 0x01010101);
            assert_int_equal(got >> 24, code);
            assert_int_equal(got >> 16 & 255, lround(f * code));
            assert_int_equal(got >> 8 & 255, lround(f * code + (1 - f) * 255));
            assert_int_equal(got & 255, lround(f * code + (1 - f) * 64));
        }
    }
    assert_int_equal(blended(&fog, 7, 0x11223344), 0x11223344);
    assert_int_equal(blended(&fog, -7, 0x11223344), 0x1100FF40);
    assert_int_equal(blended(&fog, NAN, 0x11223344), 0x1100FF40);
}

TEST(float_pixels_blend_without_rounding) {
    brume_d3d9_state fog = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_NONE);
    fog.color = 0xFF0033;
    float factors[] = {0.25f, 1}, pixels[] = {0, 2, 1, 0.3f, 0.1f, 0.2f, 0.7f, 0.4f};
    const double want[] = {0.75, 0.5, 0.4, 0.3, 0.1, 0.2, 0.7, 0.4};
    assert_int_equal(brume_d3d9_blend_floats(&fog, factors, 2, pixels), BRUME_OK);
    for (size_t i = 0; i < COUNT(want); i++)
        assert_near(pixels[i], want[i], 1e-7);
}

TEST(the_projections_fourth_column_chooses_z_or_w_unless_forced) {
    for (int element = 0; element < 16; element++) {
        brume_d3d9_state fog = fog_of(BRUME_D3D9_LINEAR, BRUME_D3D9_EXP);
        fog.range_enable = 1;
        fog.projection[element] = 0.5f;
        assert_near(pixel_factor(&fog, 0.25f, 0.75f, 0), element % 4 == 3 ? 0.25 : 0.75, 0);
        fog.table_depth = BRUME_D3D9_DEPTH_Z;
        assert_near(pixel_factor(&fog, 0.25f, 0.75f, 0), 0.75, 0);
        fog.table_depth = BRUME_D3D9_DEPTH_W;
        assert_near(pixel_factor(&fog, 0.25f, 0.75f, 0), 0.25, 0);
    }
}

TEST(an_infinite_w_is_all_fog_unless_the_density_is_zero) {
    for (int mode = BRUME_D3D9_EXP; mode <= BRUME_D3D9_LINEAR; mode++) {
        brume_d3d9_state fog = fog_of((brume_d3d9_mode)mode, BRUME_D3D9_NONE);
        use_perspective(&fog);
        assert_near(pixel_factor(&fog, 0, INFINITY, 1), 0, 1e-30);
        fog.density = 0;
        assert_near(pixel_factor(&fog, 0, INFINITY, 1), mode != BRUME_D3D9_LINEAR, 0);
    }
}

TEST(a_shader_supplies_its_fog_else_its_specular_alpha_else_zero) {
    brume_d3d9_state fog = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_LINEAR);
    fog.pipeline = BRUME_D3D9_VERTEX_SHADER;
    assert_near(vertex_factor(&fog, (brume_d3d9_vertex){{0}, 0.5f, 0.25f, 1}), 0.25, 0);
    assert_near(vertex_factor(&fog, (brume_d3d9_vertex){{0}, 0.5f, 0, 1}), 0, 0);
    assert_near(vertex_factor(&fog, (brume_d3d9_vertex){{0}, 0.5f, 3, 1}), 1, 0);
    assert_near(vertex_factor(&fog, (brume_d3d9_vertex){{0}, 0.5f, 0.25f, 0}), 0.5, 0);
    assert_near(vertex_factor(&fog, at_z(0)), 0, 0);
}

TEST(applications_supply_factors_in_specular_alpha_and_none_is_all_fog) {
    brume_d3d9_state fogs[] = {fog_of(BRUME_D3D9_NONE, BRUME_D3D9_NONE),
                               fog_of(BRUME_D3D9_NONE, BRUME_D3D9_LINEAR)};
    fogs[1].pipeline = BRUME_D3D9_PRETRANSFORMED;
    for (size_t i = 0; i < COUNT(fogs); i++) {
        assert_near(vertex_factor(&fogs[i], (brume_d3d9_vertex){{0}, 0.5f, 0.25f, 1}), 0.5, 0);
        assert_near(vertex_factor(&fogs[i], at_z(0)), 0, 0);
    }
}

TEST(a_factor_packs_into_the_alpha_byte) {
    assert_int_equal(brume_d3d9_pack_factor(0xAB123456, 0.25f), 0x40123456);
    assert_int_equal(brume_d3d9_pack_factor(0xAB123456, 2), 0xFF123456);
    assert_int_equal(brume_d3d9_pack_factor(0xAB123456, -1), 0x00123456);
    assert_int_equal(brume_d3d9_pack_factor(0xAB123456, NAN), 0x00123456);
    for (uint32_t code = 0; code < 256; code++) {
        float factor = brume_d3d9_unpack_factor(code << 24 | 0xFFFFFF);
        assert_near(factor, code / 255.0, 1e-7);
        assert_int_equal(brume_d3d9_pack_factor(0, factor), code << 24);
    }
}

TEST(vertex_fog_interpolates_the_factor_and_table_fog_the_depth) {
    brume_d3d9_state fog = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_EXP);
    fog.density = 5;
    fog.color = 0x00FF00;
    float midway = (vertex_factor(&fog, at_z(0)) + vertex_factor(&fog, at_z(1))) / 2;
    assert_int_equal(blended(&fog, pixel_factor(&fog, 0.5f, 1, midway), 0x0000FF), 0x007F80);
    fog.table_mode = BRUME_D3D9_EXP;
    assert_int_equal(blended(&fog, pixel_factor(&fog, 0.5f, 1, midway), 0x0000FF), 0x00EA15);
}

TEST(exp_and_exp2_hold_at_any_density_by_depth_and_by_range) {
    const float densities[] = {0, 0.003f, 0.33f, 0.66f, 2, 5, 40};
    for (size_t i = 0; i < 2 * COUNT(densities); i++) {
        brume_d3d9_mode mode = i % 2 ? BRUME_D3D9_EXP2 : BRUME_D3D9_EXP;
        brume_d3d9_state table = fog_of(mode, BRUME_D3D9_NONE);
        brume_d3d9_state depth = fog_of(BRUME_D3D9_NONE, mode);
        table.density = depth.density = densities[i / 2];
        brume_d3d9_state range = depth;
        range.range_enable = 1;
        for (int step = 0; step < 20; step++) {
            float d = 0.01f * powf(1.7f, (float)step);
            double want = exp(-pow((double)table.density * d, i % 2 ? 2 : 1));
            brume_d3d9_vertex aside = {.eye = {2 * d / 7, -3 * d / 7, 6 * d / 7}};
            assert_near(pixel_factor(&table, d, 1, 0), want, 1e-6);
            assert_near(vertex_factor(&depth, (brume_d3d9_vertex){.eye = {5, 5, -d}}), want, 1e-6);
            assert_near(vertex_factor(&range, aside), want, 1e-6);
        }
    }
}

TEST(equal_ends_cover_vertices_and_step_pixels_and_swapped_ends_reverse) {
    brume_d3d9_state table = fog_of(BRUME_D3D9_LINEAR, BRUME_D3D9_NONE);
    brume_d3d9_state vertex = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_LINEAR);
    table.start = vertex.start = 1;
    assert_near(vertex_factor(&vertex, at_z(0)), 0, 0);
    assert_near(pixel_factor(&table, nextafterf(1, 0), 1, 0), 1, 0);
    assert_near(pixel_factor(&table, 1, 1, 1), 0, 0);
    table.start = vertex.start = 5;
    assert_near(vertex_factor(&vertex, at_z(2)), 0.25, 0);
    assert_near(pixel_factor(&table, 4, 1, 0), 0.75, 0);
    vertex.start = 1;
    vertex.vertex_mode = BRUME_D3D9_EXP;
    assert_near(vertex_factor(&vertex, at_z(1)), exp(-1), 1e-6);
}

TEST(a_negative_optical_depth_is_clear_and_exp2_ignores_the_sign) {
    brume_d3d9_state fog = fog_of(BRUME_D3D9_EXP, BRUME_D3D9_NONE);
    assert_near(pixel_factor(&fog, -0.5f, 1, 0), 1, 0);
    assert_near(pixel_factor(&fog, -INFINITY, 1, 0), 1, 0);
    fog.density = -2;
    assert_near(pixel_factor(&fog, 0.5f, 1, 0), 1, 0);
    assert_near(pixel_factor(&fog, -0.5f, 1, 0), exp(-1), 1e-6);
    fog.table_mode = BRUME_D3D9_EXP2;
    assert_near(pixel_factor(&fog, 0.25f, 1, 0), exp(-0.25), 1e-6);
}

TEST(extreme_numbers_still_give_a_factor) {
    const float numbers[] = {0, FLT_TRUE_MIN, -1, 1, -FLT_MAX, FLT_MAX, -INFINITY, INFINITY, NAN};
    enum { FINITE = 6 };
    for (int i = 0; i < 3 * FINITE * FINITE; i++) {
        brume_d3d9_mode mode = (brume_d3d9_mode)(1 + i % 3);
        brume_d3d9_state table = fog_of(mode, BRUME_D3D9_NONE);
        brume_d3d9_state range = fog_of(BRUME_D3D9_NONE, mode);
        range.range_enable = 1;
        table.start = range.start = table.density = range.density = numbers[i / 3 % FINITE];
        table.end = range.end = numbers[i / 3 / FINITE];
        for (size_t d = 0; d < COUNT(numbers); d++) {
            assert_near(pixel_factor(&table, numbers[d], 1, 0), 0.5, 0.5);
            assert_near(vertex_factor(&range, at_z(numbers[d])), 0.5, 0.5);
        }
    }
    brume_d3d9_state widest = fog_of(BRUME_D3D9_LINEAR, BRUME_D3D9_NONE);
    widest.start = -FLT_MAX;
    widest.end = FLT_MAX;
    assert_near(pixel_factor(&widest, 0, 1, 0), 0.5, 0);
}

TEST(the_ramp_device_scales_colours) {
    assert_int_equal(brume_d3d9_ramp_device_color(0x80FF8010, 0.25f), 0x80402004);
    assert_int_equal(brume_d3d9_ramp_device_color(0x80FF8010, 1.5f), 0x80FF8010);
    assert_int_equal(brume_d3d9_ramp_device_color(0x80FF8010, -0.5f), 0x80000000);
}

TEST(render_states_take_direct3ds_numbers) {
    /* 0x3E800000 is the float 0.25, 0x41200000 is 10 and 0x40000000 is 2. 7 is D3DRS_ZENABLE. */
    const uint32_t calls[][2] = {{28, 1},          {34, 0x336699},   {35, 3},
                                 {36, 0x3E800000}, {37, 0x41200000}, {38, 0x40000000},
                                 {48, 1},          {140, 2},         {7, 99}};
    brume_d3d9_state fog = brume_d3d9_state_default();
    for (size_t i = 0; i < COUNT(calls); i++)
        assert_int_equal(brume_d3d9_set_render_state(&fog, calls[i][0], calls[i][1]), BRUME_OK);
    assert_int_equal(brume_d3d9_set_render_state(&fog, 35, 4), BRUME_ERROR_INVALID);
    assert_int_equal(brume_d3d9_set_render_state(&fog, 37, 0x7FC00000), BRUME_ERROR_INVALID);
    assert_true(fog.enable && fog.range_enable && fog.color == 0x336699);
    assert_true(fog.table_mode == BRUME_D3D9_LINEAR && fog.vertex_mode == BRUME_D3D9_EXP2);
    assert_true(fog.start == 0.25f && fog.end == 10 && fog.density == 2);
}

TEST(batches_follow_their_stride) {
    struct {
        brume_d3d9_fragment fragment;
        brume_d3d9_vertex vertex;
    } items[] = {{{0.5f, 1, 0}, at_z(0.25f)}, {{0.125f, 1, 0}, at_z(0.75f)}};
    float factors[2];
    brume_d3d9_state fog = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_LINEAR);
    brume_d3d9_vertex_factors(&fog, &items->vertex, 2, sizeof *items, factors);
    assert_true(factors[0] == 0.75f && factors[1] == 0.25f);
    fog.table_mode = BRUME_D3D9_LINEAR;
    brume_d3d9_pixel_factors(&fog, &items->fragment, 2, sizeof *items, factors);
    assert_true(factors[0] == 0.5f && factors[1] == 0.875f);
    assert_int_equal(brume_d3d9_pixel_factors(&fog, &items->fragment, 2, 4, factors),
                     BRUME_ERROR_INVALID);
    assert_int_equal(brume_d3d9_pixel_factors(&fog, NULL, 2, sizeof *items, factors),
                     BRUME_ERROR_INVALID);
    assert_int_equal(brume_d3d9_blend(&fog, NULL, 0, NULL), BRUME_OK);
}

TEST(a_bad_state_is_named_and_writes_nothing) {
    const char *fields[] = {"struct_size", "table_mode", "vertex_mode", "start",
                            "end",         "density",    "pipeline",    "table_depth"};
    brume_d3d9_state fogs[COUNT(fields)];
    for (size_t i = 0; i < COUNT(fields); i++)
        fogs[i] = fog_of(BRUME_D3D9_NONE, BRUME_D3D9_NONE);
    assert_null(brume_d3d9_message(fogs));
    fogs[0].struct_size = 0;
    fogs[1].table_mode = (brume_d3d9_mode)4;
    fogs[2].vertex_mode = (brume_d3d9_mode)-1;
    fogs[3].start = NAN;
    fogs[4].end = INFINITY;
    fogs[5].density = NAN;
    fogs[6].pipeline = (brume_d3d9_pipeline)3;
    fogs[7].table_depth = (brume_d3d9_depth)3;
    for (size_t i = 0; i < COUNT(fields); i++) {
        uint32_t pixel = 0x12345678;
        assert_int_equal(brume_d3d9_blend(&fogs[i], &(float){0}, 1, &pixel), BRUME_ERROR_INVALID);
        assert_int_equal(pixel, 0x12345678);
        assert_contains(brume_d3d9_message(&fogs[i]), fields[i]);
    }
    assert_contains(brume_d3d9_message(NULL), "null");
}

TEST(a_shorter_state_gets_defaults_for_the_rest) {
    brume_d3d9_state fog;
    memset(&fog, 0x7F, sizeof fog);
    brume_d3d9_state_init(&fog, offsetof(brume_d3d9_state, pipeline));
    fog.enable = 1;
    assert_int_equal(brume_d3d9_set_render_state(&fog, BRUME_D3D9_FOGTABLEMODE, 3), BRUME_OK);
    assert_int_equal(fog.pipeline, 0x7F7F7F7F);
    assert_near(pixel_factor(&fog, 0.25f, 1, 0), 0.75, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_direct3ds_and_change_nothing),
        cmocka_unit_test(the_blend_rounds_stored_values_to_nearest_and_keeps_alpha),
        cmocka_unit_test(float_pixels_blend_without_rounding),
        cmocka_unit_test(the_projections_fourth_column_chooses_z_or_w_unless_forced),
        cmocka_unit_test(an_infinite_w_is_all_fog_unless_the_density_is_zero),
        cmocka_unit_test(a_shader_supplies_its_fog_else_its_specular_alpha_else_zero),
        cmocka_unit_test(applications_supply_factors_in_specular_alpha_and_none_is_all_fog),
        cmocka_unit_test(a_factor_packs_into_the_alpha_byte),
        cmocka_unit_test(vertex_fog_interpolates_the_factor_and_table_fog_the_depth),
        cmocka_unit_test(exp_and_exp2_hold_at_any_density_by_depth_and_by_range),
        cmocka_unit_test(equal_ends_cover_vertices_and_step_pixels_and_swapped_ends_reverse),
        cmocka_unit_test(a_negative_optical_depth_is_clear_and_exp2_ignores_the_sign),
        cmocka_unit_test(extreme_numbers_still_give_a_factor),
        cmocka_unit_test(the_ramp_device_scales_colours),
        cmocka_unit_test(render_states_take_direct3ds_numbers),
        cmocka_unit_test(batches_follow_their_stride),
        cmocka_unit_test(a_bad_state_is_named_and_writes_nothing),
        cmocka_unit_test(a_shorter_state_gets_defaults_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
