/* Choosing a build of the kernels at run time. */
#ifndef BRUME_CPU_DISPATCH_H
#define BRUME_CPU_DISPATCH_H

#include "cpu/beams.h"

typedef struct brm_unit {
    const brm_kernels *air;
    const brm_beam_kernels *beams;
} brm_unit;

/* Null for an instruction set that was not built, or that this processor lacks. */
brm_unit brm_unit_for(brume_isa isa);

#endif
