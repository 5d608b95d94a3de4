#include "frame.h"

#include "frame_depth.h"
#include "outputs.h"
#include "sky_ring.h"
#include "studio.h"
#include "view.h"

typedef struct frame {
    const scene *world;
    brume_context *air;
    render_backend *backend;
    io_image image;
    io_depth depth;
    studio set;
    sky_ring ring;
    brume_image ring_image;
    remarks *said;
} frame;

/* With no environment, the picture's own sky lights aerial perspective and a ramp's `sky`. */
static void read_sky(frame *f, const brume_camera *camera, brume_backdrop *backdrop) {
    const scene *world = f->world;
    backdrop->is_skybox = 1;
    bool fades_to_sky = scene_is_on(world, "ramp") && !scene_is_on(world, "background") &&
                        world->ramp.color_source == BRUME_RAMP_COLOR_SKY;
    if (!fades_to_sky && !scene_is_on(world, "aerial"))
        return;
    if (!sky_ring_measure(&f->ring, &f->image, &f->depth, camera)) {
        remark_add(&f->said->assumed, "no sky to take colour from");
        return;
    }
    remark_add(&f->said->assumed, "the air's colour from the sky above the skyline");
    backdrop->ring = &f->ring.colors[0][0];
    backdrop->ring_count = SKY_RING_COUNT;
    if (fades_to_sky) {
        f->ring_image = brume_image_of(f->ring.colors, SKY_RING_COUNT, 1, BRUME_FLOAT32, BRUME_RGB);
        backdrop->kind = BRUME_BACKDROP_EQUIRECTANGULAR;
        backdrop->image = &f->ring_image;
    }
}

static bool describe(frame *f, io_error *error) {
    render_description *description = &f->set.assets.description;
    render_view *view = &description->view;
    remark *assumed = &f->said->assumed;
    *view = (render_view){view_of_image(f->world, &f->image), f->image.width, f->image.height, 1};
    view_remark_on_camera(f->world, assumed);
    view_measure_reach(f->world, &f->depth, &view->camera, assumed);
    if (!render_has_air(&description->air))
        remark_add(assumed, "no air (try --fog mist or --aerial on)");
    studio_remark_on_beams(&f->set, &f->said->warning);
    if (!description->environment)
        read_sky(f, &view->camera, &description->air.backdrop);
    return studio_shade(&f->set, &f->depth, f->air, error) &&
           render_prepare_air(description, f->set.shadows, f->air, error);
}

static brume_depth depth_view(const frame *f) {
    brume_depth view = io_depth_view(&f->depth);
    if (f->world->depth.kind == SCENE_DEPTH_RANGE)
        view.kind = BRUME_DEPTH_RANGE;
    return view;
}

/* One pass at a time, so that the two never take memory together. */
static bool write_layer(frame *f, const char *path, bool is_inscatter, io_error *error) {
    if (!path)
        return true;
    io_image layer;
    if (!io_image_create(&layer, f->image.width, f->image.height, 3, error))
        return false;
    layer.windows = f->image.windows;
    brume_image view = io_image_view(&layer);
    brume_depth depth = depth_view(f);
    bool ok = render_layers(f->backend, f->air, &depth, is_inscatter ? NULL : &view,
                            is_inscatter ? &view : NULL, error) &&
              io_write_image(path, &layer, NULL, error);
    io_image_free(&layer);
    return ok;
}

static bool finish(frame *f, const char *path, io_error *error) {
    const scene_output *output = &f->world->output;
    brume_depth depth = depth_view(f);
    return render_apply_air(&f->set.assets.description.air, f->backend, f->air, &f->image, &depth,
                            error) &&
           write_layer(f, output->transmittance, false, error) &&
           write_layer(f, output->inscatter, true, error) &&
           outputs_finish(path, output, &f->set.assets.overlay, &f->image, &f->depth, error);
}

bool frame_run(const frame_job *job, brume_context *air, remarks *said, io_error *error) {
    frame f = {.world = job->world, .air = air, .backend = job->backend, .said = said};
    bool ok = outputs_check(job->output, job->input, job->world, error) &&
              studio_open(&f.set, job->world, STUDIO_SHADOWS, said, error) &&
              frame_read(job->input, job->world, &f.image, &f.depth, said, error) &&
              describe(&f, error) && finish(&f, job->output, error);
    studio_close(&f.set);
    io_image_free(&f.image);
    io_depth_free(&f.depth);
    return ok;
}
