/* Creating a brume_gpu, and giving it a device. */
#include "gpu/gpu.h"

#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

brume_status brume_gpu_create(const brume_config *config, size_t state_bytes, brume_gpu **gpu) {
    if (!gpu)
        return BRUME_ERROR_INVALID;
    *gpu = NULL;
    brume_config ours = brume_config_default();
    if (config)
        BRM_TRY(brm_take_in(&ours, sizeof ours, config, "config", NULL));
    if (!ours.allocate != !ours.release || state_bytes > SIZE_MAX - sizeof **gpu)
        return BRUME_ERROR_INVALID;
    *gpu = brm_allocate(&ours, sizeof **gpu + state_bytes);
    if (!*gpu)
        return BRUME_ERROR_MEMORY;
    memset(*gpu, 0, sizeof **gpu + state_bytes);
    (*gpu)->config = ours;
    return BRUME_OK;
}

void *brume_gpu_state(brume_gpu *gpu) { return gpu ? gpu->state : NULL; }

void brume_gpu_destroy(brume_gpu *gpu) {
    if (!gpu)
        return;
    brm_gpu_empty_caches(gpu);
    const brume_config config = gpu->config;
    const brm_gpu_list *const lists[] = {
        &gpu->textures,      &gpu->uploads,      &gpu->variants,        &gpu->passes,
        &gpu->constants,     &gpu->packed_frame, &gpu->packed_volumes,  &gpu->grids,
        &gpu->lights,        &gpu->staging,      &gpu->cached_textures, &gpu->cached_programs,
        &gpu->packed_library};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        brm_release(&config, lists[i]->items);
    brm_release(&config, gpu);
}

static bool is_complete(const brume_gpu_device *device) {
    return device->check_texture && device->describe_image && device->create_texture &&
           device->destroy_texture && device->create_program && device->destroy_program &&
           device->upload_rows && device->begin_passes && device->run_pass;
}

brume_status brume_gpu_set_device(brume_gpu *gpu, const brume_gpu_device *device) {
    if (!gpu)
        return BRUME_ERROR_INVALID;
    if (device && device->version != BRUME_GPU_VERSION)
        return brm_refuse(&gpu->message,
                          "libbrume is version %s, but the GPU back end was built for %u.%u.%u",
                          brume_version(), (unsigned)device->version / 10000,
                          (unsigned)device->version / 100 % 100, (unsigned)device->version % 100);
    if (device && !is_complete(device))
        return brm_refuse(&gpu->message, "a function of device is null");
    if (device)
        gpu->message.text[0] = '\0';
    gpu->device = device ? *device : (brume_gpu_device){0};
    gpu->cached_textures.count = gpu->cached_programs.count = 0;
    memset(gpu->table_rows, 0, sizeof gpu->table_rows);
    gpu->node_rows = 0;
    gpu->has_plan = false;
    return BRUME_OK;
}

void brume_gpu_compile_on_demand(brume_gpu *gpu, bool is_on) {
    if (gpu)
        gpu->device.caps.compiles_on_demand = is_on;
}

void brume_gpu_let_air_cover(brume_gpu *gpu, bool is_on) {
    if (gpu)
        gpu->air_covers = is_on;
}

const char *brume_gpu_message(const brume_gpu *gpu) {
    return gpu ? gpu->message.text : "the back end is null";
}

brume_status brume_gpu_fail(brume_gpu *gpu, brume_status status, const char *format, ...) {
    if (gpu) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(gpu->message.text, sizeof gpu->message.text, format, arguments);
        va_end(arguments);
    }
    return status;
}

brume_status brm_gpu_reserve(brume_gpu *gpu, brm_gpu_list *list, size_t bytes,
                             brm_message *message) {
    if (bytes <= list->capacity_bytes)
        return BRUME_OK;
    /* Powers of two, from a size that a small frame does not outgrow. */
    size_t capacity = 16384;
    while (capacity < bytes && capacity <= SIZE_MAX / 2)
        capacity *= 2;
    void *items = capacity >= bytes ? brm_allocate(&gpu->config, capacity) : NULL;
    if (!items)
        return brm_fail(message, BRUME_ERROR_MEMORY, "out of memory: %llu bytes are needed",
                        (unsigned long long)capacity);
    if (list->items)
        memcpy(items, list->items, list->capacity_bytes);
    brm_release(&gpu->config, list->items);
    *list = (brm_gpu_list){items, list->count, capacity};
    return BRUME_OK;
}
