/* A prepared frame as the vectors of four floats that shaders read. */
#ifndef BRUME_CORE_PACK_H
#define BRUME_CORE_PACK_H

#include "core/descriptor.h"
#include "cpu/volumes.h"

/* How many vectors a struct of kernel/packed.h takes. */
#define BRM_VECTORS(type) ((sizeof(type) + 15) / 16)

typedef struct brm_packing {
    uint32_t width, height;
    brume_depth_kind depth_kind;
    double depth_unit; /* what a raw depth of 1 stands for */
    bool is_stored;
    bool is_whole;   /* every light and its shadow maps; otherwise those with beams, and no maps */
    uint32_t lights; /* unless it is whole, the most important this many are kept */
    uint32_t ring;   /* a longer ring is averaged down to this many colours */
    const int *grid_rows; /* each medium's row in an atlas of grids, or null for its own number */
} brm_packing;

/* What the shader library's volume_list takes, with all that follows it. The fog is a medium too.
 */
size_t brm_volume_vectors(size_t lights, size_t media);

/* Writes a volume's constants and then its phases, into vectors of zeros. */
enum { BRM_VOLUME_VECTORS = BRM_VECTORS(volume_constants) + MAX_NOISE_LAYERS };
void brm_pack_volume(const brm_volume *volume, int grid_row, float *vectors);

/* How many vectors the frame takes, and then those vectors. */
size_t brm_packed_vectors(const brume_context *air, const brm_packing *how);
brume_status brm_pack(const brume_context *air, const brm_packing *how, float *vectors,
                      brm_message *message);

#endif
