/* The context, and the scene's keys. */
#include "web.h"

#include "config/file.h"
#include "config/live_keys.h"
#include "config/noise.h"
#include "config/volumes.h"
#include "render/air.h"

#include <stdlib.h>
#include <string.h>

web_state web;

bool web_check(brume_status status) { return render_check(web.air, status, &web.error); }

EXPORT(bool, create, void) {
    return (brume_create(NULL, &web.air) == BRUME_OK &&
            brume_gpu_create(NULL, 0, &web.gpu) == BRUME_OK) ||
           io_fail(&web.error, "out of memory");
}

EXPORT(const char *, message, void) { return web.error.text; }
EXPORT(double *, numbers, void) { return web.numbers; }

static bool check_setting(const scene_section *section, const scene_setting *setting) {
    const brume_param *param = &setting->key.param;
    const scene_label label = scene_label_of(section, param->name, setting->origin);
    if (!scene_key_is_live(param))
        return io_fail(&web.error, "%s is only for scene files", label.text);
    if (setting->track)
        return io_fail(&web.error, "%s cannot have keyframes here: set it in each frame",
                       label.text);
    if (setting->value.word && scene_is_among(&section->automatic, param->name))
        return io_fail(&web.error, "%s cannot be auto here, as no picture is read back",
                       label.text);
    return true;
}

/* Sections nest only a few deep. NOLINTNEXTLINE(misc-no-recursion) */
static bool check_block(const scene_block *block) {
    if (block->section && !scene_section_is_live(block->section))
        return io_fail(&web.error, "%s is only for scene files", block->section->name);
    for (size_t i = 0; i < block->count; i++)
        if (!check_setting(block->section, &block->settings[i]))
            return false;
    for (size_t i = 0; i < block->inner_count; i++)
        if (!check_block(&block->inner[i]))
            return false;
    return true;
}

static bool adopt(scene *world) {
    render_air_volume *volumes = calloc(2 * world->volume_count + 1, sizeof *volumes);
    if (!volumes) {
        scene_free(world);
        return io_fail(&web.error, "out of memory");
    }
    for (size_t i = 0; i < world->volume_count; i++) {
        volumes[i].keys = scene_scaled_volume(&world->volumes[i]);
        volumes[i].noise = scene_volume_noise(world, i, 0);
    }
    free(web.given_volumes);
    scene_free(&web.world);
    web.world = *world;
    web.given_volumes = volumes;
    web.volumes = volumes + world->volume_count;
    return true;
}

/* `text` is as tree.c reads it. A failure keeps the options before. */
EXPORT(bool, set_options, const char *text) {
    scene_settings store = {0};
    scene world;
    const bool ok = scene_read_text(&store, text, 0, "options", &web.error) &&
                    check_block(&store.top) && scene_load(&world, NULL, &store, &web.error) &&
                    adopt(&world);
    scene_settings_free(&store);
    return ok;
}

EXPORT(size_t, volume_count, void) { return web.world.volume_count; }
EXPORT(bool, is_lit, void) { return scene_has_multiple(&web.world); }
