/* A scene with every default filled in, ready to be described to the core:
 *
 *     scene_load(&world, path, &flags, &error);
 *     brume_camera camera = scene_camera(&world, width, height);
 *     scene_describe(&world, &camera, air, &error);
 *     scene_free(&world);
 */
#ifndef BRUME_SCENE_SCENE_H
#define BRUME_SCENE_SCENE_H

#include "scene/settings.h"

/* The camera keys that scene_camera turns into a brume_camera's. Each counts only when given. */
typedef struct scene_rig {
    uint32_t struct_size;
    double rotation[3];
    double hfov;
    double lens, sensor_width;
    double intrinsics[4];
} scene_rig;

typedef struct scene_background {
    uint32_t struct_size;
    double color[3];
} scene_background;

typedef enum scene_depth_kind {
    SCENE_DEPTH_Z,
    SCENE_DEPTH_RANGE,
    SCENE_DEPTH_INVERSE,
    SCENE_DEPTH_DEVICE
} scene_depth_kind;

typedef enum scene_missing { SCENE_MISSING_SKY, SCENE_MISSING_FILL } scene_missing;

typedef struct scene_depth {
    uint32_t struct_size;
    scene_depth_kind kind;
    scene_missing missing; /* counts only when given: otherwise it depends on the file */
    const char *file, *channel;
    double scale, offset; /* a value is raw * scale + offset */
} scene_depth;

typedef enum scene_blend { SCENE_BLEND_LINEAR, SCENE_BLEND_STORED } scene_blend;

typedef enum scene_tonemap {
    SCENE_TONEMAP_NONE,
    SCENE_TONEMAP_ACES,
    SCENE_TONEMAP_REINHARD
} scene_tonemap;

typedef struct scene_output {
    uint32_t struct_size;
    scene_blend blend;
    scene_tonemap tonemap;
    double exposure;                               /* stops */
    const char *transmittance, *inscatter, *depth; /* files for those passes, or null */
} scene_output;

typedef struct scene_format {
    uint32_t struct_size;
    int32_t version;
} scene_format;

/* A section that is off holds its defaults. */
typedef struct scene {
    scene_settings settings; /* the flags laid over the file; owns every string below */
    scene_format format;
    brume_camera camera; /* as its keys were given: draw with scene_camera's */
    scene_rig rig;
    brume_fog fog;
    brume_aerial aerial;
    brume_ramp ramp;
    brume_light sun;
    brume_light *lights; /* without `sun` */
    size_t light_count;
    scene_background background;
    scene_depth depth;
    scene_output output;
} scene;

/* Reads the file, lays the flags over it and resolves them. `path` and `flags` may be null, and are
 * not kept. After a failure there is nothing to free, though scene_free does no harm. */
bool scene_load(scene *world, const char *path, const scene_settings *flags, io_error *error);
void scene_free(scene *world);

/* As in scene_is_on(world, "fog") and scene_is_given(world, "depth", "missing"). */
bool scene_is_on(const scene *world, const char *section);
bool scene_is_given(const scene *world, const char *section, const char *key);

/* The camera for a picture of this size. Where R is not known, it is 1. */
brume_camera scene_camera(const scene *world, uint32_t width, uint32_t height);

/* Whether a target or a target distance gives R. If not, a caller that can measure it sets the
 * camera's `reach` and `target_distance`. */
bool scene_knows_reach(const scene *world);

/* Begins a frame and sets its medium, ramp and lights. Its backdrop is scene_backdrop's, which a
 * caller that has a sky may add to and set again. */
bool scene_describe(const scene *world, const brume_camera *camera, brume_context *air,
                    io_error *error);
brume_backdrop scene_backdrop(const scene *world);

#endif
