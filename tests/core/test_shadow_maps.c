/* Shadow maps as hosts keep them: any encoding, in atlases, as cascades and as cubes. */
#include "canvas.h"
#include "exam.h"
#include "scenes.h"

#include <stdlib.h>

enum { SIDE = 192, LEFT = 13, TOP = 5, ATLAS = SIDE + 20, CHANNELS = 2 };

typedef struct map_style {
    brume_depth_kind kind;
    brume_format format;
    brume_row_order row_order;
    truth_convention convention;
    bool in_atlas;
    double bias; /* as a share of the encoding's range */
} map_style;

/* One light with one map, whose planes are close enough for sixteen bits. */
static void set_one_map(stage *set, bool lamp) {
    stage_clear(set, lamp ? "spot" : "sun", 0.05);
    stage_look(set, vec3_of(0, 2, 9), vec3_of(0, 2, 0));
    stage_add_ground(set);
    stage_add(set, truth_sphere(vec3_of(-1.5, 4, 1), 1));
    stage_add(set, truth_box(vec3_of(0, 2.5, -2), vec3_of(3, 2.8, 0.5)));
    stage_add(set, truth_box(vec3_of(-7, 0, -3.2), vec3_of(7, 6, -3)));
    const truth_light *light =
        stage_light(set, lamp ? truth_spot(vec3_of(-2, 9, 1), vec3_of(0, 0, 0), 60, 100)
                              : truth_sun(vec3_of(0.4, -1, -0.1), 5));
    truth_view view =
        truth_sun_view(set->beams.solids, light->direction, vec3_of(-4, -1, -4), vec3_of(5, 6, 4));
    if (lamp) {
        view = truth_spot_view(light);
        view.near_plane = 3;
        view.far_plane = 16;
    }
    stage_map(set, view, SIDE);
    stage_shoot(set, 64, 36);
}

static bool holds_distance(brume_depth_kind kind) { return kind <= BRUME_DEPTH_RANGE; }

/* A texel, as a share of the encoding's range. */
static double encoded(const truth_map *map, uint32_t x, uint32_t y, brume_depth_kind kind) {
    const double device = map->depth[y * SIDE + x], z = truth_device_z(&map->view, device);
    const truth_ray ray = truth_view_ray(&map->view, (x + 0.5) / SIDE, (y + 0.5) / SIDE, z);
    if (holds_distance(kind))
        return fmin(1, (kind == BRUME_DEPTH_RANGE ? ray.length : z) / 32);
    if (kind == BRUME_DEPTH_DEVICE_SIGNED)
        return 2 * device - 1;
    return kind == BRUME_DEPTH_DEVICE ? device : 1 - device;
}

/* Replaces the stage's map with the same in another style, with `shift` added to every texel. The
 * rest of an atlas is zeros. */
static void restyle_map(stage *set, map_style style, double shift) {
    static uint32_t storage[ATLAS * ATLAS * CHANNELS];
    memset(storage, 0, sizeof storage);
    const uint32_t side = style.in_atlas ? ATLAS : SIDE;
    brume_depth *depth = &set->map_depths[0];
    *depth = brume_depth_of(storage, side, side, style.format);
    depth->kind = style.kind;
    depth->row_order = style.row_order;
    depth->scale = holds_distance(style.kind) ? 32 : 1;
    depth->pixel_stride *= style.in_atlas ? CHANNELS : 1;
    depth->row_stride = side * depth->pixel_stride;
    double matrix[16];
    truth_clip_matrix(&set->maps[0].view, style.convention, matrix);
    brume_shadow_map *map = &set->shadow_maps[0];
    *map = brume_shadow_map_of(depth, matrix, (brume_clip_range)style.convention.signed_clip);
    map->bias = style.bias * depth->scale;
    map->x = style.in_atlas ? LEFT : 0;
    map->y = style.in_atlas ? TOP : 0;
    map->width = map->height = SIDE;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t x = i % SIDE, y = i / SIDE;
        const uint32_t row = map->y + (style.row_order == BRUME_BOTTOM_UP ? SIDE - 1 - y : y);
        store_number((uint8_t *)storage + row * depth->row_stride +
                         (map->x + x) * depth->pixel_stride,
                     style.format, encoded(&set->maps[0], x, y, style.kind) + shift);
    }
    stage_begin(set);
}

