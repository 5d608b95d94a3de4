/* Plans for whole pictures. Each ends in one pass that finds every pixel's air and applies it. */
#include "gpu/beams.h"
#include "gpu/reduce.h"

#include "brm_gpu_composite.h"

#include <string.h>

enum { COLOR_INPUT = 1, BACKDROP_INPUT = 2, PLANE_INPUT = 3, REDUCED_INPUT = 7 };

#define COMPOSITE_SHADER(name, layers)                                                             \
    const brume_gpu_shader brm_##name##_shader = {                                                 \
        #name,                                                                                     \
        brm_gpu_composite,                                                                         \
        {"depth_texture", "color_texture", "backdrop_texture", "light_plane", "shadowed_plane",    \
         "empty_light_plane", "empty_shadowed_plane", "reduced_depth"},                            \
        {"frame_block", "ring_block"},                                                             \
        .defines = "#define LAYERS " #layers "\n"}

COMPOSITE_SHADER(composite, 0);
COMPOSITE_SHADER(one_layer, 1);
COMPOSITE_SHADER(two_layers, 2);

/* The shader's `pass`. */
typedef struct pass_constants {
    float reading[4], writing[2][4], backdrop_reading[4];
    float backdrop_scale[2], is_premultiplied, first_is_inscatter;
    float reduced_size[2], air_covers;
} pass_constants;

typedef struct composite {
    brm_gpu_frame frame;
    const brm_air *air; /* for its switches */
    bool is_stored;
    bool has_color; /* otherwise it writes T and L */
    bool reads_target;
    brume_gpu_texture_id planes[BRM_GPU_BEAM_PLANES];
    brume_gpu_texture_id color, backdrop, reduced_depth;
    uint64_t backdrop_handle; /* if it is the host's texture */
    pass_constants constants;
} composite;

static brume_status take_backdrop(composite *job) {
    const brm_gpu_frame *frame = &job->frame;
    if (!job->air->ramp_shows_sky || job->air->backdrop.kind == BRUME_BACKDROP_COLOR)
        return BRUME_OK;
    const brm_gpu_image backdrop = {.image = frame->context->frame.backdrop_image};
    brm_gpu_reading(job->constants.backdrop_reading, &backdrop, job->is_stored);
    if (job->air->backdrop.kind == BRUME_BACKDROP_SCREEN) {
        job->constants.backdrop_scale[0] = (float)backdrop.image.width / frame->constants.width;
        job->constants.backdrop_scale[1] = (float)backdrop.image.height / frame->constants.height;
    }
    job->backdrop_handle = backdrop.image.planes[0] ? 0 : backdrop.image.texture;
    return brm_gpu_image_input(frame->gpu, &backdrop.image, "backdrop.image", &job->backdrop);
}

/* `color` is null unless it glows. */
static brume_status sample_reduced(composite *job, const uint32_t size[2],
                                   const brm_gpu_image *color) {
    brm_gpu_frame frame = job->frame;
    brm_gpu_image glowing = color ? *color : (brm_gpu_image){0};
    BRM_TRY(brm_gpu_reduce(&frame, size, color ? &glowing : NULL));
    job->reduced_depth = frame.depth;
    job->constants.reduced_size[0] = (float)size[0];
    job->constants.reduced_size[1] = (float)size[1];
    return brm_gpu_plan_beams(&frame, color ? &glowing : NULL, job->planes);
}

static brume_status sample(composite *job, brume_context *air, const brm_gpu_image *color) {
    const brm_view *view = &job->frame.view;
    uint32_t size[2];
    if (!brm_reduced_size(air, view, size))
        return brm_gpu_plan_beams(&job->frame, color, job->planes);
    air->frame.camera.held_aspect = (double)view->width / view->height;
    const brume_status status = sample_reduced(job, size, color);
    air->frame.camera.held_aspect = 0;
    return status;
}

/* All that comes before the last pass. `color` is null for layers. */
static brume_status start(brume_gpu *gpu, brume_context *air, const brume_depth *depth,
                          const brm_gpu_image *color, bool is_stored, composite *job) {
    const bool has_glow = !is_stored && brm_has_glow(&air->air);
    *job = (composite){.air = &air->air, .is_stored = is_stored};
    BRM_TRY(brm_gpu_picture_frame(gpu, air, depth, is_stored, &job->frame));
    BRM_TRY(take_backdrop(job));
    if (brm_gpu_foresees(gpu))
        brm_gpu_expect_beams(&job->frame, has_glow && color);
    return brm_is_sampled(&air->air) ? sample(job, air, has_glow ? color : NULL) : BRUME_OK;
}

