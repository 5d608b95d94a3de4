/* The scene's readers of files. The web has none, and options.c refuses the keys that name one. */
#include "config/camera_file.h"
#include "config/tree.h"

char *scene_file_text(const char *path, size_t *size, io_error *error) {
    *size = 0;
    io_fail(error, "%s cannot be read on the web", path);
    return NULL;
}

bool scene_read_camera_file(scene *world, io_error *error) {
    (void)world, (void)error;
    return true;
}

const scene_setting *scene_filed_camera_key(const scene *world, const char *key) {
    (void)world, (void)key;
    return NULL;
}
