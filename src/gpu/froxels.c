/* T and L on a grid of points in the view, for surfaces whose shaders cannot hold the library. */
#include "gpu/beams/table.h"
#include "gpu/images.h"

#include "core/pack.h"

#include "brm_gpu_froxels.h"

/* As in froxels.glsl. */
enum { CONSTANT_WIDTH = 256 };

const brume_gpu_shader brm_froxels_shader = {"froxels",
                                             brm_gpu_froxels,
                                             {"beam_table", "constant_texels", "grid_texels"},
                                             .shape = BRUME_GPU_3D};

enum { COLUMNS = BRUME_GPU_FROXEL_COLUMNS, ROWS = BRUME_GPU_FROXEL_SLICES / COLUMNS };

/* A texture holds any number of volumes, which a block would not. */
static brume_status add_constants(brume_gpu *gpu, const brume_context *air, const brm_packing *how,
                                  brume_gpu_texture_id *texture) {
    uint32_t rows = 4; /* a power of two, so that one more volume seldom needs a new texture */
    while ((size_t)rows * CONSTANT_WIDTH < brm_packed_vectors(air, how))
        rows *= 2;
    const size_t bytes = (size_t)rows * CONSTANT_WIDTH * sizeof(float[4]);
    BRM_TRY(brm_gpu_reserve(gpu, &gpu->packed_library, bytes, &gpu->message));
    float *vectors = memset(gpu->packed_library.items, 0, bytes);
    BRM_TRY(brm_pack(air, how, vectors, &gpu->message));
    const brume_image image =
        brume_image_of(vectors, CONSTANT_WIDTH, rows, BRUME_FLOAT32, BRUME_RGBA);
    return brm_gpu_image_input(gpu, &image, "library constants", texture);
}

static brume_status take_targets(brume_gpu *gpu, const brume_gpu_froxels *froxels,
                                 brume_gpu_pass *pass, int tile[2]) {
    const brume_image *const given[2] = {froxels->transmittance, froxels->inscatter};
    if (!given[0] || given[0]->width % COLUMNS || given[0]->height % ROWS ||
        given[0]->width < 2 * COLUMNS || given[0]->height < 2 * ROWS ||
        given[0]->width > 256 * COLUMNS || given[0]->height > 256 * ROWS)
        return brm_refuse(&gpu->message,
                          "transmittance must be %d by %d tiles, of 2 to 256 texels a side",
                          COLUMNS, ROWS);
    const brume_depth size = {.width = given[0]->width, .height = given[0]->height};
    for (int i = 0; i < 2; i++) {
        brm_gpu_image target;
        BRM_TRY(brm_gpu_take_image(gpu, given[i], &size, i ? "inscatter" : "transmittance", true,
                                   &target));
        pass->targets[i] = target.texture;
    }
    if (pass->targets[0] == pass->targets[1])
        return brm_refuse(&gpu->message,
                          "transmittance and inscatter must not be the same texture");
    tile[0] = (int)size.width / COLUMNS;
    tile[1] = (int)size.height / ROWS;
    return BRUME_OK;
}

static brume_status plan_froxels(brume_gpu *gpu, const brume_context *air,
                                 const brume_gpu_froxels *froxels) {
    if (!froxels || !isfinite(froxels->nearest + froxels->scale + froxels->growth) ||
        froxels->nearest < 0 || froxels->scale <= 0 || froxels->growth < 0)
        return brm_refuse(&gpu->message, "froxels must have a scale above 0, and a nearest and a "
                                         "growth of at least 0, all finite");
    brume_gpu_pass pass = {.shader = &brm_froxels_shader};
    int tile[2] = {0};
    BRM_TRY(take_targets(gpu, froxels, &pass, tile));
    brm_gpu_volumes store;
    BRM_TRY(brm_gpu_plan_table(gpu, air, froxels->width, froxels->height, tile, &store));
    const brm_packing how = {
        froxels->width,         froxels->height,        BRUME_DEPTH_VIEW_Z,          1,
        .lights = TABLE_LIGHTS, .ring = BRUME_MAX_RING, .grid_rows = store.grid_rows};
    pass.inputs[0] = gpu->plan.beam_table;
    BRM_TRY(add_constants(gpu, air, &how, &pass.inputs[1]));
    pass.inputs[2] = store.grids;
    pass.switches[SWITCH_VOLUMES] = (int8_t)air->air.has_volumes;
    pass.switches[SWITCH_VOLUME_WORDS] = brm_gpu_volume_words(air);
    pass.switches[SWITCH_GRIDS] = (int8_t)store.has_grids;
    pass.switches[SWITCH_DROPLETS] = (int8_t)(air->droplets.count > 0);
    const float constants[2][4] = {
        {(float)froxels->nearest, (float)froxels->scale, (float)froxels->growth,
         (float)store.grid_bits},
        {(float)tile[0], (float)tile[1], COLUMNS, BRUME_GPU_FROXEL_SLICES - 1}};
    memcpy(pass.constants, constants, sizeof constants);
    brm_gpu_draw(gpu, &pass, brm_gpu_extent(gpu, pass.targets[0]));
    return BRUME_OK;
}

brume_status brume_gpu_plan_froxels(brume_gpu *gpu, brume_context *air,
                                    const brume_gpu_froxels *froxels) {
    BRM_TRY(brm_gpu_begin_plan(gpu, air));
    return brm_gpu_end_plan(gpu, plan_froxels(gpu, air, froxels));
}
