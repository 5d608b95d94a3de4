/* What the core hands to the volume kernels, and the table through which it calls one build of
 * them.
 */
#ifndef BRUME_CPU_VOLUMES_H
#define BRUME_CPU_VOLUMES_H

#include "cpu/beams.h"

#include <brume/volumes.h>

/* A frame's marches are numbered as its lights are, after three that have their kind for a number.
 */
enum { BRM_FIRST_MARCH = LIGHT_DIFFUSE, BRM_MAX_PLANS = BRUME_MAX_LIGHTS - BRM_FIRST_MARCH };

enum { BRM_MAX_MEDIA = BRUME_MAX_VOLUMES + 1 };

typedef struct brm_volume {
    volume_constants constants;
    triple phases[MAX_NOISE_LAYERS];
    brume_grid grid;
    /* For planning: about its extinction and its size, and its noise's smallest scale or 0. */
    double density, extent, wisp_scale;
    const struct brm_given_volume *given; /* null for the fog */
} brm_volume;

typedef struct brm_deep_map {
    deep_map_constants constants;
    uint32_t first_task; /* of those that build the frame's maps */
} brm_deep_map;

/* A task builds this many of a map's columns. A map has a whole number of vectors of them. */
enum { BRM_TASK_COLUMNS = 256 };

/* A vector of rays costs what all of them meet, so they are marched in squares of this side. */
enum { BRM_COARSE_ROWS = 4 };

typedef struct brm_volumes {
    brm_volume *items;
    int count;
    volume_effort effort;
    bool is_grey, is_plain, is_aerial;
    bool has_own_colors; /* so that one colour cannot stand for them all */
    float diffuse_amount;
    bool has_textures; /* a grid is only a handle */

    brm_deep_map *maps; /* for each light, one for each volume */
    uint32_t *nodes;
    uint32_t node_count, task_count;
    bool is_built[BRUME_MAX_LIGHTS];
} brm_volumes;

static inline bool brm_medium_march(const brm_air *air, const brm_volumes *volumes, int kind,
                                    volume_march *m) {
    const bool has_medium = air->kind != BRM_VACUUM;
    if (kind == LIGHT_TRANSMITTANCE) {
        m->spares_skybox = air->spares_skybox;
        return has_medium;
    }
    if (kind == LIGHT_DIFFUSE) {
        m->power =
            (triple){volumes->diffuse_amount, volumes->diffuse_amount, volumes->diffuse_amount};
        m->is_aerial = volumes->is_aerial;
        return air->has_multiple && air->has_beams;
    }
    m->power = (triple){has_medium, has_medium, has_medium};
    m->is_aerial = volumes->is_aerial;
    m->aerial_share = has_medium;
    m->loss_share = air->has_aerial_shadows ? -air->shadow_share : 0;
    return (has_medium && volumes->has_own_colors) || air->has_aerial_shadows;
}

/* One of a frame's marches, whose result needs no further scale. False if it would add nothing.
 * `air` is the prepared frame, or the parts of it that a query asks for. */
static inline bool brm_volume_march(const brm_air *air, const brm_beams *beams, int number,
                                    light_constants *light, volume_march *m) {
    *m = (volume_march){.effort = beams->volumes->effort, .is_grey = beams->volumes->is_grey};
    *light = (light_constants){.kind = (float)number, .power = {1, 1, 1}};
    if (number == LIGHT_DIFFUSE)
        *light = brm_sky_constants(beams);
    if (number < 0)
        return brm_medium_march(air, beams->volumes, number, m);
    const brm_light *own = &beams->lights[number];
    *light = brm_light_constants(beams, (uint32_t)number);
    m->power = light->power;
    light->power = (triple){1, 1, 1};
    m->true_share = own->true_share;
    m->set_path = own->set_path;
    if (air->medium.daylight_top < ENDLESS && own->sun.toward.y > 1e-6f)
        m->set_airmass = 1 / own->sun.toward.y;
    m->effort.lamp_steps *= brm_has_pattern(own) ? 2 : 1;
    if (own->kind == BRM_AERIAL_SUN) {
        light->kind = LIGHT_SUN;
        m->is_aerial = 1;
        m->loss_share = air->shadow_share;
    }
    return air->has_beams && brm_has_beam(own);
}

/* A light as the source of a grid, whose power holds nothing of the medium. */
static inline volume_march brm_source_march(const brm_air *air, const brm_beams *beams,
                                            uint32_t number, light_constants *light) {
    volume_march m;
    brm_volume_march(air, beams, (int)number, light, &m);
    m.power = beams->lights[number].source;
    return m;
}

/* The points of the coarse lattice that a plan's pixels need: a cell is judged by the points from
 * one before it to two after, and so are the coarse cells of those. */
static inline brm_box brm_coarse_points(const brm_beam_plan *plan) {
    const int cell = (int)plan->sampling.cell, ratio = (int)plan->march.coarse_cell / cell;
    brm_box box;
    for (int axis = 0; axis < 2; axis++) {
        box.first[axis] = (plan->pixels.first[axis] / cell - 1 + ratio) / ratio - 2;
        box.last[axis] = (plan->pixels.last[axis] / cell + 2) / ratio + 2;
    }
    return box;
}

static inline int brm_range_blocks(uint32_t texels) { return (int)(texels - 1) / RANGE_BLOCK + 1; }

typedef struct brm_volume_kernels {
    /* Fills a row of a map's key_ranges. */
    void (*build_ranges)(const brm_shadow *shadow, int row);
    void (*build_map)(const brm_air *air, const brm_beams *beams, uint32_t light, int volume,
                      int first_column);
    /* Marches BRM_COARSE_ROWS rows of a plan's coarse lattice. */
    void (*coarse_rows)(const brm_pass *pass, const brm_beams *beams, const brm_lattice *depths,
                        const brm_beam_plan *plan, int first_row);
    /* These stand in for brm_beam_kernels' `tile`, `rays` and `irradiance`. The last takes points
     * in the air's axes. */
    size_t tile_bytes;
    void (*tile)(const brm_pass *pass, const brm_beams *beams, const brm_beam_picture *picture,
                 brm_rect tile, void *scratch, const brm_beam_light *beam_planes);
    void (*rays)(const brm_air *air, const brm_beams *beams, const brm_rays *rays, int count,
                 const brm_beam_light *beam_planes);
    void (*shadows)(const brm_air *air, const brm_beams *beams, uint32_t light,
                    float points[3][BRM_SPAN], int count);
    void (*table_row)(const brm_table_pass *pass, uint32_t row);
    /* Of one vector: a `ray` and a `real3` of the same instruction set. */
    void (*transmittance)(const brm_air *air, const brm_beams *beams, const void *rays, void *kept);
} brm_volume_kernels;

extern const brm_volume_kernels brm_volumes_scalar, brm_volumes_sse2, brm_volumes_avx2,
    brm_volumes_avx512, brm_volumes_neon, brm_volumes_wasm;

#endif
