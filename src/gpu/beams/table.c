/* The beam table of kernel/table.h, a part at a time. One pass marches every slice, and a second
 * sums the slices from the eye into the layers of a 3D texture. */
#include "gpu/beams/table.h"

#include "core/light_bounds.h"
#include "gpu/multiple/field.h"

#include "brm_gpu_beam_slices.h"
#include "brm_gpu_beam_table.h"
#include "brm_gpu_multiple_beam_slices.h"
#include "brm_gpu_volume_slices.h"

#include <string.h>

/* OpenGL ES 3.0 promises 3D textures of MAX_SIDE. A texel's slices lie in rows of ROW. */
enum { MAX_SIDE = 256, MAX_SLICES = 64, ROW = 8 };

/* Pixels from one texel to the next in a 1080p picture, and the fewest in any. */
static const double tier_cells[] = {
    [BRUME_TIER_PERFORMANCE] = 24, [BRUME_TIER_DEFAULT] = 16, [BRUME_TIER_DETAIL] = 10};
#define MIN_CELL 3.0

const brume_gpu_shader brm_own_slices_shader = {"own_slices",
                                                brm_gpu_beam_slices,
                                                {BRM_GPU_LIGHT_INPUTS},
                                                {BRM_GPU_LIGHT_BLOCKS},
                                                .defines = "#define OWN 1\n"};
const brume_gpu_shader brm_rest_slices_shader = {"rest_slices",
                                                 brm_gpu_beam_slices,
                                                 {BRM_GPU_LIGHT_INPUTS},
                                                 {BRM_GPU_LIGHT_BLOCKS},
                                                 .defines = "#define OWN 0\n"};
const brume_gpu_shader brm_diffuse_volume_slices_shader = {
    "diffuse_volume_slices",
    brm_gpu_volume_slices,
    {BRM_GPU_VOLUME_INPUTS, BRM_GPU_LIGHT_INPUTS},
    {BRM_GPU_VOLUME_BLOCKS},
    .defines = "#define READS_FIELD\n"};
const brume_gpu_shader brm_beam_table_shader = {"beam_table", brm_gpu_beam_table,
                                                .inputs = {"lit", "open", "from_eye"}};
const brume_gpu_shader brm_volume_slices_shader = {"volume_slices",
                                                   brm_gpu_volume_slices,
                                                   {BRM_GPU_VOLUME_INPUTS, BRM_GPU_LIGHT_INPUTS},
                                                   .blocks = {BRM_GPU_VOLUME_BLOCKS}};
const brume_gpu_shader brm_diffuse_beam_slices_shader = {"diffuse_beam_slices",
                                                         brm_gpu_multiple_beam_slices,
                                                         {BRM_GPU_LIGHT_INPUTS},
                                                         .blocks = {BRM_GPU_FIELD_BLOCKS}};

/* As in table.glsl. */
typedef enum part_kind { REST_PART, OWN_PART, VOLUME_PART, DIFFUSE_PART } part_kind;

typedef struct table {
    brm_gpu_frame frame;
    brm_view view;
    brm_table_lights lights;
    int size[2];
    int own_parts, slices, rest_slices, diffuse_slices;
    brm_gpu_volumes store;
    brm_gpu_field field;
} table;

static bool is_marched(const table *t) {
    const brm_air *air = &t->frame.context->air;
    return air->has_volumes && (t->lights.count > 0 || air->has_multiple);
}

/* Chooses a depth that table_layout_of cuts into just these parts, with one for each masked light.
 * Each is a whole number of passes deep. */
static void size_table(table *t, const int *given) {
    const uint32_t sides[2] = {t->view.width, t->view.height};
    const double scale = sqrt((double)sides[0] * sides[1] / (1920 * 1080));
    const double cell = fmax(tier_cells[t->frame.context->quality.tier] * scale, MIN_CELL);
    for (int axis = 0; axis < 2; axis++)
        t->size[axis] =
            given ? given[axis] : (int)fmin(fmax(round(sides[axis] / cell), 1) + 1, MAX_SIDE);
    if (is_marched(t)) {
        t->rest_slices = MAX_SLICES;
        return;
    }
    t->diffuse_slices = t->frame.context->air.has_multiple ? DIFFUSE_SLICES : 0;
    t->own_parts = t->lights.masked;
    const bool has_rest = t->lights.count > TABLE_LIGHTS;
    const int parts = t->own_parts + (has_rest ? 2 : 0);
    t->slices = has_rest ? MAX_SLICES / 2 : MAX_SLICES;
    while (parts * t->slices + t->diffuse_slices > MAX_SIDE)
        t->slices -= BRUME_GPU_TARGETS;
    t->rest_slices = has_rest ? 2 * t->slices : 0;
    /* With no part a shader reads nothing, but the host still needs a texture to bind. */
    if (parts == 0 && t->diffuse_slices == 0)
        t->rest_slices = BRUME_GPU_TARGETS;
}

