/* Calls on whole pictures. */
#include "core/context.h"

#include <string.h>

/* A task is a band of whole rows, which memory streams best. */
enum { BAND_ROWS = 16 };

typedef struct job {
    const brm_kernels *kernels;
    brm_pass pass;
} job;

static void shade_band(void *work, uint32_t index, uint32_t worker) {
    (void)worker;
    const job *bands = work;
    uint32_t top = index * BAND_ROWS, left = bands->pass.sight.height - top;
    bands->kernels->shade(&bands->pass, (brm_rect){0, top, bands->pass.sight.width,
                                                   left < BAND_ROWS ? left : BAND_ROWS});
}

static brume_status run(brume_context *air, const brm_pass *pass) {
    job bands = {air->kernels, *pass};
    brm_run_tasks(air, (pass->sight.height + BAND_ROWS - 1) / BAND_ROWS, shade_band, &bands);
    return BRUME_OK;
}

static brume_status start_pass(brume_context *air, const brume_depth *depth, brm_pass *pass) {
    brume_depth ours;
    BRM_TRY(brume_prepare(air));
    BRM_TRY(brm_depth_take_in(&ours, depth, &air->message));
    *pass = (brm_pass){.air = air->air, .depth = brm_depth_pixels(&ours)};
    return brm_camera_sight(&air->frame.camera, ours.width, ours.height, ours.kind,
                            brm_depth_unit(&ours), &pass->sight, &air->message);
}

static brume_status take_in_picture(brume_context *air, const brm_pass *pass, brume_image *ours,
                                    const brume_image *given, const char *name) {
    BRM_TRY(brm_image_take_in(ours, given, name, &air->message));
    if (ours->width == pass->depth.width && ours->height == pass->depth.height)
        return BRUME_OK;
    return brm_refuse(&air->message,
                      "%s is %ux%u, but depth is %ux%u: their width and height must be the same",
                      name, (unsigned)ours->width, (unsigned)ours->height,
                      (unsigned)pass->depth.width, (unsigned)pass->depth.height);
}

static bool shares_pixels(const brm_pixels *a, const brm_pixels *b) {
    return memcmp(a->channel, b->channel, sizeof a->channel) == 0 && a->row_step == b->row_step &&
           a->format == b->format;
}

brume_status brume_apply_to(brume_context *air, const brume_image *color, const brume_depth *depth,
                            const brume_image *result) {
    brm_pass pass;
    brume_image from, to;
    BRM_TRY(start_pass(air, depth, &pass));
    BRM_TRY(take_in_picture(air, &pass, &from, color, "color"));
    BRM_TRY(take_in_picture(air, &pass, &to, result, "result"));

    /* A vacuum only copies, so it has no need to decode what it would encode again. */
    bool is_vacuum = pass.air.kind == BRM_VACUUM && !pass.air.has_ramp;
    bool is_stored = from.encoding == BRUME_STORED ||
                     (is_vacuum && from.encoding == BRUME_SRGB && to.encoding != BRUME_LINEAR);
    if (is_stored)
        pass.air = brm_prepare_air(air, true);
    pass.color = brm_pixels_to_read(&from, is_stored, &air->codes);
    pass.result = brm_pixels_to_write(&to, is_stored);
    pass.is_premultiplied = from.alpha == BRUME_ALPHA_PREMULTIPLIED && pass.color.channel[3];
    if (is_vacuum && from.encoding == to.encoding && shares_pixels(&pass.color, &pass.result))
        return BRUME_OK;
    return run(air, &pass);
}

brume_status brume_apply(brume_context *air, const brume_image *color, const brume_depth *depth) {
    return brume_apply_to(air, color, depth, color);
}

brume_status brume_layers(brume_context *air, const brume_depth *depth,
                          const brume_image *transmittance, const brume_image *inscatter) {
    brm_pass pass;
    brume_image ours;
    BRM_TRY(start_pass(air, depth, &pass));
    if (transmittance) {
        BRM_TRY(take_in_picture(air, &pass, &ours, transmittance, "transmittance"));
        pass.transmittance = brm_pixels_to_write(&ours, ours.encoding == BRUME_STORED);
    }
    if (inscatter) {
        BRM_TRY(take_in_picture(air, &pass, &ours, inscatter, "inscatter"));
        pass.inscatter = brm_pixels_to_write(&ours, ours.encoding == BRUME_STORED);
        if (ours.encoding == BRUME_STORED)
            pass.air = brm_prepare_air(air, true);
    }
    return transmittance || inscatter ? run(air, &pass) : BRUME_OK;
}
