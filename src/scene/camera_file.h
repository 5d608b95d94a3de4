/* camera.file, which is read into camera keys with keyframes: those of scene_settings.filed. */
#ifndef BRUME_SCENE_CAMERA_FILE_H
#define BRUME_SCENE_CAMERA_FILE_H

#include "scene/scene.h"

/* Needs the scene's own camera keys to be resolved. Reads nothing if the settings came with the
 * same file already read. */
bool scene_read_camera_file(scene *world, io_error *error);

/* A key that the file gives and the scene does not overrule, or null. */
const scene_setting *scene_filed_camera_key(const scene *world, const char *key);

#endif
