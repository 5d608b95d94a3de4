/* What the core hands to the kernels of multiple scattering, and the table through which it calls
 * one build of them. */
#ifndef BRUME_CPU_MULTIPLE_H
#define BRUME_CPU_MULTIPLE_H

#include "cpu/volumes.h"

/* Red, green, blue, and the part of the green that came from shut-in air. */
enum { BRM_FIELD_CHANNELS = 4, BRM_SHUT_CHANNEL = 3 };
enum { BRM_MAX_SWEEPS = 16, BRM_MAX_GRID_CELLS = 24 };

typedef struct brm_node {
    float moments[BRM_FIELD_CHANNELS][MOMENTS];
} brm_node;

/* How a grid's sweeps are mixed: see kernel/multiple/sweep.h. */
typedef struct brm_sweeps {
    int count;
    float weights[BRM_MAX_SWEEPS];
} brm_sweeps;

typedef struct brm_field {
    multiple_constants constants;
    float table[FIELD_ROWS][ROW_LENGTH];
    brm_sweeps sweeps[2]; /* by a grid's holds_volumes */
    float albedo;         /* of all the air together */
    brm_node *nodes;
    bool is_solved; /* or else only the column's nodes are filled */
} brm_field;

static inline int brm_grid_nodes(const grid_constants *grid) {
    return (int)(grid->cells.x * (grid->cells.y + 1) * grid->cells.z);
}

/* The column's come first, then the fog grid's, and then the volume grid's. */
static inline int brm_field_nodes(const multiple_constants *c) {
    return ROW_LENGTH + brm_grid_nodes(&c->fog_grid) + brm_grid_nodes(&c->volume_grid);
}

/* Whether a light is a source in a grid. The column has the suns already. */
static inline bool brm_lights_grid(const brm_light *light, const grid_constants *grid) {
    return brm_has_source(light) && (grid->holds_volumes != 0 || brm_is_lamp(light));
}

static inline bool brm_has_shut_channel(const brm_beams *beams, const grid_constants *grid) {
    return grid->holds_volumes == 0 && beams->lights[BRM_SKY_LIGHT].shadow_count > 0;
}

/* One channel of a grid while it is solved, with an item for each node. */
typedef struct brm_channel {
    float (*sources)[MOMENTS]; /* of the lights and the background's field */
    float (*scattered)[MOMENTS], (*swept)[MOMENTS];
    float *extinction, *scattering;
} brm_channel;

typedef struct brm_solver {
    const brm_air *air;
    const brm_beams *beams;
    grid_constants grid;
    int channel_count;
    brm_channel channels[BRM_FIELD_CHANNELS];
} brm_solver;

/* A task starts this many nodes. */
enum { BRM_TASK_NODES = 64 };

/* ---- A picture ---- */

enum { BRM_GLOW_PLANES = 8, BRM_MAX_GLOW_LEVELS = 14, BRM_TABLE_TASK_ROWS = 4 };

/* Each plane is one number of a glow_texel. Its rows are padded to whole vectors. */
typedef struct brm_glow_image {
    float *planes;
    int width, height;
    ptrdiff_t row_step, plane_step;
} brm_glow_image;

/* How a picture's multiple scattering is sampled, on the CPU and the GPU alike. */
typedef struct brm_multiple_plan {
    int cell, columns, rows; /* of the rays of kernel/multiple/slices.h; 0 with volumes */
    glow_constants glow;
    int level_count; /* 0 for no glow */
    glow_level levels[BRM_MAX_GLOW_LEVELS];
    int widths[BRM_MAX_GLOW_LEVELS], heights[BRM_MAX_GLOW_LEVELS];
} brm_multiple_plan;

typedef struct brm_slices {
    float values[DIFFUSE_NODES][4]; /* the numbers of each slice_node */
} brm_slices;

typedef struct brm_multiple_picture {
    brm_multiple_plan plan;
    brm_slices *rays;
    /* Each band of pixels between two rows of texels has a part in both. */
    brm_glow_image uppers, lowers;
    brm_glow_image levels[BRM_MAX_GLOW_LEVELS];
} brm_multiple_picture;

/* A band's scratch has twice BRM_GLOW_PLANES rows of this many floats, and one more. */
static inline size_t brm_band_floats(uint32_t width) { return ((size_t)width + 1024) / 16 * 16; }

typedef struct brm_surface_lights {
    float kept[3][BRM_SPAN], daylight[3][BRM_SPAN], lamps[3][BRM_SPAN], openness[BRM_SPAN];
} brm_surface_lights;

typedef struct brm_multiple_kernels {
    void (*start_nodes)(const brm_solver *solver, int first_node);
    void (*solve)(const brm_solver *solver, int channel);
    /* The passes that come before a picture's tiles, in order. */
    void (*slice_rows)(const brm_pass *pass, const brm_beams *beams,
                       const brm_multiple_picture *picture, int first_row);
    void (*sum_band)(const brm_pass *pass, const brm_beams *beams,
                     const brm_multiple_picture *picture, int band, float *scratch);
    void (*weigh_row)(const brm_pass *pass, const brm_beams *beams,
                      const brm_multiple_picture *picture, const brm_volume_kernels *volumes,
                      int row);
    void (*blur)(const brm_multiple_picture *picture);
    /* These two add to the planes that the beams have filled. */
    void (*tile)(const brm_pass *pass, const brm_beams *beams, const brm_multiple_picture *picture,
                 brm_rect tile, const brm_beam_light *beam_planes);
    void (*rays)(const brm_air *air, const brm_beams *beams, const brm_rays *rays, int count,
                 const brm_beam_light *beam_planes);
    /* Points and unit normals are in the air's axes. */
    void (*surfaces)(const brm_air *air, const brm_beams *beams, const float points[3][BRM_SPAN],
                     const float normals[3][BRM_SPAN], int count, brm_surface_lights *lights);
    /* Fills a row of the beam table's diffuse part. */
    void (*table_row)(const brm_table_pass *pass, uint32_t row);
} brm_multiple_kernels;

extern const brm_multiple_kernels brm_multiple_scalar, brm_multiple_sse2, brm_multiple_avx2,
    brm_multiple_avx512, brm_multiple_neon, brm_multiple_wasm;

#endif
