/* The host's shadow maps, turned into planes in the air's axes. */
#ifndef BRUME_CORE_SHADOW_MAP_H
#define BRUME_CORE_SHADOW_MAP_H

#include "core/camera.h"
#include "cpu/beams.h"

/* `lamp` is the light's position in the air's axes, or null for a sun. */
brume_status brm_shadow_take_in(brm_shadow *taken, const brume_shadow_map *given,
                                const brm_camera *camera, const vec *lamp, brm_message *message);

#endif
