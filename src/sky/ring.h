/* The horizon's colours. */
#ifndef BRUME_SKY_RING_H
#define BRUME_SKY_RING_H

#include "core/descriptor.h"

/* As brume_ring_from_image. `message` may be null. */
brume_status brm_read_ring(const brume_image *image, double rotation, float *ring, size_t count,
                           brm_message *message);

#endif
