/* A whole picture. Each sample is a pass over every pixel that gets air at its own depth, and the
 * passes are averaged. Memory does not grow with their number. */
#ifndef BRUME_SCENE_RENDER_PICTURE_H
#define BRUME_SCENE_RENDER_PICTURE_H

#include "scene/render/air.h"
#include "scene/render/geometry.h"

/* What lasts from one picture to the next. */
typedef struct render_stage {
    const render_geometry *geometry;
    const render_shadows *shadows; /* may be null */
    brume_context *air;
    render_backend *backend;                       /* null for the CPU */
    void (*report)(uint32_t done, uint32_t total); /* after each sample; may be null */
} render_stage;

/* The pictures to create, in linear light. All but the colour may be null. They start zeroed, and
 * are the caller's to free even after a failure. */
typedef struct render_film {
    io_image *color, *transmittance, *inscatter;
} render_film;

bool render_picture(const render_description *description, const render_stage *stage,
                    const render_film *film, io_error *error);

#endif
