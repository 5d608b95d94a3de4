#include "studio.h"

bool studio_open(studio *s, const scene *world, remarks *said, io_error *error) {
    if (!scene_assets_load(&s->assets, world, error))
        return false;
    brume_quality *quality = &s->assets.description.air.quality;
    if (quality->tier == BRUME_TIER_DEFAULT)
        quality->tier = BRUME_TIER_DETAIL;
    for (const scene_file *file = s->assets.shelf.newest; file; file = file->older) {
        if (file->model.warning.text[0])
            remark_add(&said->warning, "%s", file->model.warning.text);
        if (file->model.point_count > 0)
            remark_add(&said->warning, "%s: its %zu points are left out", file->path,
                       file->model.point_count);
    }
    return true;
}

void studio_close(studio *s) {
    render_shadows_destroy(s->shadows);
    render_geometry_free(&s->geometry);
    scene_assets_free(&s->assets);
    s->shadows = NULL;
}

bool studio_shade(studio *s, const io_depth *depth, brume_context *air, io_error *error) {
    const render_description *description = &s->assets.description;
    if (!render_needs_shadows(description))
        return true;
    if (!render_geometry_create(&s->geometry, description, error))
        return false;
    s->shadows =
        render_shadows_fit(description, &s->geometry, depth, RENDER_DEPTH_OF_OTHERS, air, error);
    return s->shadows != NULL;
}

void studio_remark_on_beams(const studio *s, remark *warning) {
    const render_description *description = &s->assets.description;
    bool any_glows = false;
    for (size_t i = 0; i < description->light_count; i++)
        any_glows = any_glows || render_can_glow(&description->lights[i].light);
    if (description->air.beams && !any_glows)
        remark_add(warning, "beams need a sun, a spot, or a point with an intensity");
}
