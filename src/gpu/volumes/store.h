/* A frame's volumes on a GPU. All the lights take turns in the last two textures.
 *
 *     texture   a row holds
 *     volumes   a volume's constants, the phases of its noise, and then its deep map for each light
 *     grids     voxels, in the order of their memory; each grid starts a row
 *     steps     the deep_sums of each node alone; each map starts a row
 *     nodes     the same nodes, finished
 */
#ifndef BRUME_GPU_VOLUMES_STORE_H
#define BRUME_GPU_VOLUMES_STORE_H

#include "gpu/beams/light.h"

/* The inputs 2 to 4 of a shader that includes volumes.glsl. */
#define BRM_GPU_VOLUME_INPUTS [2] = "volume_texels", "node_texels", "grid_texels"

/* The blocks of one that marches, which needs the ring under aerial perspective, and the field
 * for LIGHT_DIFFUSE. */
#define BRM_GPU_VOLUME_BLOCKS "frame_block", "ring_block", "beam_block", "field_block"

typedef struct brm_gpu_volumes {
    brume_gpu_texture_id volumes, grids, steps, nodes;
    int grid_bits, grid_rows[BRM_MAX_MEDIA];
    int node_rows[BRUME_MAX_LIGHTS];
    bool has_grids;
} brm_gpu_volumes;

brume_status brm_gpu_store_volumes(const brm_gpu_frame *frame, brm_gpu_volumes *store);

/* The switch VOLUME_WORDS. */
int8_t brm_gpu_volume_words(const brume_context *air);

/* A pass of a shader that includes volumes.glsl, for a light or one of the other marches. */
brume_gpu_pass brm_gpu_volume_pass(const brm_gpu_volumes *store, const brm_gpu_light *light,
                                   const brume_gpu_shader *shader, unsigned uses);

/* Replaces the nodes with this light's. */
void brm_gpu_build_deep_maps(const brm_gpu_volumes *store, const brm_gpu_light *light);

/* Only what chooses variants, for brm_gpu_expect; and those of one light's deep maps. */
brm_gpu_volumes brm_gpu_name_volumes(const brume_context *air);
void brm_gpu_expect_deep_maps(const brm_gpu_volumes *store, const brm_gpu_light *light);

#endif
