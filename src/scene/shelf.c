#include "scene/shelf.h"

#include "io/ies.h"

#include <stdlib.h>
#include <string.h>

static bool read_file(scene_file *file, io_error *error) {
    if (file->kind == SCENE_FILE_MODEL)
        return io_read_model(file->path, &file->model, error);
    if (file->kind == SCENE_FILE_TEXTURE)
        return io_read_texture(file->path, &file->texture, error);
    if (file->kind == SCENE_FILE_IES)
        return io_read_ies(file->path, &file->ies, error);
    if (!io_read_image(file->path, &file->image, error))
        return false;
    file->cookie = io_image_view(&file->image);
    return true;
}

const scene_file *scene_shelf_file(scene_shelf *shelf, scene_file_kind kind, const char *path,
                                   io_error *error) {
    for (const scene_file *known = shelf->newest; known; known = known->older)
        if (known->kind == kind && strcmp(known->path, path) == 0)
            return known;
    scene_file *file = malloc(sizeof *file);
    if (!file) {
        io_fail(error, "out of memory");
        return NULL;
    }
    *file = (scene_file){.older = shelf->newest, .kind = kind, .path = path};
    if (!read_file(file, error)) {
        free(file);
        return NULL;
    }
    shelf->newest = file;
    return file;
}

const io_model *scene_shelf_shape(scene_shelf *shelf, render_shape shape, io_error *error) {
    if (!shelf->shapes[shape])
        shelf->shapes[shape] = render_shape_create(shape);
    if (!shelf->shapes[shape])
        io_fail(error, "out of memory");
    return shelf->shapes[shape];
}

void scene_shelf_free(scene_shelf *shelf) {
    while (shelf->newest) {
        scene_file *file = shelf->newest;
        shelf->newest = file->older;
        io_model_free(&file->model);
        io_texture_free(&file->texture);
        io_image_free(&file->image);
        brume_ies_destroy(file->ies);
        free(file);
    }
    for (int i = 0; i < RENDER_SHAPE_COUNT; i++)
        free(shelf->shapes[i]);
    *shelf = (scene_shelf){0};
}
