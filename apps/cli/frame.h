/* Adding air to one frame, from its files to its outputs. */
#ifndef BRUME_CLI_FRAME_H
#define BRUME_CLI_FRAME_H

#include "io/image.h"
#include "remarks.h"
#include "scene/render/air.h"
#include "scene/scene.h"

typedef struct frame_job {
    const char *input, *output;
    const scene *world;      /* names the depth file and the passes */
    render_backend *backend; /* null for the CPU */
} frame_job;

/* Every output is checked before anything is read, and the picture is written last. */
bool frame_run(const frame_job *job, brume_context *air, remarks *said, io_error *error);

#endif
