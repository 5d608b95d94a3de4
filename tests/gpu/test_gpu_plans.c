/* Plans, run on a device with no graphics API behind it. */
#include "core/host.h"
#include "core/stage.h"
#include "gl/volume_frames.h"
#include "mock_device.h"

#include <brume/multiple.h>

static mock device;
static const brume_gpu_caps plain = {.max_texture_size = 2048},
                            rich = {16384, true, .can_read_target = true};

/* A sun, a spot and a point lamp with shadows, and a lamp without. */
static void build_yard(stage *set, uint32_t width, uint32_t height) {
    stage_clear(set, "yard", 0.1);
    stage_add(set, truth_sphere(vec3_of(0, 2, 0), 1));
    stage_light(set, truth_sun(vec3_of(-1, -1, 0), 20));
    stage_sun_map(set, vec3_of(-3, 0, -3), vec3_of(3, 3, 3), 8);
    stage_light(set, truth_spot(vec3_of(1, 5, 0), vec3_of(0, 0, 0), 40, 50));
    stage_lamp_maps(set, 8);
    stage_light(set, truth_point(vec3_of(-2, 3, 0), 10));
    stage_lamp_maps(set, 8);
    stage_light(set, truth_point(vec3_of(2, 1, 1), 10));
    stage_look(set, vec3_of(0, 2, 10), vec3_of(0, 2, 0));
    stage_shoot_wall(set, width, height, 20);
    stage_begin(set);
}

static brume_image texture(uint64_t handle, uint32_t width, uint32_t height) {
    brume_image image = brume_image_of(NULL, width, height, BRUME_FLOAT32, BRUME_RGBA);
    image.texture = handle;
    return image;
}

static brume_status plan_froxels(brume_gpu *gpu, const stage *set, uint32_t width, double scale) {
    const brume_image transmittance = texture(3, width, 16), inscatter = texture(4, width, 16);
    const brume_gpu_froxels froxels = {set->width, set->height,    1,         scale,
                                       2,          &transmittance, &inscatter};
    return brume_gpu_plan_froxels(gpu, set->context, &froxels);
}

enum { CALLS = 7 };

static brume_status plan_call(brume_gpu *gpu, const stage *set, int call) {
    brume_context *air = set->context;
    const brume_depth depth = stage_depth(set);
    const brume_image a = texture(1, set->width, set->height),
                      b = texture(2, set->width, set->height),
                      framebuffer = texture(0, set->width, set->height);
    switch (call) {
    case 0:
        return brume_gpu_plan_apply(gpu, air, &a, &depth, &a);
    case 1:
        return brume_gpu_plan_apply(gpu, air, &a, &depth, &framebuffer);
    case 2:
        return brume_gpu_plan_layers(gpu, air, &depth, &a, &b);
    case 3:
        return brume_gpu_plan_debug(gpu, air, &depth, BRUME_GPU_VIEW_POSITIONS, 0, &a);
    case 4:
        return brume_gpu_plan_debug(gpu, air, &depth, BRUME_GPU_VIEW_SHADOWS, 2, &a);
    case 5:
        return plan_froxels(gpu, set, 32, 1);
    default:
        return brume_gpu_plan_beam_table(gpu, air, set->width, set->height);
    }
}

/* Every kind of call, the beam table last. Returns the first failure. */
static brume_status run_frame(brume_gpu *gpu, const stage *set) {
    brume_status status = BRUME_OK;
    for (int call = 0; call < CALLS && status == BRUME_OK; call++)
        status = mock_run(gpu, plan_call(gpu, set, call));
    return status;
}

static void close_device(brume_gpu *gpu) {
    brume_gpu_destroy(gpu);
    assert_int_equal(device.textures, 0);
    assert_int_equal(device.programs, 0);
}

static brume_config counted_config(ledger *book) {
    brume_config config = brume_config_default();
    config.allocate = grant;
    config.release = take_back;
    config.user = book;
    return config;
}

static void passes_read_only_what_was_written_or_given(void **state) {
    static const uint32_t sizes[][2] = {{1, 1}, {64, 48}, {641, 359}, {1920, 1080}};
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        brume_gpu *gpu;
        assert_int_equal(mock_open(&device, i % 2 ? rich : plain, NULL, &gpu), BRUME_OK);
        build_yard(*state, sizes[i / 2][0], sizes[i / 2][1]);
        for (size_t method = 0; method <= TIERS; method++) {
            use_method(*state, method);
            device.passes = 0;
            assert_int_equal(run_frame(gpu, *state), BRUME_OK);
            assert_true(device.passes > 4 * CALLS);
            const brume_gpu_plan *plan = brume_gpu_get_plan(gpu);
            uint64_t table = plan->textures[plan->beam_table].handle;
            assert_int_equal(device.objects[table - MOCK_FIRST_HANDLE].written_layers,
                             plan->textures[plan->beam_table].layers);
        }
        close_device(gpu);
    }
}

