/* glTF's hierarchy of nodes: where meshes stand, and its cameras and KHR_lights_punctual lights. */
#include "io/model_job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double degrees_per_radian = 57.29577951308232;

/* A node that is waiting its turn. */
typedef struct visit {
    const json_t *index;
    io_frame parent;
} visit;

/* Leaves the defaults in `values` if the key is absent. */
static bool read_numbers(const json_t *object, const char *key, size_t count, double *values,
                         io_error *error) {
    const json_t *value = io_json_at(object, key);
    for (size_t i = 0; value && i < count; i++) {
        const json_t *number = count == 1 ? value : json_array_get(value, i);
        if (!json_is_number(number) || json_array_size(value) > count)
            return count == 1 ? io_fail(error, "%s must be a number", key)
                              : io_fail(error, "%s must be %zu numbers", key, count);
        values[i] = json_number_value(number);
    }
    return true;
}

static const json_t *element(const io_model_job *job, const char *list, const json_t *index) {
    const json_t *items = io_json_at(job->gltf, list);
    const json_t *item = json_array_get(items, (size_t)json_integer_value(index));
    if (json_is_integer(index) && json_is_object(item))
        return item;
    io_fail(job->error, "an index into %s must be a whole number below %zu", list,
            json_array_size(items));
    return NULL;
}

static bool read_local_frame(const json_t *node, io_frame *frame, io_error *error) {
    double shift[3] = {0}, q[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1}, matrix[16] = {0};
    if (!read_numbers(node, "translation", 3, shift, error) ||
        !read_numbers(node, "rotation", 4, q, error) ||
        !read_numbers(node, "scale", 3, scale, error) ||
        !read_numbers(node, "matrix", 16, matrix, error))
        return false;
    double norm = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    double twice = norm > 0 ? 2 / norm : 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        frame->columns[i][i] = scale[i] * (1 - twice * (q[j] * q[j] + q[k] * q[k]));
        frame->columns[i][j] = scale[i] * twice * (q[i] * q[j] + q[k] * q[3]);
        frame->columns[i][k] = scale[i] * twice * (q[i] * q[k] - q[j] * q[3]);
        frame->columns[3][i] = shift[i];
    }
    for (size_t i = 0; i < 4 && io_json_at(node, "matrix"); i++)
        memcpy(frame->columns[i], matrix + 4 * i, sizeof frame->columns[i]);
    return true;
}

static io_frame compose(const io_frame *parent, const io_frame *child) {
    io_frame frame = {{{0}}};
    memcpy(frame.columns[3], parent->columns[3], sizeof frame.columns[3]);
    for (int column = 0; column < 4; column++)
        for (int k = 0; k < 3; k++)
            for (int i = 0; i < 3; i++)
                frame.columns[column][i] += parent->columns[k][i] * child->columns[column][k];
    return frame;
}

/* Cameras and lights look along their node's -z, and take no scale from it. */
static bool read_pose(const io_frame *frame, double position[3], double forward[3], double up[3],
                      io_error *error) {
    const double *y = frame->columns[1], *z = frame->columns[2];
    double y_length = hypot(y[0], hypot(y[1], y[2])), z_length = hypot(z[0], hypot(z[1], z[2]));
    for (int i = 0; i < 3; i++) {
        position[i] = frame->columns[3][i];
        forward[i] = 0 - z[i] / z_length;
        up[i] = y[i] / y_length;
        if (!isfinite(position[i] + forward[i] + up[i]))
            return io_fail(error, "a scale of 0 or infinity leaves its camera or light no aim");
    }
    return true;
}

