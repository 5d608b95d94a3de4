#include "scene/assets.h"

#include "scene/check.h"

#include <stdlib.h>
#include <string.h>

/* The file that a key names. Leaves *file null if the key was not given. */
static bool fetch(scene_assets *assets, const scene_block *block, const char *key,
                  scene_file_kind kind, const scene_file **file, io_error *error) {
    const scene_setting *setting = scene_block_find(block, key);
    *file = setting ? scene_shelf_file(&assets->shelf, kind, setting->value.text, error) : NULL;
    return !setting || *file || scene_fail_at(error, setting->origin);
}

bool scene_add_light(scene_assets *assets, const brume_light *light, bool casts_shadows,
                     io_error *error) {
    render_description *description = &assets->description;
    if (description->light_count == BRUME_MAX_LIGHTS)
        return io_fail(error,
                       "a scene can have at most %d lights, with its sun and its models' own",
                       BRUME_MAX_LIGHTS);
    description->lights[description->light_count++] = (render_light){*light, casts_shadows};
    return true;
}

static bool load_light(scene_assets *assets, const scene_light *given, const scene_block *block,
                       io_error *error) {
    const scene_file *cookie, *profile;
    if (!fetch(assets, block, "cookie", SCENE_FILE_COOKIE, &cookie, error) ||
        !fetch(assets, block, "ies", SCENE_FILE_IES, &profile, error))
        return false;
    brume_light light = given->light;
    light.cookie = cookie ? &cookie->cookie : NULL;
    light.ies = profile ? profile->ies : NULL;
    return scene_add_light(assets, &light, given->fittings.shadows, error) ||
           scene_fail_at(error, block->origin);
}

static render_look look_of(const scene_object *given, const scene_block *block,
                           const scene_file *texture) {
    bool is_model = given->type == SCENE_MODEL;
    return (render_look){
        .shading = scene_block_find(block, "material") ? given->material : RENDER_AS_MODELLED,
        .has_color = scene_block_find(block, "color") || (!is_model && !texture),
        .color = {(float)given->color[0], (float)given->color[1], (float)given->color[2]},
        .texture = texture ? &texture->texture : NULL,
        .repeat = {(float)given->repeat[0], (float)given->repeat[1]}};
}

static bool load_object(scene_assets *assets, const scene_object *given, const scene_block *block,
                        io_error *error) {
    const scene_file *model, *texture;
    if (!fetch(assets, block, "file", SCENE_FILE_MODEL, &model, error) ||
        !fetch(assets, block, "texture", SCENE_FILE_TEXTURE, &texture, error))
        return false;
    bool is_plane = given->type == SCENE_PLANE;
    /* A plane has no thickness, but its normal needs one. */
    const double scale[3] = {given->scale[0], is_plane ? given->scale[0] : given->scale[1],
                             given->scale[2]};
    render_object *object = &assets->description.objects[assets->description.object_count++];
    *object = (render_object){.model = model ? &model->model : NULL,
                              .place = placement_of(given->position, given->rotation, scale),
                              .look = look_of(given, block, texture),
                              .casts_shadows = given->shadows};
    if (model || (is_plane && !scene_block_find(block, "scale")))
        return true;
    object->model = scene_shelf_shape(&assets->shelf, given->type - SCENE_PLANE, error);
    return object->model != NULL;
}

