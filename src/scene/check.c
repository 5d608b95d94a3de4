#include "scene/check.h"

scene_origin scene_origin_of(const scene_block *block, const char *key) {
    const scene_setting *setting = scene_block_find(block, key);
    return setting ? setting->origin : block->origin;
}

bool scene_blame(const scene_block *block, const char *key, const char *problem, io_error *error) {
    scene_origin origin = scene_origin_of(block, key);
    io_fail(error, "%s %s", scene_label_of(block->section, key, origin).text, problem);
    return scene_fail_at(error, origin);
}

static bool check_light(const scene_light *given, const scene_block *block, io_error *error) {
    if (given->fittings.cookie && given->light.type != BRUME_LIGHT_SPOT)
        return scene_blame(block, "cookie", "needs a light of type spot", error);
    if (given->fittings.ies && given->light.type == BRUME_LIGHT_SUN)
        return scene_blame(block, "ies", "needs a light of type spot or point", error);
    return true;
}

static bool check_object(const scene_object *object, const scene_block *block, io_error *error) {
    bool is_model = object->type == SCENE_MODEL;
    if (is_model && !object->file)
        return scene_blame(block, "file", "is missing: a model needs its file", error);
    if (!is_model && object->file)
        return scene_blame(block, "file",
                           "needs an object of type model; a picture goes in texture", error);
    if (!is_model && scene_block_find(block, "light_scale"))
        return scene_blame(block, "light_scale", "needs an object of type model", error);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(object->scale[axis]) < 1e-9 && (object->type != SCENE_PLANE || axis != 1))
            return scene_blame(block, "scale", "must be 1e-9 or more in size, along each axis",
                               error);
    return true;
}

bool scene_check_lists(const scene *world, io_error *error) {
    const scene_settings *store = &world->settings;
    for (size_t i = 0; i < world->light_count; i++)
        if (!check_light(&world->lights[i], scene_settings_item(store, "lights", i), error))
            return false;
    for (size_t i = 0; i < world->object_count; i++)
        if (!check_object(&world->objects[i], scene_settings_item(store, "objects", i), error))
            return false;
    return true;
}
