#include "backend.h"
#include "command.h"
#include "first_picture.h"
#include "io/output.h"
#include "outputs.h"
#include "scene/render/metering.h"
#include "scene/render/surfaces.h"
#include "studio.h"
#include "view.h"
#include "workers.h"

#include <unistd.h>

typedef struct shoot {
    const scene *world;
    studio set;
    render_stage stage;
    size_t first_unscaled_light;
    io_image color, transmittance, inscatter;
    io_depth depth;
    remarks said;
} shoot;

static void show_progress(uint32_t done, uint32_t total) {
    if (done < total)
        fprintf(stderr, "\rbrume: sample %u of %u", done + 1, total);
    else if (total > 1)
        fprintf(stderr, "\r%32s\r", "");
}

/* Finds R and fits the shadow maps, both from the depth that the picture will have. */
static bool survey(shoot *s, bool knows_reach, io_error *error) {
    render_description *description = &s->set.assets.description;
    bool needs_shadows = render_needs_shadows(description);
    if (!needs_shadows && (knows_reach || !view_needs_reach(s->world)))
        return true;
    bool ok = render_survey_depth(&s->set.geometry, &description->view, &s->depth, error);
    if (ok && !knows_reach)
        view_measure_reach(s->world, &s->depth, &description->view.camera, &s->said.assumed);
    if (ok && needs_shadows) {
        s->stage.shadows = s->set.shadows = render_shadows_fit(
            description, &s->set.geometry, &s->depth, RENDER_DEPTH_OF_OBJECTS, s->stage.air, error);
        ok = s->set.shadows != NULL;
    }
    io_depth_free(&s->depth);
    return ok;
}

static void remark_on_splats(const shoot *s, remark *assumed) {
    const render_description *description = &s->set.assets.description;
    bool is_said = false;
    for (size_t i = 0; i < s->world->object_count; i++)
        is_said = is_said || scene_block_find(
                                 scene_settings_item(&s->world->settings, "objects", i), "fogged");
    if (description->splats && render_has_air(&description->air) && !is_said)
        remark_add(assumed, "no air over points (see objects.fogged)");
}

static bool set_up(shoot *s, io_error *error) {
    scene_assets *assets = &s->set.assets;
    render_description *description = &assets->description;
    if (!studio_open(&s->set, s->world, STUDIO_PICTURE, &s->said, error) ||
        !scene_add_model_lights(assets, s->world, &s->first_unscaled_light, error))
        return false;
    bool has_unscaled = s->first_unscaled_light < description->light_count;
    bool knows_reach =
        first_picture_aim(assets, s->world, &s->said.assumed) || scene_knows_reach(s->world);
    if (!first_picture_light(assets, s->world, &s->said, error) ||
        !render_geometry_create(&s->set.geometry, description, error) ||
        !survey(s, knows_reach, error))
        return false;
    studio_remark_on_beams(&s->set, &s->said.warning);
    remark_on_splats(s, &s->said.assumed);
    if (!has_unscaled)
        return true;
    double factor;
    if (!render_meter_lights(description, s->first_unscaled_light, &s->stage, &factor, error))
        return false;
    remark_add(&s->said.assumed, "light_scale %.4g", factor);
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

static cli_status run(const cli_arguments *arguments, const scene *world, io_error *error) {
    const char *path = arguments->values[OPTION_OUTPUT];
    bool is_quiet = arguments->values[OPTION_QUIET];
    shoot s = {.world = world};
    s.stage = (render_stage){.geometry = &s.set.geometry,
                             .air = workers_create_air(arguments->threads, error),
                             .report = !is_quiet && isatty(STDERR_FILENO) ? show_progress : NULL};
    bool ok = s.stage.air && outputs_check(path, NULL, world, error) &&
              backend_open(arguments, &s.stage.backend, &s.said.assumed, error) &&
              set_up(&s, error) && draw(&s, error);
    backend_close(s.stage.backend);
    brume_destroy(s.stage.air);
    ok = ok && save(&s, path, error);
    studio_close(&s.set);
    io_image_free(&s.color);
    io_image_free(&s.transmittance);
    io_image_free(&s.inscatter);
    io_depth_free(&s.depth);
    if (ok)
        remarks_print(&s.said, is_quiet);
    return cli_status_of(ok);
}

const cli_command cli_render = {
    .name = "render",
    .summary = "Draw a scene file or a model, with its air",
    .usage = "(SCENE | MODEL [--scene FILE]) -o FILE [--section.key VALUE]...",
    .description =
        "Draws the objects of a scene file, or a glTF, GLB, OBJ or PLY model, with\n"
        "shadows, fog and beams. A model brings its own camera and lights, and is given\n"
        "those that it lacks. Writes EXR, PNG, JPEG, TIFF and PFM.\n",
    .examples = "  brume render examples/stage.yaml -o stage.png\n"
                "  brume render room.glb --fog haze --beams 1 -o room.png\n"
                "  brume render hills.obj --aerial on --environment.sky.clouds fair -o hills.png\n",
    .input = "a scene or a model",
    .input_is_scene = true,
    .options = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_SCENE),
    .required = OPTION_BIT(OPTION_OUTPUT),
    .run = run,
};