bool scene_assets_load(scene_assets *assets, const scene *world, io_error *error) {
    const scene_settings *store = &world->settings;
    uint32_t width = (uint32_t)world->output.size[0], height = (uint32_t)world->output.size[1];
    *assets = (scene_assets){
        .description = {.view = {scene_camera(world, width, height), width, height,
                                 (uint32_t)world->output.samples},
                        .air = scene_air(world),
                        .lights = calloc(BRUME_MAX_LIGHTS, sizeof(render_light)),
                        .objects = calloc(world->object_count + 1, sizeof(render_object))}};
    render_description *description = &assets->description;
    memcpy(description->ambient, world->ambient.color, sizeof description->ambient);
    if (!description->lights || !description->objects)
        return io_fail(error, "out of memory");
    bool ok = !scene_is_on(world, "sun") ||
              load_light(assets, &world->sun, scene_settings_block(store, "sun"), error);
    for (size_t i = 0; ok && i < world->light_count; i++)
        ok = load_light(assets, &world->lights[i], scene_settings_item(store, "lights", i), error);
    for (size_t i = 0; ok && i < world->object_count; i++)
        ok = load_object(assets, &world->objects[i], scene_settings_item(store, "objects", i),
                         error);
    return ok;
}

void scene_assets_free(scene_assets *assets) {
    free(assets->description.lights);
    free(assets->description.objects);
    scene_shelf_free(&assets->shelf);
    *assets = (scene_assets){0};
}

static double mean_scale(const placement *place) {
    return cbrt(fabs(vec3_dot(place->x, vec3_cross(place->y, place->z))));
}

static void place_direction(const placement *place, const double own[3], double world[3]) {
    vec3_store(vec3_unit(placement_vector(place, vec3_of(own))), world);
}

/* A lamp grows with its model, which so looks the same at any scale. */
static brume_light place_light(const io_light *own, const placement *place, double light_scale) {
    double size = own->type == BRUME_LIGHT_SUN ? 1 : mean_scale(place);
    brume_light light = brume_light_of(own->type);
    vec3_store(placement_point(place, vec3_of(own->position)), light.position);
    place_direction(place, own->direction, light.direction);
    memcpy(light.color, own->color, sizeof light.color);
    light.strength = BRUME_STRENGTH_INTENSITY;
    light.intensity = own->intensity * light_scale * size * size;
    light.range = own->range * size;
    light.radius = fmax(light.radius * size, 1e-9);
    if (own->type == BRUME_LIGHT_SPOT) {
        light.cone = own->cone;
        light.penumbra = own->penumbra;
    }
    return light;
}

static bool add_lights_of_models(scene_assets *assets, const scene *world, bool with_scale,
                                 io_error *error) {
    for (size_t i = 0; i < world->object_count; i++) {
        const render_object *object = &assets->description.objects[i];
        if (!object->model || object->model->light_count == 0)
            continue;
        const scene_block *block = scene_settings_item(&world->settings, "objects", i);
        double light_scale = with_scale ? world->objects[i].light_scale : 1;
        if ((scene_block_find(block, "light_scale") != NULL) != with_scale || light_scale == 0)
            continue;
        for (size_t k = 0; k < object->model->light_count; k++) {
            brume_light light = place_light(&object->model->lights[k], &object->place, light_scale);
            if (!scene_add_light(assets, &light, true, error))
                return io_fail_in(error, "%s", world->objects[i].file);
        }
    }
    return true;
}

bool scene_add_model_lights(scene_assets *assets, const scene *world, size_t *first_unscaled,
                            io_error *error) {
    bool ok = add_lights_of_models(assets, world, true, error);
    *first_unscaled = assets->description.light_count;
    return ok && add_lights_of_models(assets, world, false, error);
}

bool scene_find_model_camera(const scene_assets *assets, io_camera *camera) {
    for (size_t i = 0; i < assets->description.object_count; i++) {
        const render_object *object = &assets->description.objects[i];
        if (!object->model || object->model->camera_count == 0)
            continue;
        const io_camera *own = object->model->cameras;
        double size = mean_scale(&object->place);
        *camera = *own;
        vec3_store(placement_point(&object->place, vec3_of(own->position)), camera->position);
        place_direction(&object->place, own->forward, camera->forward);
        place_direction(&object->place, own->up, camera->up);
        camera->ortho_height *= size;
        camera->near_plane *= size;
        camera->far_plane *= size;
        return true;
    }
    return false;
}
