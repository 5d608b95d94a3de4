#include "gpu/volumes/store.h"

#include "gpu/volumes/grids.h"

#include "brm_gpu_volume_deep_maps.h"

#include <string.h>

/* As in volumes.glsl. */
enum {
    NODE_WIDTH = 2048,
    MAP_COLUMN = BRM_VOLUME_VECTORS,
    MAP_VECTORS = BRM_VECTORS(deep_map_constants)
};
_Static_assert(MAP_COLUMN + BRUME_MAX_LIGHTS * MAP_VECTORS <= 2048, "a row fits any device");

enum { VOLUME_WORDS = 9 };
_Static_assert(32 * VOLUME_WORDS >= BRM_MAX_MEDIA, "a set has a bit for each volume");

enum { VOLUME_INPUT = 2, NODE_INPUT, GRID_INPUT };

const brume_gpu_shader brm_deep_maps_shader = {"deep_maps",
                                               brm_gpu_volume_deep_maps,
                                               {BRM_GPU_VOLUME_INPUTS},
                                               .blocks = {BRM_GPU_LIGHT_BLOCKS}};

/* Sizes come in powers of two, so that a volume or a light more seldom needs a new texture. */
static int roomy(int count) {
    int room = 8;
    while (room < count)
        room *= 2;
    return room;
}

static void pack_volume(const brume_context *air, int number, int grid_row, float (*row)[4],
                        int node_rows[BRUME_MAX_LIGHTS]) {
    const brm_volumes *volumes = &air->volumes;
    brm_pack_volume(&volumes->items[number], grid_row, *row);
    for (int light = 0; air->air.has_volumes && light < (int)air->frame.light_count; light++) {
        deep_map_constants map = volumes->maps[light * volumes->count + number].constants;
        map.first = (float)node_rows[light];
        node_rows[light] +=
            ((int)(map.nodes.x * map.nodes.y * map.nodes.z) + NODE_WIDTH - 1) / NODE_WIDTH;
        memcpy(row[MAP_COLUMN + light * MAP_VECTORS], &map, sizeof map);
    }
}

/* Maps change size as things move, so their textures only grow, and by more than they need. */
static void add_node_textures(brume_gpu *gpu, const brume_context *air, brm_gpu_volumes *store) {
    int rows = 1;
    for (uint32_t i = 0; i < air->frame.light_count; i++)
        if (brm_has_beam(&air->lights[i]) && store->node_rows[i] > rows)
            rows = store->node_rows[i];
    if (gpu->node_rows < rows)
        gpu->node_rows = (int)fmax(rows, fmin(1.25 * rows, gpu->device.caps.max_texture_size));
    store->steps =
        brm_gpu_transient(gpu, "deep steps", BRUME_GPU_RG32F, NODE_WIDTH, gpu->node_rows);
    store->nodes = brm_gpu_transient(gpu, "deep maps", BRUME_GPU_R32F, NODE_WIDTH, gpu->node_rows);
}

brm_gpu_volumes brm_gpu_name_volumes(const brume_context *air) {
    brm_gpu_volumes store = {0};
    for (int n = 0; n < air->volumes.count; n++)
        store.has_grids = store.has_grids || air->volumes.items[n].grid.width > 0;
    return store;
}

brume_status brm_gpu_store_volumes(const brm_gpu_frame *frame, brm_gpu_volumes *store) {
    brume_gpu *gpu = frame->gpu;
    const brume_context *air = frame->context;
    *store = brm_gpu_name_volumes(air);
    BRM_TRY(brm_gpu_store_grids(gpu, &air->volumes, &store->grids, &store->grid_bits,
                                store->grid_rows));

    const int width = MAP_COLUMN + roomy((int)air->frame.light_count) * MAP_VECTORS;
    const int height = roomy(air->volumes.count);
    const size_t bytes = (size_t)width * height * sizeof(float[4]);
    BRM_TRY(brm_gpu_reserve(gpu, &gpu->packed_volumes, bytes, &gpu->message));
    float(*texels)[4] = memset(gpu->packed_volumes.items, 0, bytes);
    for (int n = 0; n < air->volumes.count; n++)
        pack_volume(air, n, store->grid_rows[n], texels + (ptrdiff_t)n * width, store->node_rows);
    const brume_image image =
        brume_image_of(texels, (uint32_t)width, (uint32_t)height, BRUME_FLOAT32, BRUME_RGBA);
    add_node_textures(gpu, air, store);
    return brm_gpu_image_input(gpu, &image, "volumes", &store->volumes);
}

int8_t brm_gpu_volume_words(const brume_context *air) {
    return air->volumes.count <= 32 ? 1 : VOLUME_WORDS;
}

brume_gpu_pass brm_gpu_volume_pass(const brm_gpu_volumes *store, const brm_gpu_light *light,
                                   const brume_gpu_shader *shader, unsigned uses) {
    const int count = light->frame->context->volumes.count;
    const bool reads_ring = shader->blocks[BRM_GPU_RING_BLOCK] &&
                            light->frame->ring_block.size > 0 &&
                            (light->kind == LIGHT_SUN || light->kind == LIGHT_EMISSION);
    brume_gpu_pass pass = brm_gpu_light_pass(light, shader, uses);
    pass.switches[SWITCH_VOLUME_WORDS] = brm_gpu_volume_words(light->frame->context);
    pass.switches[SWITCH_GRIDS] = (int8_t)store->has_grids;
    pass.switches[SWITCH_RING] = (int8_t)reads_ring;
    pass.inputs[VOLUME_INPUT] = store->volumes;
    if (light->number >= 0 && store->node_rows[light->number] > 0)
        pass.inputs[NODE_INPUT] = store->nodes;
    pass.inputs[GRID_INPUT] = store->grids;
    pass.constants[1][0] = (float)count;
    pass.constants[1][1] = (float)(MAP_COLUMN + light->number * MAP_VECTORS);
    pass.constants[1][2] = (float)store->grid_bits;
    return pass;
}

static brume_gpu_pass deep_map_pass(const brm_gpu_volumes *store, const brm_gpu_light *light,
                                    bool sums) {
    brume_gpu_pass pass =
        brm_gpu_volume_pass(store, light, &brm_deep_maps_shader, sums ? 0 : BRM_GPU_USES_KIND);
    pass.switches[SWITCH_SUMS] = (int8_t)sums;
    pass.inputs[NODE_INPUT] = sums ? store->steps : 0;
    pass.targets[0] = sums ? store->nodes : store->steps;
    return pass;
}

void brm_gpu_expect_deep_maps(const brm_gpu_volumes *store, const brm_gpu_light *light) {
    brm_gpu_expect(light->frame->gpu, deep_map_pass(store, light, false), BRUME_GPU_RG32F, 1);
    brm_gpu_expect(light->frame->gpu, deep_map_pass(store, light, true), BRUME_GPU_R32F, 1);
}

void brm_gpu_build_deep_maps(const brm_gpu_volumes *store, const brm_gpu_light *light) {
    const brume_gpu_rect rows = {0, 0, NODE_WIDTH, store->node_rows[light->number]};
    for (int sums = 0; sums < 2; sums++) {
        const brume_gpu_pass pass = deep_map_pass(store, light, sums);
        brm_gpu_draw(light->frame->gpu, &pass, rows);
    }
}