static int rows_of(int slices) { return (slices + ROW - 1) / ROW; }

/* The blocks of the texels whose rays may meet a light. */
static brume_gpu_rect lit_blocks(const table *t, const brm_light *light, int slices) {
    const brm_box box = brm_light_bounds(&t->frame.context->frame.camera, &t->view, light);
    const double sides[2] = {t->view.width, t->view.height};
    int first[2], count[2];
    for (int axis = 0; axis < 2; axis++) {
        const double texels = (t->size[axis] - 1) / sides[axis];
        const double last = fmin(ceil((box.last[axis] + 1) * texels), t->size[axis] - 1);
        first[axis] = (int)fmax(box.first[axis] * texels, 0);
        count[axis] = box.first[axis] > box.last[axis] ? 0 : (int)last + 1 - first[axis];
    }
    const int rows = rows_of(slices);
    return (brume_gpu_rect){ROW * first[0], rows * first[1], ROW * count[0], rows * count[1]};
}

/* The table is small, so grey fog gets no variant of its own. */
static brume_gpu_pass slice_pass(const brm_gpu_light *light, bool is_own) {
    brume_gpu_pass pass =
        brm_gpu_light_pass(light, is_own ? &brm_own_slices_shader : &brm_rest_slices_shader,
                           BRM_GPU_USES_ALL & ~BRM_GPU_USES_CHANNELS);
    pass.is_additive = !is_own;
    return pass;
}

static brume_gpu_pass volume_slice_pass(const brm_gpu_volumes *store, const brm_gpu_light *light) {
    const brume_gpu_shader *shader = light->number == LIGHT_DIFFUSE
                                         ? &brm_diffuse_volume_slices_shader
                                         : &brm_volume_slices_shader;
    brume_gpu_pass pass = brm_gpu_volume_pass(store, light, shader, BRM_GPU_USES_ALL);
    pass.is_additive = light->number != LIGHT_TRANSMITTANCE;
    return pass;
}

/* Lights change their rank, and go out, as their numbers change. */
static void expect_slices(const brm_gpu_frame *frame) {
    const brume_context *air = frame->context;
    const brm_gpu_volumes store = brm_gpu_name_volumes(air);
    const bool has_volumes = air->air.has_volumes;
    const brume_gpu_format sums = brm_gpu_sum_format(frame->gpu);
    brm_gpu_expect(frame->gpu, (brume_gpu_pass){.shader = &brm_beam_table_shader},
                   BRUME_GPU_RGBA16F, BRUME_GPU_TARGETS);
    if (has_volumes) {
        const brm_gpu_light light = brm_gpu_name_light(frame, LIGHT_TRANSMITTANCE, true);
        brm_gpu_expect(frame->gpu, volume_slice_pass(&store, &light), BRUME_GPU_RGBA32F, 1);
    }
    for (int number = 0; number < (int)air->frame.light_count; number++) {
        const brm_gpu_light light = brm_gpu_name_light(frame, number, has_volumes);
        if (has_volumes)
            brm_gpu_expect(frame->gpu, volume_slice_pass(&store, &light), sums, 1);
        if (!has_volumes && brm_is_masked(light.light))
            brm_gpu_expect(frame->gpu, slice_pass(&light, true), BRUME_GPU_RGBA32F, 2);
        if (!has_volumes && air->frame.light_count > TABLE_LIGHTS)
            brm_gpu_expect(frame->gpu, slice_pass(&light, false), sums, 1);
    }
}

/* Replaces two targets for a light's own part, and adds to one for the rest. */
static brume_status march_slices(const table *t, uint32_t rank, bool is_own,
                                 const brume_gpu_texture_id targets[2]) {
    brume_gpu *gpu = t->frame.gpu;
    brm_gpu_light light;
    BRM_TRY(brm_gpu_take_light(&t->frame, t->lights.order[rank], &t->frame.context->beams.marching,
                               NULL, &light));
    brume_gpu_pass pass = slice_pass(&light, is_own);
    const int slices = is_own ? t->slices : t->rest_slices;
    const float constants[2][4] = {
        {(float)(t->size[0] - 1), (float)(t->size[1] - 1), (float)slices},
        {is_own ? t->lights.scales[rank] : 0, t->lights.rest.centre, t->lights.rest.scale}};
    memcpy(pass.constants, constants, sizeof constants);
    pass.targets[0] = targets[0];
    pass.targets[1] = is_own ? targets[1] : 0;
    brm_gpu_draw(gpu, &pass,
                 is_own ? brm_gpu_extent(gpu, targets[0]) : lit_blocks(t, light.light, slices));
    return BRUME_OK;
}

