/* The beam table, for a plan that goes on to read it. */
#ifndef BRUME_GPU_BEAMS_TABLE_H
#define BRUME_GPU_BEAMS_TABLE_H

#include "gpu/volumes/store.h"

/* Sets the plan's beam_table, for a picture of this width and height. `size` is the table's own, or
 * null to follow the tier. `store` gets the frame's grids. */
brume_status brm_gpu_plan_table(brume_gpu *gpu, const brume_context *air, uint32_t width,
                                uint32_t height, const int *size, brm_gpu_volumes *store);

#endif
