/* What a command makes of a scene: its files, its geometry and its shadows. */
#ifndef BRUME_STUDIO_STUDIO_H
#define BRUME_STUDIO_STUDIO_H

#include "scene/assets.h"
#include "scene/render/shadows.h"
#include "studio/remarks.h"

typedef struct studio {
    scene_assets assets;
    render_geometry geometry;
    render_shadows *shadows;
} studio;

/* How much of a scene a command uses. */
typedef enum studio_use { STUDIO_AIR, STUDIO_SHADOWS, STUDIO_PICTURE } studio_use;

/* Reads the scene's files, warns of idle keys, and lifts the default quality to `detail`. A studio
 * starts as {0}, and must be closed even after a failure. */
bool studio_open(studio *s, const scene *world, studio_use use, remarks *said, io_error *error);
void studio_close(studio *s);

/* What studio_open does once the files are read. */
void studio_review(studio *s, const scene *world, studio_use use, remarks *said);

/* Fits shadow maps to the air that the description's view shows, down to a depth that is not of
 * the scene's objects. */
bool studio_shade(studio *s, const io_depth *depth, brume_context *air, io_error *error);

/* Warns of beams that have no light. */
void studio_remark_on_beams(const studio *s, remark *warning);

#endif