static void sum_slices(const table *t, part_kind kind, int first_layer,
                       const brume_gpu_texture_id inputs[3]) {
    brume_gpu *gpu = t->frame.gpu;
    brume_gpu_pass pass = {.shader = &brm_beam_table_shader};
    memcpy(pass.inputs, inputs, 3 * sizeof *inputs);
    const int slices = kind == OWN_PART       ? t->slices
                       : kind == DIFFUSE_PART ? t->diffuse_slices
                                              : t->rest_slices;
    for (int slice = 0; slice < slices; slice += BRUME_GPU_TARGETS) {
        for (int i = 0; i < BRUME_GPU_TARGETS; i++) {
            pass.targets[i] = gpu->plan.beam_table;
            pass.layers[i] = (uint16_t)(first_layer + slice + i);
        }
        const float constants[4] = {(float)slice, (float)slices, (float)kind};
        memcpy(pass.constants, constants, sizeof constants);
        brm_gpu_draw(gpu, &pass, (brume_gpu_rect){0, 0, t->size[0], t->size[1]});
    }
}

static brume_status draw_own_parts(const table *t) {
    brume_gpu_texture_id slices[3] = {0};
    for (int i = 0; i < 2; i++)
        slices[i] = brm_gpu_transient(t->frame.gpu, "beam slices", BRUME_GPU_RGBA32F,
                                      ROW * t->size[0], rows_of(t->slices) * t->size[1]);
    int part = 0;
    for (uint32_t rank = 0; part < t->own_parts; rank++) {
        const brm_light *light = &t->frame.context->lights[t->lights.order[rank]];
        if (!brm_is_masked(light))
            continue;
        BRM_TRY(march_slices(t, rank, true, slices));
        sum_slices(t, OWN_PART, part++ * t->slices, slices);
    }
    return BRUME_OK;
}

static brume_status draw_rest(const table *t) {
    const brume_gpu_texture_id sum = brm_gpu_start_sum(
        t->frame.gpu, "later beam slices", ROW * t->size[0], rows_of(t->rest_slices) * t->size[1]);
    const brume_gpu_texture_id slices[3] = {sum, sum};
    for (uint32_t rank = TABLE_LIGHTS; rank < t->lights.count; rank++)
        BRM_TRY(march_slices(t, rank, false, slices));
    sum_slices(t, REST_PART, t->own_parts * t->slices, slices);
    return BRUME_OK;
}

/* For a pass that reads slice_blocks.glsl, and spaces its slices as the rest's are. */
static void set_slices(const table *t, int slices, brume_gpu_pass *pass) {
    const float sizes[4] = {(float)(t->size[0] - 1), (float)(t->size[1] - 1), (float)slices,
                            t->lights.rest.centre};
    memcpy(pass->constants[0], sizes, sizeof sizes);
    pass->constants[1][3] = t->lights.rest.scale;
}

static void draw_diffuse_part(const table *t) {
    brume_gpu *gpu = t->frame.gpu;
    brume_gpu_pass pass =
        brm_gpu_sky_pass(&t->field, &brm_diffuse_beam_slices_shader, BRM_GPU_USES_MAPS);
    set_slices(t, t->diffuse_slices, &pass);
    for (int i = 0; i < 2; i++)
        pass.targets[i] =
            brm_gpu_transient(gpu, "diffuse beam slices", BRUME_GPU_RGBA32F, ROW * t->size[0],
                              rows_of(t->diffuse_slices) * t->size[1]);
    brm_gpu_draw(gpu, &pass, brm_gpu_extent(gpu, pass.targets[0]));
    sum_slices(t, DIFFUSE_PART, t->own_parts * t->slices + t->rest_slices, pass.targets);
}