static void a_failing_device_gives_its_status_and_leaks_nothing(void **state) {
    build_yard(*state, 320, 180);
    for (int failing = 1, calls = 1; failing <= calls; failing++) {
        brume_gpu *gpu;
        assert_int_equal(mock_open(&device, plain, NULL, &gpu), BRUME_OK);
        if (failing == 1) {
            assert_int_equal(run_frame(gpu, *state), BRUME_OK);
            calls = device.calls;
            close_device(gpu);
            assert_int_equal(mock_open(&device, plain, NULL, &gpu), BRUME_OK);
        }
        device.failing_call = failing;
        assert_int_equal(run_frame(gpu, *state), BRUME_ERROR_DEVICE);
        assert_int_equal(device.calls, failing);
        assert_contains(brume_gpu_message(gpu), "failed");
        assert_int_equal(run_frame(gpu, *state), BRUME_OK);
        close_device(gpu);
    }
}

static void a_failing_allocator_gives_a_status_and_leaks_nothing(void **state) {
    build_yard(*state, 320, 180);
    brume_status status = BRUME_ERROR_MEMORY;
    int limit = 1;
    for (; status != BRUME_OK; limit++) {
        ledger book = {.limit = limit};
        const brume_config config = counted_config(&book);
        brume_gpu *gpu;
        assert_int_equal(mock_open(&device, plain, &config, &gpu), BRUME_OK);
        status = run_frame(gpu, *state);
        if (status != BRUME_OK) {
            assert_int_equal(status, BRUME_ERROR_MEMORY);
            assert_contains(brume_gpu_message(gpu), "memory");
        }
        book.limit = 1000;
        assert_int_equal(run_frame(gpu, *state), BRUME_OK);
        close_device(gpu);
        assert_int_equal(book.released, book.granted);
    }
    assert_true(limit > 8);
}

static void a_steady_frame_creates_nothing_and_a_resize_keeps_no_more(void **state) {
    ledger book = {.limit = 1000};
    const brume_config config = counted_config(&book);
    brume_gpu *gpu;
    assert_int_equal(mock_open(&device, plain, &config, &gpu), BRUME_OK);
    int textures = 0;
    for (uint32_t width = 320; width < 960; width += 64) {
        build_yard(*state, width, 180);
        assert_int_equal(run_frame(gpu, *state), BRUME_OK);
        for (int spared = 0; spared < 3; spared++)
            assert_int_equal(run_frame(gpu, *state), BRUME_OK);
        textures = textures ? textures : device.textures;
        assert_int_equal(device.textures, textures);
        const int created = device.created, granted = book.granted;
        assert_int_equal(run_frame(gpu, *state), BRUME_OK);
        assert_int_equal(device.created, created);
        assert_int_equal(book.granted, granted);
    }
    ((stage *)*state)->beams.light_count = 0;
    stage_begin(*state);
    for (int idle = 0; idle <= 1000; idle++)
        assert_int_equal(mock_run(gpu, plan_call(gpu, *state, 0)), BRUME_OK);
    /* The depth, the colour's copy, the host's table and the froxels' table. */
    assert_int_equal(device.textures, 4);
    close_device(gpu);
}

/* The thinnest fog makes a torch of the spot, which then has no table. */
static void new_numbers_and_a_creeping_camera_create_nothing(void **state) {
    stage *set = *state;
    brume_gpu *gpu;
    assert_int_equal(mock_open(&device, rich, NULL, &gpu), BRUME_OK);
    build_yard(set, 640, 360);
    set->lights[1].by_brightness = true;
    int created = 0;
    size_t passes[2] = {0};
    for (int frame = 0; frame < 20; frame++) {
        for (int c = 0; c < 3; c++)
            set->air.density[c] = frame < 10 ? 0.1 : 0.001;
        set->air.height_falloff = 0.01 * frame;
        stage_look(set, vec3_of(0.02 * frame, 2, 10), vec3_of(0, 2, 0));
        stage_begin(set);
        assert_int_equal(mock_run(gpu, plan_call(gpu, set, 1)), BRUME_OK);
        passes[frame / 10] = brume_gpu_get_plan(gpu)->pass_count;
        created = frame == 0 ? device.created : created;
        assert_int_equal(device.created, created);
    }
    assert_true(passes[1] < passes[0]);
    close_device(gpu);
}

