/* The rules that no single key's range can state. */
#ifndef BRUME_SCENE_CHECK_H
#define BRUME_SCENE_CHECK_H

#include "scene/scene.h"

/* Fails with "KEY PROBLEM", at the place where that key was given. */
bool scene_blame(const scene *world, const char *section, const char *key, const char *problem,
                 io_error *error);

bool scene_check_camera(const scene *world, io_error *error);

#endif