/* Adds one march to the one of table.glsl's inputs that it belongs in. */
static brume_status march_volumes(const table *t, int number, const brume_gpu_texture_id sums[3]) {
    const brume_context *air = t->frame.context;
    light_constants constants;
    volume_march m;
    brm_volume_march(&air->air, &air->beams, number, &constants, &m);
    brm_gpu_light light;
    BRM_TRY(
        brm_gpu_take_light(&t->frame, number, &(sampling_constants){.channels = 3}, &m, &light));
    if (number >= 0)
        brm_gpu_build_deep_maps(&t->store, &light);
    if (number == LIGHT_DIFFUSE)
        brm_gpu_bind_field(&t->field, &light);
    brume_gpu_pass pass = volume_slice_pass(&t->store, &light);
    set_slices(t, t->rest_slices, &pass);
    pass.targets[0] = sums[!pass.is_additive ? 1 : m.is_aerial != 0 ? 2 : 0];
    brm_gpu_draw(t->frame.gpu, &pass,
                 number < 0 ? brm_gpu_extent(t->frame.gpu, sums[1])
                            : lit_blocks(t, light.light, t->rest_slices));
    return BRUME_OK;
}

static brume_status draw_volumes(const table *t) {
    brume_gpu_texture_id sums[3];
    const int width = ROW * t->size[0], height = rows_of(t->rest_slices) * t->size[1];
    for (int i = 0; i < 3; i++)
        sums[i] = i == 1 ? brm_gpu_transient(t->frame.gpu, "volume slices", BRUME_GPU_RGBA32F,
                                             width, height)
                         : brm_gpu_start_sum(t->frame.gpu, "volume slices", width, height);
    BRM_TRY(march_volumes(t, LIGHT_TRANSMITTANCE, sums));
    if (t->frame.context->air.has_multiple)
        BRM_TRY(march_volumes(t, LIGHT_DIFFUSE, sums));
    for (uint32_t rank = 0; rank < t->lights.count; rank++)
        BRM_TRY(march_volumes(t, t->lights.order[rank], sums));
    sum_slices(t, VOLUME_PART, 0, sums);
    return BRUME_OK;
}

brume_status brm_gpu_plan_table(brume_gpu *gpu, const brume_context *air, uint32_t width,
                                uint32_t height, const int *size, brm_gpu_volumes *store) {
    if (width < 1 || height < 1 || width > BRUME_MAX_IMAGE_SIDE || height > BRUME_MAX_IMAGE_SIDE)
        return brm_refuse(&gpu->message, "width and height must be from 1 to %d, but are %u and %u",
                          BRUME_MAX_IMAGE_SIDE, (unsigned)width, (unsigned)height);
    table t = {.lights = brm_rank_lights(air)};
    BRM_TRY(brm_gpu_bare_frame(gpu, air, width, height, &t.frame));
    BRM_TRY(brm_camera_view(&air->frame.camera, width, height, BRUME_DEPTH_VIEW_Z, 1, &t.view,
                            &gpu->message));
    size_table(&t, size);
    if (brm_gpu_foresees(gpu) && (air->frame.has_beams || air->air.has_multiple))
        expect_slices(&t.frame);
    const int depth = t.own_parts * t.slices + t.rest_slices + t.diffuse_slices;
    const brume_gpu_texture texture = {
        "beam table",        BRUME_GPU_BEAM_TABLE,      BRUME_GPU_RGBA16F,    (uint32_t)t.size[0],
        (uint32_t)t.size[1], .layers = (uint32_t)depth, .shape = BRUME_GPU_3D};
    gpu->plan.beam_table = brm_gpu_add_texture(gpu, texture, NULL);
    if (is_marched(&t) || brm_gpu_has_grid(air))
        BRM_TRY(brm_gpu_store_volumes(&t.frame, &t.store));
    *store = t.store;
    if (air->air.has_multiple) {
        BRM_TRY(brm_gpu_solve_field(&t.frame, &t.store, &t.field));
        gpu->plan.diffuse_field = brm_gpu_hand_out_field(&t.field);
    }
    if (is_marched(&t))
        return draw_volumes(&t);
    if (t.diffuse_slices > 0)
        draw_diffuse_part(&t);
    if (t.own_parts > 0)
        BRM_TRY(draw_own_parts(&t));
    return t.rest_slices > 0 ? draw_rest(&t) : BRUME_OK;
}

brume_status brume_gpu_plan_beam_table(brume_gpu *gpu, brume_context *air, uint32_t width,
                                       uint32_t height) {
    BRM_TRY(brm_gpu_begin_plan(gpu, air));
    brm_gpu_volumes store;
    return brm_gpu_end_plan(gpu, brm_gpu_plan_table(gpu, air, width, height, NULL, &store));
}