static void expect_every_style(stage *set, bool lamp) {
    const brume_format formats[] = {BRUME_FLOAT32, BRUME_FLOAT16, BRUME_UNORM16, BRUME_UNORM24_LOW,
                                    BRUME_UNORM24_HIGH};
    set_one_map(set, lamp);
    stage_begin(set);
    float *want = stage_picture(set, 0);
    truth_random random = {1};
    for (size_t i = 0; i < 2 * COUNT(formats) * BRUME_DEPTH_LOGARITHMIC; i++) {
        map_style style = {(brume_depth_kind)(i / 2 / COUNT(formats)),
                           formats[i / 2 % COUNT(formats)], (brume_row_order)(i % 2),
                           .in_atlas = truth_chance(&random, 0.5)};
        style.convention.left_handed = truth_chance(&random, 0.5);
        style.convention.reversed = style.kind == BRUME_DEPTH_DEVICE_REVERSED;
        style.convention.signed_clip =
            truth_chance(&random, 0.5) || style.kind == BRUME_DEPTH_DEVICE_SIGNED;
        if (style.kind == BRUME_DEPTH_DEVICE_SIGNED && style.format > BRUME_FLOAT16)
            continue; /* integers have no sign */
        restyle_map(set, style, 0);
        expect_below(set, difference_from(set, want), 0.005,
                     "kind %d, format %d, row order %d, atlas %d, signed clip %d", style.kind,
                     style.format, style.row_order, style.in_atlas, style.convention.signed_clip);
    }
    free(want);
}

static void a_suns_map_in_any_style(void **state) { expect_every_style(*state, false); }
static void a_spots_map_in_any_style(void **state) { expect_every_style(*state, true); }

static void bias_moves_texels_away_from_the_light(void **state) {
    stage *set = *state;
    for (int i = 0; i < 2 * BRUME_DEPTH_LOGARITHMIC; i++) {
        set_one_map(set, i % 2);
        map_style style = {.kind = (brume_depth_kind)(i / 2)};
        style.convention.reversed = style.kind == BRUME_DEPTH_DEVICE_REVERSED;
        style.convention.signed_clip = style.kind == BRUME_DEPTH_DEVICE_SIGNED;
        restyle_map(set, style, style.convention.reversed ? -0.2 : 0.2);
        float *moved = stage_picture(set, 0);
        restyle_map(set, style, 0);
        assert_true(difference_from(set, moved) > 0.01);
        style.bias = 0.2;
        restyle_map(set, style, 0);
        expect_below(set, difference_from(set, moved), 0.001, "bias of kind %d", style.kind);
        free(moved);
    }
}

/* ---- Several maps ---- */

/* A map over the air from `near` to `far` down the camera's axis, all lit or all shadowed. */
static void add_even_map(stage *set, double near, double far, bool lit) {
    stage_sun_map(set, vec3_of(-9, -9, -far), vec3_of(9, 9, -near), 8);
    fill_floats(set->maps[set->map_count - 1].depth, 64, lit);
}

static void air_takes_the_first_map_that_holds_it_and_is_lit_outside(void **state) {
    stage *set = *state;
    const vec3 suns[] = {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}};
    const double lengths[] = {5, 12, 20}, signs[] = {1, -1, 1};
    for (size_t i = 0; i < COUNT(suns); i++) {
        stage_clear(set, "even maps", 0.05);
        stage_shoot_wall(set, 33, 33, 20);
        stage_light(set, truth_sun(suns[i], 10));
        add_even_map(set, -1, 5, true);
        add_even_map(set, 2, 12, false);
        double want[3] = {0}, got[3], part[3];
        for (size_t k = 0; k < 3 * COUNT(lengths); k++) {
            const truth_ray ray = truth_view_ray(&set->view, 0.5, 0.5, lengths[k / 3]);
            truth_scatter(&set->air, &set->beams, ray, part);
            want[k % 3] += signs[k / 3] * part[k % 3];
        }
        exam paper = {1, &(uint32_t){33 * 33 / 2}, want, got};
        stage_begin(set);
        use_tier(set, BRUME_TIER_DETAIL);
        for (way how = BY_LAYERS; how < WAYS; how++)
            expect_below(set, exam_take(set, &paper, how), 0.01, "sun %zu by %s", i,
                         way_names[how]);
    }
}