/* A long name is cut between two characters. */
static void copy_name(const json_t *item, const json_t *node, char name[IO_MODEL_NAME_SIZE]) {
    const json_t *own = io_json_at(item, "name");
    const char *text = json_string_value(own ? own : io_json_at(node, "name"));
    if (!text)
        return;
    size_t length = strnlen(text, IO_MODEL_NAME_SIZE - 1);
    while ((text[length] & 0xc0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++)
        name[i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
}

static bool is_type(const json_t *item, const char *type) {
    const char *text = json_string_value(io_json_at(item, "type"));
    return text && strcmp(text, type) == 0;
}

static bool read_lens(const json_t *item, io_camera *camera, io_error *error) {
    camera->is_orthographic = is_type(item, "orthographic");
    const json_t *lens = io_json_at(item, camera->is_orthographic ? "orthographic" : "perspective");
    double yfov = 0, xmag = 0, ymag = 0;
    camera->far_plane = INFINITY;
    if (!read_numbers(lens, "yfov", 1, &yfov, error) ||
        !read_numbers(lens, "aspectRatio", 1, &camera->aspect, error) ||
        !read_numbers(lens, "xmag", 1, &xmag, error) ||
        !read_numbers(lens, "ymag", 1, &ymag, error) ||
        !read_numbers(lens, "znear", 1, &camera->near_plane, error) ||
        !read_numbers(lens, "zfar", 1, &camera->far_plane, error))
        return false;
    if (camera->near_plane < 0 || camera->far_plane <= camera->near_plane || camera->aspect < 0)
        return io_fail(error, "its camera needs 0 <= znear < zfar, and no negative aspectRatio");
    camera->fov = yfov * degrees_per_radian;
    if (!camera->is_orthographic)
        return (camera->fov > 0 && camera->fov < 180) ||
               io_fail(error, "its camera's yfov must be between 0 and pi");
    camera->ortho_height = 2 * fabs(ymag);
    camera->aspect = fabs(xmag / ymag);
    return (isfinite(camera->aspect) && isfinite(camera->ortho_height)) ||
           io_fail(error, "its camera's ymag must be above 0");
}

static bool read_cone(const json_t *item, io_light *light, io_error *error) {
    double inner = 0, outer = 45 / degrees_per_radian;
    if (!read_numbers(item, "spot.innerConeAngle", 1, &inner, error) ||
        !read_numbers(item, "spot.outerConeAngle", 1, &outer, error))
        return false;
    light->cone = fmin(2 * outer * degrees_per_radian, 179);
    light->penumbra = fmax(0, fmin(1 - inner / outer, 1));
    return outer > 0 || io_fail(error, "its light's outerConeAngle must be above 0");
}

static bool read_lamp(const json_t *item, io_light *light, io_error *error) {
    light->color[0] = light->color[1] = light->color[2] = light->intensity = 1;
    if (!read_numbers(item, "color", 3, light->color, error) ||
        !read_numbers(item, "intensity", 1, &light->intensity, error) ||
        !read_numbers(item, "range", 1, &light->range, error))
        return false;
    if (fmin(fmin(light->color[0], light->color[1]), fmin(light->color[2], light->intensity)) < 0)
        return io_fail(error, "its light's color and intensity must not be negative");
    if (light->range <= 0)
        light->range = INFINITY;
    if (is_type(item, "spot")) {
        light->type = BRUME_LIGHT_SPOT;
        return read_cone(item, light, error);
    }
    light->type = is_type(item, "point") ? BRUME_LIGHT_POINT : BRUME_LIGHT_SUN;
    return is_type(item, "point") || is_type(item, "directional") ||
           io_fail(error, "its light's type must be directional, point or spot");
}

static bool read_contents(io_model_job *job, const json_t *node, size_t at, const io_frame *frame) {
    io_model *model = job->model;
    const json_t *index = io_json_at(node, "mesh");
    if (index) {
        if (!element(job, "meshes", index))
            return false;
        job->placements[job->placement_count++] =
            (io_placement){(size_t)json_integer_value(index), *frame};
    }
    index = io_json_at(node, "camera");
    if (index) {
        const json_t *item = element(job, "cameras", index);
        io_camera *camera = &model->cameras[model->camera_count++];
        camera->node = at;
        copy_name(item, node, camera->name);
        if (!item || !read_lens(item, camera, job->error) ||
            !read_pose(frame, camera->position, camera->forward, camera->up, job->error))
            return false;
    }
    index = io_json_at(node, "extensions.KHR_lights_punctual.light");
    if (!index)
        return true;
    const json_t *item = element(job, "extensions.KHR_lights_punctual.lights", index);
    io_light *light = &model->lights[model->light_count++];
    double up[3];
    copy_name(item, node, light->name);
    return item && read_lamp(item, light, job->error) &&
           read_pose(frame, light->position, light->direction, up, job->error);
}

/* Depth first, with a stack of its own, as a chain of nodes may be of any length. A tree reaches
 * each of the file's `room` nodes at most once. */
static bool walk(io_model_job *job, const json_t *roots, visit *stack, size_t room) {
    const json_t *children = roots;
    io_frame frame = IO_IDENTITY, local;
    for (size_t waiting = 0;;) {
        if (json_array_size(children) > room)
            return io_fail(job->error, "its nodes are not a tree: one is missing, has two parents "
                                       "or holds itself");
        room -= json_array_size(children);
        for (size_t i = json_array_size(children); i-- > 0;)
            stack[waiting++] = (visit){json_array_get(children, i), frame};
        if (waiting == 0)
            return true;
        const visit *next = &stack[--waiting];
        const json_t *node = element(job, "nodes", next->index);
        if (!node)
            return false;
        bool ok = read_local_frame(node, &local, job->error);
        if (ok)
            frame = compose(&next->parent, &local);
        size_t at = (size_t)json_integer_value(next->index);
        if (!ok || !read_contents(job, node, at, &frame))
            return io_fail_in(job->error, "node %zu", at);
        children = io_json_at(node, "children");
    }
}

bool io_read_gltf_nodes(io_model_job *job) {
    const json_t *chosen = io_json_at(job->gltf, "scene");
    const json_t *scene = chosen ? element(job, "scenes", chosen)
                                 : json_array_get(io_json_at(job->gltf, "scenes"), 0);
    if (!scene)
        return chosen ? false : io_fail(job->error, "it has no scene");
    size_t count = json_array_size(io_json_at(job->gltf, "nodes"));
    io_model *model = job->model;
    visit *stack = io_allocate(count, sizeof *stack, job->error);
    job->placements = io_allocate(count, sizeof *job->placements, job->error);
    model->cameras = io_allocate(count, sizeof *model->cameras, job->error);
    model->lights = io_allocate(count, sizeof *model->lights, job->error);
    bool ok = stack && job->placements && model->cameras && model->lights &&
              walk(job, io_json_at(scene, "nodes"), stack, count);
    free(stack);
    return ok;
}
