#include "scene/render/metering.h"

#include <stdlib.h>

enum { PREVIEW_PIXELS = 320 * 180 };

static const double target = 0.8, share_above = 0.05;

static int compare(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

/* A value is dark + factor * (lit - dark), so each reaches the target at a factor of its own. The
 * answer is the factor by which enough of them have. When the lights touch little of the picture,
 * or the air alone is too bright, only what they touch is counted. Rewrites `lit`. */
static double solve(const float *dark, float *lit, size_t count) {
    size_t touched = 0, bright = 0;
    for (size_t i = 0; i < count; i++) {
        if (dark[i] >= target)
            bright++;
        else if (lit[i] > dark[i] * 1.0001f)
            lit[touched++] = (float)((target - dark[i]) / (lit[i] - dark[i]));
    }
    if (touched == 0)
        return 1;
    qsort(lit, touched, sizeof *lit, compare);
    double wanted = share_above * (double)count - (double)bright;
    if (wanted < 1 || wanted > 0.75 * (double)touched)
        wanted = share_above * (double)touched;
    return lit[(size_t)wanted];
}

static void scale_lights(render_description *description, size_t first, const double *intensities,
                         double factor) {
    for (size_t i = first; i < description->light_count; i++)
        description->lights[i].light.intensity = fmin(factor * intensities[i], 1e12);
}

void render_scale_lights(render_description *description, size_t first, double factor) {
    for (size_t i = first; i < description->light_count; i++) {
        double *intensity = &description->lights[i].light.intensity;
        *intensity = fmin(factor * *intensity, 1e12);
    }
}

bool render_meter_lights(render_description *description, size_t first, const render_stage *stage,
                         double *factor, io_error *error) {
    render_description preview = *description;
    const render_view *view = &description->view;
    double shrink = fmin(1, sqrt(PREVIEW_PIXELS / ((double)view->width * view->height)));
    preview.view.width = (uint32_t)ceil(shrink * view->width);
    preview.view.height = (uint32_t)ceil(shrink * view->height);
    preview.view.samples = 1;
    preview.air.blends_stored = false;
    render_stage silent = *stage;
    silent.report = NULL;
    silent.kept = NULL;

    double intensities[BRUME_MAX_LIGHTS];
    for (size_t i = first; i < description->light_count; i++)
        intensities[i] = description->lights[i].light.intensity;
    io_image lit = {0}, dark = {0};
    bool ok = render_picture(&preview, &silent, &(render_film){.color = &lit}, error);
    scale_lights(description, first, intensities, 0);
    ok = ok && render_picture(&preview, &silent, &(render_film){.color = &dark}, error);
    *factor = ok ? solve(dark.pixels, lit.pixels, 3 * (size_t)lit.width * lit.height) : 1;
    scale_lights(description, first, intensities, *factor);
    io_image_free(&lit);
    io_image_free(&dark);
    return ok;
}