/* A switch that is cheap to take both ways stays a uniform, which keeps the variants few. So does
 * whether fog is grey. */
static void set_switches(const composite *job, int8_t *switches) {
    const pass_constants *pass = &job->constants;
    const brm_air *air = job->air;
    const float reading = pass->reading[3],
                writing = fmaxf(pass->writing[0][3], pass->writing[1][3]);
    switches[SWITCH_MEDIUM] = (int8_t)(air->kind == BRM_GREY_FOG ? BRM_FOG : air->kind);
    switches[SWITCH_RING] = (int8_t)(air->kind == BRM_AERIAL && air->ring.count > 0);
    switches[SWITCH_RAMP] = (int8_t)air->has_ramp;
    switches[SWITCH_SKY] = (int8_t)(air->ramp_shows_sky ? 1 + (job->backdrop != 0) : 0);
    switches[SWITCH_BEAMS] = (int8_t)brm_is_sampled(air);
    switches[SWITCH_DARK_VEIL] = (int8_t)air->has_aerial_shadows;
    switches[SWITCH_VOLUMES] = (int8_t)air->has_volumes;
    switches[SWITCH_REDUCED] = (int8_t)(job->reduced_depth != 0);
    switches[SWITCH_CODED] =
        (int8_t)(reading + writing + pass->backdrop_reading[3] > 0 || job->is_stored);
    switches[SWITCH_SRGB_FORMAT] = (int8_t)(reading >= BRM_GPU_CODE || writing >= 2 * BRM_GPU_CODE);
}

/* Beams come and go as their lights are dimmed, and so does a sun's shadow in aerial perspective.
 */
static void expect_other_weather(const composite *job, brume_gpu_pass pass) {
    const brume_context *air = job->frame.context;
    if (job->air != &air->air || !air->frame.has_beams || !brm_gpu_foresees(job->frame.gpu))
        return;
    for (int lit = 0; lit < (air->air.kind == BRM_AERIAL ? 3 : 2); lit++) {
        pass.switches[SWITCH_BEAMS] = (int8_t)(lit > 0 || air->air.has_volumes);
        pass.switches[SWITCH_DARK_VEIL] = (int8_t)(lit > 1);
        pass.switches[SWITCH_REDUCED] =
            (int8_t)(pass.switches[SWITCH_BEAMS] && air->quality.resolution < 1);
        brm_gpu_draw(job->frame.gpu, &pass, (brume_gpu_rect){0});
    }
}

static brume_status draw(const composite *job, const brm_gpu_image *targets, int count) {
    brume_gpu *gpu = job->frame.gpu;
    brume_gpu_pass pass = brm_gpu_frame_pass(&job->frame, job->has_color ? &brm_composite_shader
                                                          : count == 1   ? &brm_one_layer_shader
                                                                         : &brm_two_layers_shader);
    set_switches(job, pass.switches);
    for (int i = 0; i < count; i++) {
        if (job->backdrop_handle && targets[i].info.handle == job->backdrop_handle)
            return brm_refuse(&gpu->message,
                              "backdrop.image must not be the texture that is drawn");
        pass.targets[i] = targets[i].texture;
    }
    pass.inputs[COLOR_INPUT] = job->color;
    pass.inputs[BACKDROP_INPUT] = job->backdrop;
    pass.inputs[REDUCED_INPUT] = job->reduced_depth;
    pass.reads_target = job->reads_target;
    memcpy(pass.inputs + PLANE_INPUT, job->planes, sizeof job->planes);
    memcpy(pass.constants, &job->constants, sizeof job->constants);
    brm_gpu_draw(gpu, &pass, brm_gpu_rect_of(&targets[0].image));
    expect_other_weather(job, pass);
    return BRUME_OK;
}

/* Replaces `color` with a copy, which the same shader draws through a vacuum. */
static brume_status copy_color(const brm_gpu_frame *frame, brm_gpu_image *color) {
    static const brm_air vacuum = {.kind = BRM_VACUUM};
    const composite copy = {*frame,
                            &vacuum,
                            .has_color = true,
                            .color = color->texture,
                            .constants.reading = {(float)color->image.viewport.x,
                                                  (float)color->image.viewport.y, 1,
                                                  (float)(BRM_GPU_CODE * color->info.is_srgb)},
                            .constants.writing = {{0, 0, 1}}};
    color->texture = brm_gpu_transient(frame->gpu, "colour copy", color->info.copy_format,
                                       (int)color->image.width, (int)color->image.height);
    color->info.is_srgb = false;
    color->image.viewport = (brume_viewport){0};
    return draw(&copy, color, 1);
}

