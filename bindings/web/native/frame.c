/* Describing a frame: start, then its volumes' places, then begin, then its lights. */
#include "web.h"

#include "render/air.h"
#include "render/volumes.h"

#include <string.h>

static brume_camera camera;
static brume_light light;
static brume_shadow_map maps[BRUME_MAX_SHADOW_MAPS];
static uint32_t map_count;

/* With the camera of the options, for a picture of this size. A reach above 0 is R, unless the
 * options give that. */
EXPORT(void, start, uint32_t width, uint32_t height, double time, double reach) {
    camera = scene_camera(&web.world, width, height);
    camera.time = time;
    if (reach > 0 && !scene_knows_reach(&web.world))
        camera.target_distance = reach;
    memcpy(web.volumes, web.given_volumes, web.world.volume_count * sizeof *web.volumes);
    map_count = 0;
}

/* The numbers are the view and then the projection. */
EXPORT(void, set_matrices, brume_clip_range clip_range) {
    camera.target_distance = scene_reach(&camera);
    camera.reach = BRUME_REACH_GIVEN;
    camera.kind = BRUME_CAMERA_MATRICES;
    camera.clip_range = clip_range;
    memcpy(camera.view, web.numbers, sizeof camera.view);
    memcpy(camera.projection, web.numbers + 16, sizeof camera.projection);
}

/* The numbers are a matrix, which is applied after the volume's own keys. A layer stays level. */
EXPORT(void, move_volume, size_t index) {
    render_air_volume *volume = &web.volumes[index];
    const placement outer = placement_of_matrix(web.numbers), own = render_volume_place(volume);
    volume->place = placement_within(&outer, &own);
    volume->is_placed = volume->keys.shape != BRUME_SHAPE_LAYER;
    const placement *p = &volume->place;
    vec_store(p->origin, volume->keys.position);
    if (!volume->is_placed)
        vec_store((vec){vec_length(p->x), vec_length(p->y), vec_length(p->z)}, volume->keys.size);
}

EXPORT(void, set_grid, size_t index, const float *values, uint32_t handle, uint32_t width,
       uint32_t height, uint32_t depth) {
    web.volumes[index].grid = brume_grid_of(values, width, height, depth);
    web.volumes[index].grid.texture = handle;
}

/* Its depth has its number. The numbers are its matrix, and then x, y, width and height. */
EXPORT(void, add_map, brume_clip_range clip_range, double bias) {
    brume_shadow_map *map = &maps[map_count];
    *map = brume_shadow_map_of(&web.depths[map_count++], web.numbers, clip_range);
    map->x = (uint32_t)web.numbers[16];
    map->y = (uint32_t)web.numbers[17];
    map->width = (uint32_t)web.numbers[18];
    map->height = (uint32_t)web.numbers[19];
    map->bias = bias;
}

/* The maps so far are its sky maps. Where the options give no light from above, the numbers are it.
 */
static bool light_air(const brume_multiple *given, double indoors) {
    brume_multiple multiple = *given;
    const bool has_ambient = scene_is_on(&web.world, "ambient");
    if (multiple.sky_source != BRUME_GIVEN)
        memcpy(multiple.sky, has_ambient ? web.world.ambient.color : web.numbers,
               sizeof multiple.sky);
    multiple.sky_source = BRUME_GIVEN;
    multiple.indoors = indoors;
    brume_multiple_set_sky_maps(&multiple, maps, map_count);
    return web_check(brume_set_multiple(web.air, &multiple));
}

/* The numbers are the sky's light and then the background, where the options give none. So too
 * are the tier and the resolution. */
EXPORT(bool, begin, brume_tier tier, double resolution, double indoors) {
    const scene *world = &web.world;
    render_air settings = scene_air(world);
    settings.volumes = web.volumes;
    settings.volume_count = world->volume_count;
    if (!scene_is_given(world, "beams", "quality"))
        settings.quality.tier = tier;
    if (!scene_is_given(world, "beams", "resolution"))
        settings.quality.resolution = resolution;
    if (!scene_is_on(world, "background"))
        memcpy(settings.backdrop.color, web.numbers + 3, sizeof settings.backdrop.color);
    bool ok =
        render_begin_air(&settings, &camera, web.air, &web.error) &&
        (!settings.multiple || light_air(settings.multiple, indoors)) &&
        (!scene_is_on(world, "sun") || web_check(brume_add_light(web.air, &world->sun.light)));
    for (size_t i = 0; ok && i < world->light_count; i++)
        ok = web_check(brume_add_light(web.air, &world->lights[i].light));
    return ok;
}

/* ---- A light: start, its keys, its maps and cookie, and add ---- */

static const brume_param *light_key(uint32_t index) {
    return brume_section_param(brume_section_named("light"), index);
}

/* Null past the last, and empty for a key that takes no numbers. */
EXPORT(const char *, light_key_name, uint32_t index) {
    const brume_param *key = light_key(index);
    return !key ? NULL : key->type == BRUME_PARAM_CHOICE ? "" : key->name;
}

EXPORT(uint32_t, light_key_count, uint32_t index) { return light_key(index)->count; }

EXPORT(void, start_light, brume_light_type type) {
    light = brume_light_of(type);
    map_count = 0;
}

EXPORT(void, set_light_key, uint32_t index) {
    brume_param_store(light_key(index), &light, web.numbers);
}

EXPORT(bool, add_light, bool has_cookie) {
    light.cookie = has_cookie ? &web.images[WEB_COOKIE] : NULL;
    brume_light_set_shadows(&light, maps, map_count);
    return web_check(brume_add_light(web.air, &light));
}