static void cascades_join_without_a_seam(void **state) {
    stage *set = *state;
    stage_clear(set, "avenue", 0.03);
    stage_look(set, vec3_of(0, 1.7, 0), vec3_of(0, 2.5, -10));
    stage_add_ground(set);
    for (int i = 0; i < 12; i++)
        stage_add(set, truth_box(vec3_of(-5, 0, -4 * i - 2.5), vec3_of(-4, 7, -4 * i)));
    stage_light(set, truth_sun(vec3_of(1, -0.6, 0.4), 10));
    for (int i = 1; i <= BRUME_MAX_SHADOW_MAPS; i++) {
        const double reach = 0.8 * i * i;
        stage_sun_map(set, vec3_of(-fmin(5, reach), 0, -reach),
                      vec3_of(fmin(8, reach), fmin(7.2, 2 + reach), i < 8 ? 0.5 : 6), 768);
    }
    stage_shoot(set, 320, 180);
    expect_true_beams(set, 1500, "cascades", BRUME_MAX_SHADOW_MAPS);
}

/* The middle row, column and diagonals of this picture look along the seams between faces. */
static void cube_maps_have_no_seams(void **state) {
    stage *set = *state;
    for (int shut = 0; shut < 2; shut++) {
        stage_clear(set, shut ? "shut lamp" : "open lamp", 0.05);
        stage_light(set, truth_point(vec3_of(0, 0, -6), 100))->radius = 0.3;
        stage_shoot_wall(set, 65, 65, 12);
        exam paper = exam_of(set, 65 * 65);
        stage_lamp_maps(set, 16);
        for (uint32_t face = 0; face < 6 && shut; face++)
            fill_floats(set->maps[face].depth, 256, 0.5F); /* a box that reaches 0.1 */
        stage_begin(set);
        use_tier(set, BRUME_TIER_DETAIL);
        for (way how = BY_LAYERS; how < WAYS; how++) {
            exam_take(set, &paper, how);
            double worst = shut ? 0 : exam_worst(&paper, 0);
            for (size_t i = 0; i < 3 * (size_t)paper.count && shut; i++) {
                const vec3 direction = stage_ray(set, (uint32_t)(i / 3)).direction;
                if (6 * hypot(direction.x, direction.y) > 0.2)
                    worst = fmax(worst, paper.got[i] / paper.want[i]);
            }
            expect_below(set, worst, shut ? 1e-6 : 0.02, "worst pixel by %s", way_names[how]);
        }
        exam_free(&paper);
    }
}

static void a_point_casts_shadows_through_all_six_faces(void **state) {
    stage *set = *state;
    stage_clear(set, "cage", 0.05);
    const vec3 lamp = vec3_of(0.3, 0.2, -9);
    truth_random random = {8};
    for (int i = 0; i < 24; i++)
        stage_add(set, truth_sphere(vec3_along(lamp, truth_direction(&random), 1.5), 0.35));
    stage_add(set, truth_sphere(vec3_scale(lamp, 0.8), 0.5));
    stage_light(set, truth_point(lamp, 100));
    stage_lamp_maps(set, 512);
    stage_shoot(set, 320, 180);
    expect_true_beams(set, 1500, "faces", 6);
}

static void every_light_cuts_its_own_shafts(void **state) {
    stage *set = *state;
    skylight(set, 0, 1024);
    stage_light(set, truth_sun(vec3_of(-0.5, -1, 0), 15))->color[0] = 0;
    stage_sun_map(set, vec3_of(-13, 0, -6.5), vec3_of(9, 6.3, 9), 1024);
    stage_light(set, truth_spot(vec3_of(2, 10, 0), vec3_of(0, 0, 0), 60, 2000))->color[1] = 0;
    stage_lamp_maps(set, 512);
    stage_light(set, truth_point(vec3_of(-3, 9, 2), 1000))->color[2] = 0;
    stage_lamp_maps(set, 512);
    stage_light(set, truth_spot(vec3_of(8, 5, 0), vec3_of(0, 1, 0), 20, 300));
    stage_shoot(set, 320, 180);
    expect_true_beams(set, 1000, "lights", 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_suns_map_in_any_style),
        STAGE_TEST(a_spots_map_in_any_style),
        STAGE_TEST(bias_moves_texels_away_from_the_light),
        STAGE_TEST(air_takes_the_first_map_that_holds_it_and_is_lit_outside),
        STAGE_TEST(cascades_join_without_a_seam),
        STAGE_TEST(cube_maps_have_no_seams),
        STAGE_TEST(a_point_casts_shadows_through_all_six_faces),
        STAGE_TEST(every_light_cuts_its_own_shafts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
