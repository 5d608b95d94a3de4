#include "studio/shoot.h"

#include "io/output.h"
#include "scene/render/metering.h"
#include "scene/render/surfaces.h"
#include "studio/first_picture.h"
#include "studio/measured.h"
#include "studio/outputs.h"
#include "studio/view.h"

typedef struct shoot {
    const scene *world;
    studio set;
    render_stage stage;
    io_image color, transmittance, inscatter;
    io_depth depth;
    measured_media media;
    remarks *said;
} shoot;

static void remark_on_splats(const render_description *description, const scene *world,
                             remark *assumed) {
    bool is_said = false;
    for (size_t i = 0; i < world->object_count; i++)
        is_said = is_said ||
                  scene_block_find(scene_settings_item(&world->settings, "objects", i), "fogged");
    if (description->splats && render_has_air(&description->air) && !is_said)
        remark_add(assumed, "no air over points (see objects.fogged)");
}

bool shoot_arrange(studio *set, const scene *world, shoot_plan *plan, remarks *said,
                   io_error *error) {
    scene_assets *assets = &set->assets;
    if (!scene_add_model_lights(assets, world, &plan->first_unscaled_light, error))
        return false;
    bool has_unscaled = plan->first_unscaled_light < assets->description.light_count;
    plan->knows_reach =
        first_picture_aim(assets, world, &said->assumed) || scene_knows_reach(world);
    if (!first_picture_light(assets, world, said, error))
        return false;
    if (!has_unscaled)
        plan->first_unscaled_light = assets->description.light_count;
    studio_remark_on_beams(set, &said->warning);
    remark_on_splats(&assets->description, world, &said->assumed);
    return true;
}

/* Finds R and fits the shadow maps, both from the depth that the picture will have. */
static bool survey(shoot *s, bool knows_reach, io_error *error) {
    render_description *description = &s->set.assets.description;
    measured values;
    if (!measured_survey(&values, s->world, &s->set.geometry, &description->view, &s->said->assumed,
                         error))
        return false;
    measured_impose(&values, &s->media, description);
    bool needs_shadows = render_needs_shadows(description);
    if (!needs_shadows && (knows_reach || !view_needs_reach(s->world)))
        return true;
    bool ok = render_survey_depth(&s->set.geometry, &description->view, &s->depth, error);
    if (ok && !knows_reach)
        view_measure_reach(s->world, &s->depth, &description->view.camera, &s->said->assumed);
    if (ok && needs_shadows) {
        s->stage.shadows = s->set.shadows = render_shadows_fit(
            description, &s->set.geometry, &s->depth, RENDER_DEPTH_OF_OBJECTS, s->stage.air, error);
        ok = s->set.shadows != NULL;
    }
    io_depth_free(&s->depth);
    return ok;
}

static bool set_up(shoot *s, io_error *error) {
    render_description *description = &s->set.assets.description;
    shoot_plan plan;
    if (!studio_open(&s->set, s->world, STUDIO_PICTURE, s->said, error) ||
        !shoot_arrange(&s->set, s->world, &plan, s->said, error) ||
        !render_geometry_create(&s->set.geometry, description, error) ||
        !survey(s, plan.knows_reach, error))
        return false;
    if (plan.first_unscaled_light == description->light_count)
        return true;
    double factor;
    if (!render_meter_lights(description, plan.first_unscaled_light, &s->stage, &factor, error))
        return false;
    remark_add(&s->said->assumed, "light_scale %.4g", factor);
    return true;
}

static bool draw(shoot *s, io_error *error) {
    const render_description *description = &s->set.assets.description;
    const scene_output *output = &s->world->output;
    render_film film = {&s->color, output->transmittance ? &s->transmittance : NULL,
                        output->inscatter ? &s->inscatter : NULL};
    /* A mean of depths lies on no surface, so the pass is of the pixels' centres. */
    render_view centres = description->view;
    centres.samples = 1;
    return render_picture(description, &s->stage, &film, error) &&
           (!output->depth || render_survey_depth(&s->set.geometry, &centres, &s->depth, error));
}

static bool save(shoot *s, const char *path, io_error *error) {
    const scene_output *output = &s->world->output;
    if (io_has_extension(path, ".png"))
        s->color.sample = IO_UINT8;
    return (!output->transmittance ||
            io_write_image(output->transmittance, &s->transmittance, NULL, error)) &&
           (!output->inscatter || io_write_image(output->inscatter, &s->inscatter, NULL, error)) &&
           outputs_finish(path, output, &s->set.assets.overlay, &s->color, &s->depth, error);
}

bool shoot_run(const scene *world, const char *path, const render_stage *stage, remarks *said,
               io_error *error) {
    shoot s = {.world = world, .stage = *stage, .said = said};
    s.stage.geometry = &s.set.geometry;
    bool ok = outputs_check(path, NULL, world, error) && set_up(&s, error) && draw(&s, error) &&
              save(&s, path, error);
    studio_close(&s.set);
    io_image_free(&s.color);
    io_image_free(&s.transmittance);
    io_image_free(&s.inscatter);
    io_depth_free(&s.depth);
    return ok;
}
