/* The context: the host's callbacks, the frame as it was described, and the frame as prepared. */
#ifndef BRUME_CORE_CONTEXT_H
#define BRUME_CORE_CONTEXT_H

#include "core/camera.h"
#include "core/image.h"

typedef enum brm_medium_slot { BRM_NO_MEDIUM, BRM_HOLDS_FOG, BRM_HOLDS_AERIAL } brm_medium_slot;

/* Checked copies of the caller's descriptors. */
typedef struct brm_frame {
    brm_camera camera;
    brm_medium_slot medium;
    brume_fog fog;
    brume_aerial aerial;
    bool has_ramp;
    brume_ramp ramp;
    brume_backdrop backdrop; /* its image and ring are the two below */
    brume_image backdrop_image;
    float ring[3][BRUME_MAX_RING + 2];
    uint32_t light_count;
    brume_light lights[BRUME_MAX_LIGHTS];
} brm_frame;

typedef enum brm_stage { BRM_NO_FRAME, BRM_DESCRIBED, BRM_PREPARED } brm_stage;

struct brume_context {
    brume_config config; /* with its instruction set chosen */
    const brm_kernels *kernels;
    brm_codes codes;
    brm_message message;
    brm_stage stage;
    brm_frame frame;
    brm_air air; /* for linear light */
};

/* BRUME_OK if `air` is a context whose frame has begun. Clears its message. */
brume_status brm_enter_frame(brume_context *air);

/* Through the host's parallel_for, if it gave one. */
void brm_run_tasks(const brume_context *air, uint32_t count, brume_task *task, void *work);

/* The frame's constants, for blending linear light or stored values. */
brm_air brm_prepare_air(const brume_context *air, bool is_stored);

#endif
