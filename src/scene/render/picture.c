#include "scene/render/picture.h"

#include "scene/render/surfaces.h"

enum { COLOR, TRANSMITTANCE, INSCATTER, LAYERS };

static bool create_layers(const render_view *view, io_image *const layers[LAYERS],
                          io_error *error) {
    for (int i = 0; i < LAYERS; i++)
        if (layers[i] && !io_image_create(layers[i], view->width, view->height, 3, error))
            return false;
    return true;
}

static bool draw_sample(const render_description *description, const render_stage *stage,
                        io_image *const layers[LAYERS], io_depth *depth, io_error *error) {
    brume_context *air = stage->air;
    if (!render_prepare_air(description, stage->shadows, air, error))
        return false;
    render_draw_surfaces(description, stage->geometry, air, layers[COLOR], depth);
    brume_depth depth_view = io_depth_view(depth);
    if (!render_apply_air(&description->air, air, layers[COLOR], &depth_view, error))
        return false;
    brume_image views[LAYERS], *wanted[LAYERS] = {NULL};
    for (int i = TRANSMITTANCE; i < LAYERS; i++) {
        if (layers[i]) {
            views[i] = io_image_view(layers[i]);
            wanted[i] = &views[i];
        }
    }
    return (!wanted[TRANSMITTANCE] && !wanted[INSCATTER]) ||
           render_check(air,
                        brume_layers(air, &depth_view, wanted[TRANSMITTANCE], wanted[INSCATTER]),
                        error);
}

/* A running mean, which leaves a value that every sample agrees on as it is. */
static void mix_in(io_image *mean, const io_image *sample, uint32_t count) {
    size_t values = 3 * (size_t)mean->width * mean->height;
    float share = 1 / (float)count, *means = mean->pixels;
    const float *samples = sample->pixels;
#pragma omp parallel for
    for (size_t i = 0; i < values; i++)
        means[i] += share * (samples[i] - means[i]);
}

bool render_picture(const render_description *description, const render_stage *stage,
                    const render_film *film, io_error *error) {
    const render_view *view = &description->view;
    io_image *const means[LAYERS] = {film->color, film->transmittance, film->inscatter};
    io_image scratch[LAYERS] = {{0}}, *later[LAYERS];
    for (int i = 0; i < LAYERS; i++)
        later[i] = means[i] && view->samples > 1 ? &scratch[i] : NULL;
    io_depth depth = {0};
    bool ok = create_layers(view, means, error) && create_layers(view, later, error) &&
              render_depth_create(&depth, view->width, view->height, error);
    for (uint32_t sample = 0; ok && sample < view->samples; sample++) {
        render_description shifted = *description;
        shifted.view = render_sample_view(view, sample);
        ok = draw_sample(&shifted, stage, sample == 0 ? means : later, &depth, error);
        for (int i = 0; ok && sample > 0 && i < LAYERS; i++)
            if (later[i])
                mix_in(means[i], later[i], sample + 1);
        if (stage->report)
            stage->report(ok ? sample + 1 : view->samples, view->samples);
    }
    io_depth_free(&depth);
    for (int i = 0; i < LAYERS; i++)
        io_image_free(&scratch[i]);
    return ok;
}
