#include "scene/render/surfaces.h"

#include "scene/render/lighting.h"

/* A tile is one batch of surfaces: a row of packets. */
enum { SIDE = RENDER_PACKET_SIDE, TILE_WIDTH = RENDER_BATCH / SIDE };

bool render_depth_create(io_depth *depth, uint32_t width, uint32_t height, io_error *error) {
    io_image plane;
    bool ok = io_image_create(&plane, width, height, 1, error);
    *depth = (io_depth){.width = width,
                        .height = height,
                        .values = plane.pixels,
                        .sample = plane.sample,
                        .windows = plane.windows,
                        .orientation = plane.orientation};
    return ok;
}

static void deepen_rows(const render_geometry *geometry, const render_grid *grid, uint32_t top,
                        float *depths) {
    render_ray rays[RENDER_PACKET];
    render_hit hits[RENDER_PACKET];
    for (uint32_t left = 0; left < grid->width; left += SIDE) {
        render_grid_packet(grid, left, top, rays);
        render_trace(geometry, RENDER_ALL, rays, hits);
        for (uint32_t i = 0; i < RENDER_PACKET; i++) {
            size_t at = render_grid_index(grid, left, top, i);
            if (rays[i].reach > 0 && hits[i].distance > depths[at])
                depths[at] = hits[i].distance;
        }
    }
}

bool render_survey_depth(const render_geometry *geometry, const render_view *view, io_depth *depth,
                         io_error *error) {
    if (!render_depth_create(depth, view->width, view->height, error))
        return false;
    for (uint32_t sample = 0; sample < view->samples; sample++) {
        render_view shifted = render_sample_view(view, sample);
        render_grid grid = render_grid_of(&shifted);
#pragma omp parallel for schedule(dynamic)
        for (uint32_t top = 0; top < grid.height; top += SIDE)
            deepen_rows(geometry, &grid, top, depth->values);
    }
    return true;
}

typedef struct pass {
    const render_description *description;
    const render_geometry *geometry;
    const brume_context *air;
    render_grid grid;
    render_surface background;
    float *colors, *depths;
} pass;

static void draw_tile(const pass *p, uint32_t left, uint32_t top) {
    const size_t nowhere = SIZE_MAX;
    render_ray rays[RENDER_PACKET];
    render_hit hits[RENDER_PACKET];
    render_surface surfaces[RENDER_BATCH];
    size_t places[RENDER_BATCH], count = 0;
    for (uint32_t x = left; x == left || (count < RENDER_BATCH && x < p->grid.width); x += SIDE) {
        render_grid_packet(&p->grid, x, top, rays);
        render_trace(p->geometry, RENDER_ALL, rays, hits);
        for (uint32_t i = 0; i < RENDER_PACKET; i++, count++) {
            if (isinf(hits[i].distance))
                surfaces[count] = p->background;
            else
                render_surface_at(p->geometry, &rays[i], &hits[i], &surfaces[count]);
            places[count] = rays[i].reach > 0 ? render_grid_index(&p->grid, x, top, i) : nowhere;
            if (places[count] != nowhere)
                p->depths[places[count]] = hits[i].distance;
        }
    }
    float colors[RENDER_BATCH][3];
    render_light_surfaces(p->description, p->geometry, p->air, surfaces, count, colors);
    size_t plane = (size_t)p->grid.width * p->grid.height;
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; places[i] != nowhere && c < 3; c++)
            p->colors[c * plane + places[i]] = colors[i][c];
}

void render_draw_surfaces(const render_description *description, const render_geometry *geometry,
                          const brume_context *air, io_image *color, io_depth *depth) {
    pass p = {.description = description,
              .geometry = geometry,
              .air = air,
              .grid = render_grid_of(&description->view),
              .colors = color->pixels,
              .depths = depth->values};
    for (int c = 0; c < 3; c++)
        p.background.paint.emission[c] = (float)description->air.backdrop.color[c];
#pragma omp parallel for schedule(dynamic)
    for (uint32_t top = 0; top < p.grid.height; top += SIDE)
        for (uint32_t left = 0; left < p.grid.width; left += TILE_WIDTH)
            draw_tile(&p, left, top);
}