static bool lie_alike(const brume_image *a, const brume_image *b) {
    return a->row_order == b->row_order && a->viewport.x == b->viewport.x &&
           a->viewport.y == b->viewport.y;
}

static brume_status plan_apply(brume_gpu *gpu, brume_context *air, const brume_image *color,
                               const brume_depth *given_depth, const brume_image *result) {
    brume_depth depth;
    brm_gpu_image from, to;
    BRM_TRY(brm_any_depth_take_in(&depth, given_depth, "depth", &gpu->message));
    BRM_TRY(brm_gpu_take_image(gpu, color, &depth, "color", false, &from));
    BRM_TRY(brm_gpu_take_image(gpu, result, &depth, "result", true, &to));

    /* A vacuum only copies, so it has no need to decode what it would encode again. */
    const brume_image *in = &from.image, *out = &to.image;
    bool is_vacuum = !brm_has_air(&air->air);
    bool is_stored = in->encoding == BRUME_STORED ||
                     (is_vacuum && in->encoding == BRUME_SRGB && out->encoding != BRUME_LINEAR);
    bool is_in_place = from.info.handle == to.info.handle, moves = !lie_alike(in, out);
    composite job;
    BRM_TRY(start(gpu, air, &depth, &from, is_stored, &job));
    if (is_vacuum && is_in_place && in->encoding == out->encoding && !moves)
        return BRUME_OK;
    job.reads_target = is_in_place && !moves && gpu->device.caps.can_read_target;
    if (is_in_place && !job.reads_target)
        BRM_TRY(copy_color(&job.frame, &from));
    job.has_color = true;
    job.color = from.texture;
    brm_gpu_reading(job.constants.reading, &from, is_stored);
    brm_gpu_writing(job.constants.writing[0], gpu, &to, is_stored);
    job.constants.air_covers = gpu->air_covers;
    job.constants.is_premultiplied =
        (float)(in->alpha == BRUME_ALPHA_PREMULTIPLIED && brm_has_alpha(in));
    return draw(&job, &to, 1);
}

static brume_status draw_layers(composite *job, const brm_gpu_image *layers, int count) {
    for (int i = 0; i < count; i++)
        brm_gpu_writing(job->constants.writing[i], job->frame.gpu, &layers[i],
                        layers[i].image.encoding == BRUME_STORED);
    return draw(job, layers, count);
}

static brume_status plan_layers(brume_gpu *gpu, brume_context *air, const brume_depth *given_depth,
                                const brume_image *transmittance, const brume_image *inscatter) {
    brume_depth depth;
    brm_gpu_image both[2] = {0}, *t = &both[0], *l = &both[1];
    BRM_TRY(brm_any_depth_take_in(&depth, given_depth, "depth", &gpu->message));
    if (transmittance)
        BRM_TRY(brm_gpu_take_image(gpu, transmittance, &depth, "transmittance", true, t));
    if (inscatter)
        BRM_TRY(brm_gpu_take_image(gpu, inscatter, &depth, "inscatter", true, l));
    if (transmittance && inscatter && t->info.handle == l->info.handle)
        return brm_refuse(&gpu->message,
                          "transmittance and inscatter must not be the same texture");
    if (!transmittance && !inscatter)
        return BRUME_OK;
    composite job;
    BRM_TRY(start(gpu, air, &depth, NULL, l->image.encoding == BRUME_STORED, &job));
    if (transmittance && inscatter && !t->is_framebuffer && !l->is_framebuffer &&
        lie_alike(&t->image, &l->image))
        return draw_layers(&job, both, 2);
    if (transmittance)
        BRM_TRY(draw_layers(&job, t, 1));
    job.constants.first_is_inscatter = 1;
    return inscatter ? draw_layers(&job, l, 1) : BRUME_OK;
}

brume_status brume_gpu_plan_apply(brume_gpu *gpu, brume_context *air, const brume_image *color,
                                  const brume_depth *depth, const brume_image *result) {
    BRM_TRY(brm_gpu_begin_plan(gpu, air));
    return brm_gpu_end_plan(gpu, plan_apply(gpu, air, color, depth, result));
}

brume_status brume_gpu_plan_layers(brume_gpu *gpu, brume_context *air, const brume_depth *depth,
                                   const brume_image *transmittance, const brume_image *inscatter) {
    BRM_TRY(brm_gpu_begin_plan(gpu, air));
    return brm_gpu_end_plan(gpu, plan_layers(gpu, air, depth, transmittance, inscatter));
}
