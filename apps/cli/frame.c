#include "frame.h"

#include "frame_depth.h"
#include "io/depth.h"
#include "io/output.h"
#include "scene/tonemap.h"
#include "sky_ring.h"
#include "view.h"
#include "workers.h"

typedef struct frame {
    const scene *world;
    brume_context *air;
    io_image image;
    io_depth depth;
    brume_camera camera;
    sky_ring ring;
    brume_image ring_image;
    remarks *said;
} frame;

/* The depth pass goes into the picture itself when it names the same EXR. */
static bool carries_depth(const frame_job *job) {
    const char *path = job->world->output.depth;
    return path && io_is_same_file(path, job->output) && io_has_extension(path, ".exr");
}

static bool check_outputs(const frame_job *job, io_error *error) {
    const scene_output *passes = &job->world->output;
    const char *depth = carries_depth(job) ? NULL : passes->depth;
    const char *paths[] = {job->output, passes->transmittance, passes->inscatter, depth};
    if (depth && !io_has_extension(depth, ".exr") && !io_has_extension(depth, ".tif") &&
        !io_has_extension(depth, ".tiff") && !io_has_extension(depth, ".pfm"))
        return io_fail(error, "%s: output.depth must be an .exr, .tif or .pfm file", depth);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (!paths[i])
            continue;
        if (!io_check_image_output(paths[i], error))
            return false;
        /* Only the picture may be rewritten in place. */
        const char *depth_input = job->world->depth.file;
        if (io_is_same_file(paths[i], job->input)
                ? i > 0
                : depth_input && io_is_same_file(paths[i], depth_input))
            return io_fail(error, "%s: this output would replace an input", paths[i]);
        for (size_t j = 0; j < i; j++)
            if (paths[j] && io_is_same_file(paths[i], paths[j]))
                return io_fail(error, "%s: two outputs name this file", paths[i]);
    }
    return true;
}

static void place_camera(frame *f) {
    if (!scene_is_on(f->world, "camera"))
        remark_add(&f->said->assumed, "a level camera at height %g with fov %g",
                   f->camera.position[1], f->world->camera.fov);
    if (scene_knows_reach(f->world) || !view_needs_reach(f->world))
        return;
    bool is_aerial = scene_is_on(f->world, "aerial");
    float reach = io_depth_percentile(&f->depth, is_aerial ? 0.9 : 0.5);
    f->camera.reach = BRUME_REACH_GIVEN;
    f->camera.target_distance = reach > 0 ? reach : 1;
    const char *origin = is_aerial ? "90th percentile of depth" : "median depth";
    remark_add(&f->said->assumed, "R = %.6g (%s)", f->camera.target_distance,
               reach > 0 ? origin : "no depth to measure");
}

/* The picture's own sky lights aerial perspective, and is what a ramp's `sky` fades to. */
static brume_backdrop backdrop_of(frame *f) {
    const scene *world = f->world;
    brume_backdrop backdrop = scene_backdrop(world);
    backdrop.is_skybox = 1;
    bool fades_to_sky = scene_is_on(world, "ramp") && !scene_is_on(world, "background") &&
                        world->ramp.color_source == BRUME_RAMP_COLOR_SKY;
    if (!fades_to_sky && !scene_is_on(world, "aerial"))
        return backdrop;
    if (!sky_ring_measure(&f->ring, &f->image, &f->depth, &f->camera)) {
        remark_add(&f->said->assumed, "no sky to take colour from");
        return backdrop;
    }
    remark_add(&f->said->assumed, "the air's colour from the sky above the skyline");
    backdrop.ring = &f->ring.colors[0][0];
    backdrop.ring_count = SKY_RING_COUNT;
    if (fades_to_sky) {
        f->ring_image = brume_image_of(f->ring.colors, SKY_RING_COUNT, 1, BRUME_FLOAT32, BRUME_RGB);
        backdrop.kind = BRUME_BACKDROP_EQUIRECTANGULAR;
        backdrop.image = &f->ring_image;
    }
    return backdrop;
}

static bool describe(frame *f, io_error *error) {
    place_camera(f);
    view_warn_of_idle_keys(f->world, &f->said->warning);
    if (!view_has_air(f->world))
        remark_add(&f->said->assumed, "no air (try --fog mist or --aerial on)");
    if (!scene_describe(f->world, &f->camera, f->air, error))
        return false;
    brume_backdrop backdrop = backdrop_of(f);
    return air_check(f->air, brume_set_backdrop(f->air, &backdrop), error);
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
    brume_status status = is_inscatter ? brume_layers(f->air, &depth, NULL, &view)
                                       : brume_layers(f->air, &depth, &view, NULL);
    bool ok = air_check(f->air, status, error) && io_write_image(path, &layer, NULL, error);
    io_image_free(&layer);
    return ok;
}

/* Passes each colour through a curve, as it would be without its alpha. */
static void recode(io_image *image, double (*curve)(double)) {
    size_t count = (size_t)image->width * image->height;
    const float *alpha = image->channels == 4 ? image->pixels + 3 * count : NULL;
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        double cover = alpha && alpha[i] > 0 ? alpha[i] : 1;
        for (float *value = image->pixels + i; value < image->pixels + 3 * count; value += count)
            *value = (float)(cover * curve(*value / cover));
    }
}

static bool blend(frame *f, io_error *error) {
    bool is_stored = f->world->output.blend == SCENE_BLEND_STORED && view_has_air(f->world);
    brume_image color = io_image_view(&f->image);
    brume_depth depth = depth_view(f);
    if (is_stored) {
        recode(&f->image, brume_linear_to_srgb);
        color.encoding = BRUME_STORED;
    }
    if (!air_check(f->air, brume_apply(f->air, &color, &depth), error))
        return false;
    if (is_stored)
        recode(&f->image, brume_srgb_to_linear);
    return true;
}

static void develop(io_image *image, const scene_output *output) {
    size_t count = (size_t)image->width * image->height;
#pragma omp parallel for if (output->tonemap != SCENE_TONEMAP_NONE)
    for (size_t y = 0; y < image->height; y++) {
        float *row = image->pixels + y * image->width;
        float *const rgb[3] = {row, row + count, row + 2 * count};
        scene_develop(output, rgb, image->channels == 4 ? row + 3 * count : NULL, image->width);
    }
}

static bool finish(frame *f, const frame_job *job, io_error *error) {
    const scene_output *output = &f->world->output;
    if (!blend(f, error))
        return false;
    develop(&f->image, output);
    if (!write_layer(f, output->transmittance, false, error) ||
        !write_layer(f, output->inscatter, true, error))
        return false;
    if (carries_depth(job))
        return io_write_image(job->output, &f->image, &f->depth, error);
    if (output->depth && !io_write_depth(output->depth, &f->depth, error))
        return false;
    io_depth_free(&f->depth);
    return io_write_image(job->output, &f->image, NULL, error);
}

bool frame_run(const frame_job *job, brume_context *air, remarks *said, io_error *error) {
    frame f = {.world = job->world, .air = air, .said = said};
    bool ok = check_outputs(job, error) &&
              frame_read(job->input, job->world, &f.image, &f.depth, said, error);
    if (ok) {
        f.camera = view_of_image(job->world, &f.image);
        ok = describe(&f, error) && finish(&f, job, error);
    }
    io_image_free(&f.image);
    io_depth_free(&f.depth);
    return ok;
}
