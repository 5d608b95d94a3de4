/* The device table of brume/gpu.h, over the executors in src/webgl.ts and src/webgpu.ts. */
#include "web.h"

#include <string.h>

/* A pass as src/executor.ts reads it, in words. Textures are handles, and 0 is none. */
typedef struct flat_pass {
    uint32_t program; /* 0 to clear */
    uint32_t is_additive;
    brume_gpu_rect viewport;
    uint32_t targets[BRUME_GPU_TARGETS], layers[BRUME_GPU_TARGETS];
    uint32_t inputs[BRUME_GPU_INPUTS];
    uint32_t block_offsets[BRUME_GPU_BLOCKS];
    float constants[BRUME_GPU_PASS_VECTORS][4];
} flat_pass;

/* The face of a cube that a shader must copy, or -1. */
IMPORT(int, check_texture, uint32_t handle, const char *name, uint32_t width, uint32_t height,
       uint32_t layers);
/* A brume_gpu_format, plus SRGB_FLAG if the device decodes it. */
IMPORT(uint32_t, describe_image, uint32_t handle, const char *name);
enum { SRGB_FLAG = 16 };
IMPORT(uint32_t, create_texture, uint32_t format, uint32_t width, uint32_t height, uint32_t layers,
       const char *name);
IMPORT(void, destroy_texture, uint32_t handle);
IMPORT(uint32_t, create_program, const char *name, const char *text, const char *preamble,
       const char *const *inputs, const char *const *blocks);
IMPORT(void, destroy_program, uint32_t handle);
IMPORT(void, upload_rows, uint32_t handle, uint32_t first, uint32_t count, const float *texels,
       uint32_t row_length);
IMPORT(void, begin_passes, const void *constants, size_t bytes, size_t most_passes);
IMPORT(void, run_pass, const flat_pass *pass);
/* Whether one of those threw. JavaScript keeps the error, and throws it again after the call. */
IMPORT(bool, has_failed, void);

static brume_status outcome(void) { return js_has_failed() ? BRUME_ERROR_DEVICE : BRUME_OK; }

/* What one pixel of a pass may write, in all its targets. */
static uint32_t most_target_bytes;

static brume_status check_texture(brume_gpu *gpu, brume_gpu_texture *texture) {
    (void)gpu;
    const int face = js_check_texture((uint32_t)texture->handle, texture->name, texture->width,
                                      texture->height, texture->layers);
    if (face >= 0) {
        texture->shape = BRUME_GPU_CUBE;
        texture->layer = (uint32_t)face;
    }
    return outcome();
}

static brume_status describe_image(brume_gpu *gpu, uint64_t handle, const char *name,
                                   brume_gpu_image_info *info) {
    (void)gpu;
    const uint32_t found = js_describe_image((uint32_t)handle, name);
    const brume_gpu_format format = (brume_gpu_format)(found % SRGB_FLAG);
    *info = (brume_gpu_image_info){handle, format, format == BRUME_GPU_RGBA8, found >= SRGB_FLAG};
    return outcome();
}

static brume_status create_texture(brume_gpu *gpu, const brume_gpu_texture *texture,
                                   uint64_t *handle) {
    (void)gpu;
    *handle = js_create_texture(texture->format, texture->width, texture->height, texture->layers,
                                texture->name);
    return outcome();
}

static void destroy_texture(brume_gpu *gpu, uint64_t handle) {
    (void)gpu;
    js_destroy_texture((uint32_t)handle);
}

static brume_status create_program(brume_gpu *gpu, const brume_gpu_variant *variant,
                                   uint64_t *handle) {
    (void)gpu;
    const brume_gpu_shader *shader = variant->shader;
    char preamble[BRUME_GPU_PREAMBLE_BYTES];
    brume_gpu_preamble(variant, true, preamble);
    *handle =
        js_create_program(shader->name, shader->text, preamble, shader->inputs, shader->blocks);
    return outcome();
}

static void destroy_program(brume_gpu *gpu, uint64_t handle) {
    (void)gpu;
    js_destroy_program((uint32_t)handle);
}

static brume_status upload_rows(brume_gpu *gpu, const brume_gpu_texture *texture, uint32_t first,
                                uint32_t count, const float *texels, uint32_t row_length) {
    (void)gpu;
    js_upload_rows((uint32_t)texture->handle, first, count, texels, row_length);
    return outcome();
}

