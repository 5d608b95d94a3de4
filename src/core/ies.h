/* An IES profile as the kernels read it. */
#ifndef BRUME_CORE_IES_H
#define BRUME_CORE_IES_H

#include <brume/brume.h>

/* Intensity over its peak, on an even grid that is read bilinearly. Rows run from 0 to 180 degrees
 * away from the lamp's direction. Columns run from -180 to 180 degrees round it, as atan2(up,
 * right) seen from the lamp. Both include their two ends, so there are at least two of each. */
struct brume_ies {
    brume_ies_info info;
    void (*release)(void *user, void *block);
    void *user;
    uint32_t rows, columns;
    float table[];
};

#endif
