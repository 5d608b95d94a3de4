#include "scene/render/material.h"

#include "scene/render/shapes.h"

void render_interpolate(const io_mesh *mesh, const render_hit *hit, const float *attribute,
                        size_t size, float *mixed) {
    const uint32_t *corners = mesh->indices + 3 * (size_t)hit->triangle;
    const float *a = attribute + size * corners[0], *b = attribute + size * corners[1];
    const float *c = attribute + size * corners[2];
    for (size_t i = 0; i < size; i++)
        mixed[i] = a[i] + hit->u * (b[i] - a[i]) + hit->v * (c[i] - a[i]);
}

/* What a mesh's vertices say at one point. */
typedef struct varyings {
    float uv[2], tint[4];
} varyings;

static varyings varyings_of(const io_mesh *mesh, const render_hit *hit) {
    varyings at = {{0, 0}, {1, 1, 1, 1}};
    if (mesh->uvs)
        render_interpolate(mesh, hit, mesh->uvs, 2, at.uv);
    if (mesh->colors)
        render_interpolate(mesh, hit, mesh->colors, 4, at.tint);
    return at;
}

static void read_map(const io_map *map, const varyings *at, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 1;
    if (map->texture)
        io_map_sample(map, at->uv[0], at->uv[1], rgba);
}

static render_paint paint(const io_material *material, const render_look *look,
                          const varyings *at) {
    const float *color = look->has_color ? look->color : material->color;
    bool is_unlit =
        look->shading == RENDER_AS_MODELLED ? material->is_unlit : look->shading == RENDER_UNLIT;
    float texel[4], glow[4];
    if (look->texture)
        io_map_sample(&(io_map){.texture = look->texture}, look->repeat[0] * at->uv[0],
                      look->repeat[1] * at->uv[1], texel);
    else
        read_map(&material->color_map, at, texel);
    read_map(&material->emissive_map, at, glow);
    render_paint mixed;
    for (int c = 0; c < 3; c++) {
        float base = color[c] * texel[c] * at->tint[c];
        mixed.albedo[c] = is_unlit ? 0 : base;
        mixed.emission[c] = is_unlit ? base : material->emissive[c] * glow[c];
    }
    return mixed;
}

render_paint render_paint_of_mesh(const io_mesh *mesh, const render_look *look,
                                  const render_hit *hit) {
    varyings at = varyings_of(mesh, hit);
    return paint(mesh->material, look, &at);
}

render_paint render_paint_at(const render_look *look, float u, float v) {
    return paint(&render_plain_material, look, &(varyings){{u, v}, {1, 1, 1, 1}});
}

bool render_is_hole(const io_mesh *mesh, const render_hit *hit) {
    const io_material *material = mesh->material;
    varyings at = varyings_of(mesh, hit);
    float texel[4];
    read_map(&material->color_map, &at, texel);
    float cutoff = material->alpha_mode == IO_ALPHA_MASK ? material->alpha_cutoff : 0.5f;
    return material->color[3] * texel[3] * at.tint[3] < cutoff;
}