static brume_status begin_passes(brume_gpu *gpu, const brume_gpu_plan *plan) {
    (void)gpu;
    js_begin_passes(plan->constants, plan->constant_bytes, BRUME_GPU_TARGETS * plan->pass_count);
    return outcome();
}

/* A host's target is counted as the widest. */
static uint32_t texel_bytes(const brume_gpu_texture *texture) {
    static const uint32_t bytes[BRUME_GPU_HOST_FORMATS] = {2, 4, 8, 4, 8, 16, 4, 8, 16, 8};
    return texture->kind == BRUME_GPU_HOST_TEXTURE ? 16 : bytes[texture->format];
}

/* Both APIs want a pass's targets to be of one size, and WebGPU limits their bytes. This puts into
 * `flat` as many as can go together from `next` on, and returns the one after them. */
static int take_targets(const brume_gpu_plan *plan, const brume_gpu_pass *pass, int next,
                        flat_pass *flat) {
    const brume_gpu_texture *first = &plan->textures[pass->targets[next]];
    memset(flat->targets, 0, sizeof flat->targets);
    for (uint32_t bytes = 0; next < BRUME_GPU_TARGETS && pass->targets[next]; next++) {
        const brume_gpu_texture *target = &plan->textures[pass->targets[next]];
        bytes += texel_bytes(target);
        if (target->width != first->width || target->height != first->height ||
            bytes > most_target_bytes)
            break;
        flat->targets[next] = (uint32_t)target->handle;
        flat->layers[next] = pass->layers[next];
    }
    return next;
}

static brume_status run_pass(brume_gpu *gpu, const brume_gpu_plan *plan,
                             const brume_gpu_pass *pass) {
    (void)gpu;
    flat_pass flat = {.is_additive = pass->is_additive, .viewport = pass->viewport};
    if (pass->kind == BRUME_GPU_DRAW)
        flat.program = (uint32_t)plan->variants[pass->variant].handle;
    for (int i = 0; i < BRUME_GPU_INPUTS; i++)
        flat.inputs[i] = (uint32_t)plan->textures[pass->inputs[i]].handle;
    for (int i = 0; i < BRUME_GPU_BLOCKS; i++)
        flat.block_offsets[i] = pass->blocks[i].offset;
    memcpy(flat.constants, pass->constants, sizeof flat.constants);
    for (int next = 0; next < BRUME_GPU_TARGETS && pass->targets[next];) {
        next = take_targets(plan, pass, next, &flat);
        js_run_pass(&flat);
    }
    return outcome();
}

/* Forgets the textures and programs of the device before. */
EXPORT(void, set_device, uint32_t max_texture_size, bool has_float_blend, uint32_t target_bytes) {
    const brume_gpu_device device = {BRUME_GPU_VERSION,
                                     {max_texture_size, has_float_blend,
                                      .always_encodes_srgb = true, .compiles_on_demand = true},
                                     check_texture,
                                     describe_image,
                                     create_texture,
                                     destroy_texture,
                                     create_program,
                                     destroy_program,
                                     upload_rows,
                                     begin_passes,
                                     run_pass};
    most_target_bytes = target_bytes;
    brume_gpu_set_device(web.gpu, &device);
}

static bool run(brume_status planned) {
    return (planned == BRUME_OK && brume_gpu_run(web.gpu) == BRUME_OK) ||
           io_fail(&web.error, "%s", brume_gpu_message(web.gpu));
}

EXPORT(bool, gpu_apply, bool air_covers) {
    brume_gpu_let_air_cover(web.gpu, air_covers);
    return run(brume_gpu_plan_apply(web.gpu, web.air, &web.images[WEB_COLOR],
                                    &web.depths[WEB_PICTURE_DEPTH], &web.images[WEB_RESULT]));
}

/* Returns its handle. */
EXPORT(uint32_t, gpu_beam_table, uint32_t width, uint32_t height) {
    if (!run(brume_gpu_plan_beam_table(web.gpu, web.air, width, height)))
        return 0;
    const brume_gpu_plan *plan = brume_gpu_get_plan(web.gpu);
    return (uint32_t)plan->textures[plan->beam_table].handle;
}

/* T goes to the colour's image, and L to the result's. */
EXPORT(bool, gpu_froxels, uint32_t width, uint32_t height, double nearest, double scale,
       double growth) {
    const brume_gpu_froxels froxels = {
        width, height, nearest, scale, growth, &web.images[WEB_COLOR], &web.images[WEB_RESULT]};
    return run(brume_gpu_plan_froxels(web.gpu, web.air, &froxels));
}