/* Grids in memory and in a texture, beside more volumes than one word of bits holds. */
static void add_volumes(const stage *set, int kind) {
    brume_grid texture = puff_grid();
    texture.values = NULL;
    texture.texture = 9;
    if (kind % 2)
        add_smoke(set->context, &texture, vec3_of(0, 2, 0));
    if (kind / 2)
        add_banks(set->context);
    add_puffs(set->context, kind == 0 ? 40 : 1);
}

static void volumes_keep_the_rules_and_a_steady_frame_creates_nothing(void **state) {
    static const uint32_t sizes[][2] = {{1, 1}, {161, 91}, {1920, 1080}};
    stage *set = *state;
    for (int i = 0; i < 4 * (int)COUNT(sizes); i++) {
        ledger book = {.limit = 1000};
        const brume_config config = counted_config(&book);
        brume_gpu *gpu;
        assert_int_equal(mock_open(&device, i % 2 ? plain : rich, &config, &gpu), BRUME_OK);
        build_yard(set, sizes[i / 4][0], sizes[i / 4][1]);
        int created = 0;
        for (int frame = 0; frame < 3; frame++) {
            stage_look(set, vec3_of(0.02 * frame, 2, 10), vec3_of(0, 2, 0));
            stage_begin(set);
            add_volumes(set, i % 4);
            assert_int_equal(run_frame(gpu, set), BRUME_OK);
            created = frame == 0 ? device.created : created;
            assert_int_equal(device.created, created);
            book.limit = book.granted;
        }
        const brume_gpu_plan *plan = brume_gpu_get_plan(gpu);
        const brume_gpu_texture *table = &plan->textures[plan->beam_table];
        assert_int_equal(device.objects[table->handle - MOCK_FIRST_HANDLE].written_layers,
                         table->layers);
        close_device(gpu);
    }
}

/* Kinds 0 to 3 have no grid, the fog's, the volumes' and both. */
static void light_through_all_orders(stage *set, int kind) {
    for (int i = 1; i < 4; i++)
        set->lights[i].strength = kind % 2 ? 10 : 0;
    stage_begin(set);
    const brume_multiple multiple = brume_multiple_default();
    assert_ok(set->context, brume_set_multiple(set->context, &multiple));
    if (kind / 2)
        add_volumes(set, 3);
    add_sky_ramp(set->context);
}

static int passes_named(const brume_gpu *gpu, const char *name) {
    const brume_gpu_plan *plan = brume_gpu_get_plan(gpu);
    int count = 0;
    for (const brume_gpu_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++)
        count += pass->kind == BRUME_GPU_DRAW &&
                 strcmp(plan->variants[pass->variant].shader->name, name) == 0;
    return count;
}

static void multiple_scattering_keeps_the_rules_and_a_steady_frame_creates_nothing(void **state) {
    static const uint32_t sizes[][2] = {{1, 1}, {161, 91}, {1920, 1080}};
    static const int sources[] = {0, 3, 1, 4};
    stage *set = *state;
    for (int i = 0; i < 4 * TIERS; i++) {
        ledger book = {.limit = 1000};
        const brume_config config = counted_config(&book);
        brume_gpu *gpu;
        assert_int_equal(mock_open(&device, plain, &config, &gpu), BRUME_OK);
        build_yard(set, sizes[i / 4][0], sizes[i / 4][1]);
        int created = 0;
        for (int frame = 0; frame < 3; frame++) {
            stage_look(set, vec3_of(0.02 * frame, 2, 10), vec3_of(0, 2, 0));
            light_through_all_orders(set, i % 4);
            use_tier(set, (brume_tier)(i / 4));
            assert_int_equal(run_frame(gpu, set), BRUME_OK);
            created = frame == 0 ? device.created : created;
            assert_int_equal(device.created, created);
            book.limit = book.granted;
        }
        assert_int_equal(plan_call(gpu, set, 0), BRUME_OK);
        assert_int_equal(passes_named(gpu, "cell_arrivals"), sources[i % 4]);
        assert_int_equal(passes_named(gpu, "sweep") > 0, i % 4 > 0);
        close_device(gpu);
    }
}

