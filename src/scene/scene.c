/* From settings to descriptors, and from descriptors to a frame. */
#include "scene/scene.h"

#include "scene/check.h"
#include "scene/file.h"
#include "scene/render/air.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>

static void store_setting(const scene_setting *setting, char *descriptor) {
    const brume_param *param = &setting->key.param;
    const scene_value *value = &setting->value;
    if (value->text) {
        memcpy(descriptor + param->offset, &value->text, sizeof value->text);
    } else if (value->word) {
        int32_t mode = param->mode + value->word;
        memcpy(descriptor + param->mode_offset, &mode, sizeof mode);
    } else {
        brume_param_store(param, descriptor, value->numbers);
    }
}

/* Fills a section's descriptors: defaults, then the preset, then the keys. `block` may be null. */
static bool resolve_block(const scene_section *section, const scene_block *block, char *base,
                          io_error *error) {
    scene_key required;
    if (block && scene_key_named(section, section->required_key, &required) &&
        !scene_block_find(block, section->required_key)) {
        io_fail(error, "%s is missing: it must be %s",
                scene_label_of(section, section->required_key, block->origin).text,
                scene_expectation(&required.param).text);
        return scene_fail_at(error, block->origin);
    }
    const scene_setting *preset = scene_block_find(block, "preset");
    if (section->core)
        brume_section_init(brume_section_named(section->core), base + section->core_at,
                           preset ? (int32_t)preset->value.numbers[0] + 1 : 0);
    if (scene_own_rows(section))
        brume_section_init(scene_own_rows(section), base + section->own_at, 0);
    for (size_t i = 0; block && i < block->count; i++) {
        const scene_setting *setting = &block->settings[i];
        if (setting->key.home == SCENE_KEY_CORE)
            store_setting(setting, base + section->core_at);
        else if (setting->key.home == SCENE_KEY_OWN)
            store_setting(setting, base + section->own_at);
    }
    return true;
}

static bool resolve_list(scene *world, const scene_section *section, io_error *error) {
    const scene_settings *store = &world->settings;
    if (!scene_is_on(world, section->name))
        return true;
    char *items = calloc(store->count, section->item_size);
    if (!items)
        return io_fail(error, "out of memory");
    memcpy((char *)world + section->items_at, &items, sizeof items);
    size_t count = 0;
    for (size_t i = 0; i < store->count; i++)
        if (store->blocks[i].section == section &&
            !resolve_block(section, &store->blocks[i], items + count++ * section->item_size, error))
            return false;
    memcpy((char *)world + section->count_at, &count, sizeof count);
    return true;
}

static bool resolve(scene *world, io_error *error) {
    const scene_section *section;
    for (size_t i = 0; (section = scene_section_at(i)); i++) {
        const scene_block *block = scene_settings_block(&world->settings, section->name);
        if (section->list_limit ? !resolve_list(world, section, error)
                                : !resolve_block(section, block, (char *)world, error))
            return false;
    }
    if (world->depth.scale == 0)
        return scene_blame(scene_settings_block(&world->settings, "depth"), "scale", "cannot be 0",
                           error);
    return scene_check_camera(world, error) && scene_check_lists(world, error);
}

bool scene_load(scene *world, const char *path, const scene_settings *flags, io_error *error) {
    *world = (scene){0};
    if ((!path || scene_read_file(&world->settings, path, error)) &&
        (!flags || scene_settings_overlay(&world->settings, flags, error)) && resolve(world, error))
        return true;
    scene_free(world);
    return false;
}

void scene_free(scene *world) {
    const scene_section *section;
    for (size_t i = 0; (section = scene_section_at(i)); i++) {
        void *items = NULL;
        if (section->list_limit)
            memcpy(&items, (char *)world + section->items_at, sizeof items);
        free(items);
    }
    scene_settings_free(&world->settings);
    *world = (scene){0};
}

bool scene_is_on(const scene *world, const char *section) {
    return scene_settings_block(&world->settings, section) != NULL;
}

bool scene_is_given(const scene *world, const char *section, const char *key) {
    return scene_block_find(scene_settings_block(&world->settings, section), key) != NULL;
}

render_air scene_air(const scene *world) {
    render_air air = {.fog = scene_is_on(world, "fog") ? &world->fog : NULL,
                      .aerial = scene_is_on(world, "aerial") ? &world->aerial : NULL,
                      .ramp = scene_is_on(world, "ramp") ? &world->ramp : NULL,
                      .beams = scene_is_on(world, "beams") ? &world->beams : NULL,
                      .quality = world->quality,
                      .backdrop = brume_backdrop_default(),
                      .blends_stored = world->output.blend == SCENE_BLEND_STORED};
    memcpy(air.backdrop.color, world->background.color, sizeof air.backdrop.color);
    return air;
}

bool scene_describe(const scene *world, const brume_camera *camera, brume_context *air,
                    io_error *error) {
    render_air settings = scene_air(world);
    bool ok = render_begin_air(&settings, camera, air, error);
    if (ok && scene_is_on(world, "sun"))
        ok = render_check(air, brume_add_light(air, &world->sun.light), error);
    for (size_t i = 0; ok && i < world->light_count; i++)
        ok = render_check(air, brume_add_light(air, &world->lights[i].light), error);
    return ok;
}
