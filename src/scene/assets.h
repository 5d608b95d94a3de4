/* From a scene to the renderer's description of it, with the files that it names read in. */
#ifndef BRUME_SCENE_ASSETS_H
#define BRUME_SCENE_ASSETS_H

#include "scene/scene.h"
#include "scene/shelf.h"

typedef struct scene_assets {
    render_description description; /* its objects are the scene's, in the same order */
    scene_shelf shelf;
} scene_assets;

/* Borrows from the scene. It must be freed even after a failure. */
bool scene_assets_load(scene_assets *assets, const scene *world, io_error *error);
void scene_assets_free(scene_assets *assets);

/* Adds one more light. Fails past BRUME_MAX_LIGHTS. */
bool scene_add_light(scene_assets *assets, const brume_light *light, bool casts_shadows,
                     io_error *error);

/* Adds the models' own lights. Those with no light_scale come last, from *first_unscaled on, and
 * are as strong as their files say. */
bool scene_add_model_lights(scene_assets *assets, const scene *world, size_t *first_unscaled,
                            io_error *error);

/* The first camera of the first model that has one, placed in the world. False if there is none. */
bool scene_find_model_camera(const scene_assets *assets, io_camera *camera);

#endif