static void grids_that_the_device_cannot_hold_are_refused(void **state) {
    const stage *set = *state;
    brume_grid grid = brume_grid_of(NULL, 256, 256, 65);
    grid.texture = 9;
    brume_gpu *gpu;
    assert_int_equal(mock_open(&device, plain, NULL, &gpu), BRUME_OK);
    build_yard(*state, 64, 48);
    add_smoke(set->context, &grid, vec3_of(0, 2, 0));
    assert_int_equal(plan_call(gpu, set, 0), BRUME_ERROR_LIMIT);
    assert_contains(brume_gpu_message(gpu), "4259840 voxels, but this device has room for 4194304");
    close_device(gpu);
}

static void depth_in_memory_is_uploaded_as_floats_in_its_own_row_order(void **state) {
    const uint16_t counts[2][3] = {{0, 13107, 1}, {52428, 65535, 1}};
    const float want[4] = {0, 0.2f, 0.8f, 1};
    brume_depth depth = brume_depth_of(counts, 2, 2, BRUME_UNORM16);
    depth.row_stride = sizeof counts[0];
    depth.row_order = BRUME_BOTTOM_UP;
    const brume_image result = texture(1, 2, 2);
    brume_gpu *gpu;
    assert_int_equal(mock_open(&device, plain, NULL, &gpu), BRUME_OK);
    begin_fog(*state, NULL, white_fog(1, 0));
    assert_int_equal(mock_run(gpu, brume_gpu_plan_layers(gpu, *state, &depth, &result, NULL)),
                     BRUME_OK);
    assert_memory_equal(device.first_upload, want, sizeof want);
    const brume_gpu_pass *pass = brume_gpu_get_plan(gpu)->passes;
    float row[2];
    assert_int_equal(brume_gpu_read_rows(gpu, pass->inputs[0], 1, 1, row), BRUME_OK);
    assert_memory_equal(row, want + 2, sizeof row);
    assert_int_equal(brume_gpu_read_rows(gpu, pass->inputs[0], 2, 1, row), BRUME_ERROR_INVALID);
    assert_int_equal(brume_gpu_read_rows(gpu, pass->targets[0], 0, 1, row), BRUME_ERROR_INVALID);
    close_device(gpu);
}

static void mistakes_are_named(void **state) {
    brume_gpu *gpu;
    build_yard(*state, 64, 48);
    assert_int_equal(mock_open(&device, (brume_gpu_caps){.max_texture_size = 32}, NULL, &gpu),
                     BRUME_OK);
    assert_int_equal(plan_call(gpu, *state, 0), BRUME_ERROR_LIMIT);
    assert_contains(brume_gpu_message(gpu), "64x48 is needed, but this device allows 32");
    assert_null(brume_gpu_get_plan(gpu));
    assert_int_equal(brume_gpu_run(gpu), BRUME_ERROR_ORDER);
    assert_int_equal(plan_froxels(gpu, *state, 30, 1), BRUME_ERROR_INVALID);
    assert_contains(brume_gpu_message(gpu), "must be 8 by 4 tiles");
    assert_int_equal(plan_froxels(gpu, *state, 32, NAN), BRUME_ERROR_INVALID);
    assert_contains(brume_gpu_message(gpu), "a scale above 0");
    brume_gpu_device table = mock_table(plain);
    table.version = 90102;
    assert_int_equal(brume_gpu_set_device(gpu, &table), BRUME_ERROR_INVALID);
    assert_contains(brume_gpu_message(gpu), "built for 9.1.2");
    table = mock_table(plain);
    table.run_pass = NULL;
    assert_int_equal(brume_gpu_set_device(gpu, &table), BRUME_ERROR_INVALID);
    assert_int_equal(brume_gpu_set_device(gpu, NULL), BRUME_OK);
    assert_int_equal(plan_call(gpu, *state, 0), BRUME_ERROR_ORDER);
    assert_contains(brume_gpu_message(gpu), "brume_gpu_set_device");
    close_device(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(passes_read_only_what_was_written_or_given),
        STAGE_TEST(a_failing_device_gives_its_status_and_leaks_nothing),
        STAGE_TEST(a_failing_allocator_gives_a_status_and_leaks_nothing),
        STAGE_TEST(a_steady_frame_creates_nothing_and_a_resize_keeps_no_more),
        STAGE_TEST(new_numbers_and_a_creeping_camera_create_nothing),
        STAGE_TEST(volumes_keep_the_rules_and_a_steady_frame_creates_nothing),
        STAGE_TEST(multiple_scattering_keeps_the_rules_and_a_steady_frame_creates_nothing),
        STAGE_TEST(grids_that_the_device_cannot_hold_are_refused),
        AIR_TEST(depth_in_memory_is_uploaded_as_floats_in_its_own_row_order),
        STAGE_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
