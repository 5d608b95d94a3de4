/* The air is drawn twice, once for each side of the edges, so it serves on any back end. */
#include "studio/edges.h"

static brume_depth across(const edges *found, const brume_depth *depth) {
    brume_depth other = *depth;
    other.values = found->other_depth;
    return other;
}

/* Each side's colour as it would be if that side filled the pixel. */
static void part(const edges *found, io_image *own, io_image *other) {
    size_t count = (size_t)own->width * own->height;
    const float *shares = found->shares.pixels, *covers = shares + 3 * count;
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        for (size_t at = i; covers[i] > 0 && at < own->channels * count; at += count) {
            other->pixels[at] = own->pixels[at] * (shares[at] / covers[i]);
            own->pixels[at] *= (1 - shares[at]) / (1 - covers[i]);
        }
}

static void join(const edges *found, bool is_by_channel, io_image *own, const io_image *other) {
    size_t count = (size_t)own->width * own->height;
    const float *shares = found->shares.pixels, *covers = shares + 3 * count;
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        for (size_t at = i; covers[i] > 0 && at < 3 * count; at += count) {
            float share = is_by_channel ? shares[at] : covers[i];
            own->pixels[at] = (1 - share) * own->pixels[at] + share * other->pixels[at];
        }
}

bool edges_apply_air(const edges *found, const render_air *settings, render_backend *backend,
                     brume_context *air, io_image *color, const brume_depth *depth,
                     io_error *error) {
    if (!found->other_depth || !render_has_air(settings))
        return render_apply_air(settings, backend, air, color, depth, error);
    io_image other;
    if (!io_image_create(&other, color->width, color->height, color->channels, error))
        return false;
    brume_depth other_depth = across(found, depth);
    part(found, color, &other);
    bool ok = render_apply_air(settings, backend, air, color, depth, error) &&
              render_apply_air(settings, backend, air, &other, &other_depth, error);
    if (ok)
        join(found, false, color, &other);
    io_image_free(&other);
    return ok;
}

static bool draw_layer(bool is_inscatter, render_backend *backend, brume_context *air,
                       io_image *layer, const brume_depth *depth, io_error *error) {
    brume_image view = io_image_view(layer);
    return render_layers(backend, air, depth, is_inscatter ? NULL : &view,
                         is_inscatter ? &view : NULL, error);
}

bool edges_draw_layer(const edges *found, bool is_inscatter, render_backend *backend,
                      brume_context *air, io_image *layer, const brume_depth *depth,
                      io_error *error) {
    if (!draw_layer(is_inscatter, backend, air, layer, depth, error))
        return false;
    if (!found->other_depth)
        return true;
    io_image other;
    if (!io_image_create(&other, layer->width, layer->height, 3, error))
        return false;
    brume_depth other_depth = across(found, depth);
    bool ok = draw_layer(is_inscatter, backend, air, &other, &other_depth, error);
    if (ok)
        join(found, !is_inscatter, layer, &other);
    io_image_free(&other);
    return ok;
}
