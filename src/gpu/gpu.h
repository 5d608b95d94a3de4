/* What a brume_gpu holds: its device, the latest plan, and the device's objects. */
#ifndef BRUME_GPU_GPU_H
#define BRUME_GPU_GPU_H

#include "core/context.h"

#include <brume/gpu.h>
#include <string.h>

/* An array that keeps its memory from frame to frame. */
typedef struct brm_gpu_list {
    void *items;
    size_t count, capacity_bytes;
} brm_gpu_list;

struct brume_gpu {
    brume_config config;
    brm_message message;
    brume_gpu_device device; /* of version 0 if there is none */
    bool air_covers;

    /* The plan. `uploads` has a brm_pixels for each texture, of width 0 for the grids, and
     * `constants` counts bytes. */
    brm_gpu_list textures, uploads, variants, passes, constants;
    brume_gpu_plan plan;
    bool has_plan;
    brume_status recording_status; /* the first failure while recording, and its message */
    brm_message recording_message;

    /* Working memory of frame.c, froxels.c, beams/, volumes/ and upload.c. */
    brm_gpu_list packed_frame, packed_library, lights, packed_volumes, grids, staging;
    int node_rows;     /* the height of the deep maps' textures, which only grows */
    int table_rows[5]; /* the height of each texture of beams/epipolar.h, which only grows */

    /* The device's objects, for run.c. */
    brm_gpu_list cached_textures, cached_programs;
    uint64_t run_count;

    uint64_t state[]; /* the device's own */
};

/* Whether the device creates it, rather than the host. */
static inline bool brm_gpu_is_owned(const brume_gpu_texture *texture) {
    return texture->kind != BRUME_GPU_HOST_TEXTURE && texture->kind != BRUME_GPU_FRAMEBUFFER;
}

static inline bool brm_gpu_is_same_variant(const brume_gpu_variant *a, const brume_gpu_variant *b) {
    return a->shader == b->shader && memcmp(a->switches, b->switches, sizeof a->switches) == 0 &&
           a->target_count == b->target_count && a->is_additive == b->is_additive &&
           memcmp(a->formats, b->formats, sizeof a->formats) == 0;
}

/* Makes room for `bytes` in all, and keeps what the list held. */
brume_status brm_gpu_reserve(brume_gpu *gpu, brm_gpu_list *list, size_t bytes,
                             brm_message *message);

/* Destroys every cached texture and program. */
void brm_gpu_empty_caches(brume_gpu *gpu);

#endif
