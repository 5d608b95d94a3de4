/* What the core hands to the beam kernels, and the table through which it calls one build of them.
 */
#ifndef BRUME_CPU_BEAMS_H
#define BRUME_CPU_BEAMS_H

#include "cpu/kernels.h"

enum { BRM_MOST_NODES = 64, BRM_SEGMENTS = 32, BRM_MOST_SUBSTEPS = 8 };

/* A linear function of position. */
typedef struct brm_plane {
    triple gradient;
    float at_eye;
} brm_plane;

/* What a shadow map's texel is compared with. */
typedef enum brm_shadow_key {
    BRM_KEY_PLAIN,     /* `key` itself */
    BRM_KEY_PROJECTED, /* `key` over w */
    BRM_KEY_RANGE      /* the distance from `lamp` */
} brm_shadow_key;

/* A point is dark where its key exceeds texel * scale + bias. */
typedef struct brm_shadow {
    brm_plane column, row, w, key; /* the first two, over w, are in texels */
    brm_plane bounds[6];           /* of the clip volume, positive inside */
    brm_shadow_key compares;
    bool is_perspective, ignores_sign;
    triple lamp;
    float scale, bias;
    brm_pixels texels;
} brm_shadow;

/* A veil is the sun of aerial perspective. It yields the share of the veil that its shadows cut. */
typedef enum brm_light_kind { BRM_SUN, BRM_VEIL, BRM_SPOT, BRM_POINT } brm_light_kind;

typedef struct brm_light {
    brm_light_kind kind;
    lamp_constants lamp;
    sun_constants sun;
    float strength[3]; /* irradiance, at unit distance if it falls off */
    float power[3];    /* scales a ray's value into its beam; all 0 if it has none */
    int channels;      /* 1 if red, green and blue differ only by that */
    bool has_cookie, cookie_needs_alpha;
    brm_pixels cookie;
    brm_pixels profile; /* of width 0 if there is none */
    const brm_shadow *shadows;
    uint32_t shadow_count;
} brm_light;

static inline bool brm_glows(const brm_light *light) {
    return light->power[0] > 0 || light->power[1] > 0 || light->power[2] > 0;
}

/* How hard the fast method works. Sizes are in pixels of a 1080p picture. */
typedef struct brm_effort {
    float spacing;          /* of the first rays */
    float edge_spacing;     /* of rays among depth edges */
    float tolerance;        /* the relative error that is left in a cell of 16 pixels */
    float smooth_tolerance; /* the same, of the light with no shadow */
    float flatness;         /* how far a planar cell's depth may stray, relatively */
    /* Shadow samples in each of a ray's segments. A lamp's rays are clipped, and need fewer. */
    int sun_substeps, lamp_substeps;
    int most_fineness;
} brm_effort;

/* Gauss's rule on 0 to 1. */
typedef struct brm_rule {
    int count;
    float nodes[BRM_MOST_NODES], weights[BRM_MOST_NODES];
} brm_rule;

typedef struct brm_beams {
    const brm_light *lights;
    uint32_t light_count;
    float anisotropy;
    int march_steps; /* 0 for the fast method */
    brm_effort effort;
    brm_rule whole_rule, panel_rule; /* for a ray in one piece, and for each of three panels */
} brm_beams;

typedef struct brm_beam_kernels {
    size_t scratch_bytes; /* that `tile` needs, aligned to 64 */
    brm_reading (*gauge)(const brm_pass *pass, const brm_beams *beams);
    /* These two fill `glow`. For a tile, its rows are BRM_TILE_STRIDE apart. */
    void (*tile)(const brm_pass *pass, const brm_beams *beams, brm_rect tile, void *scratch,
                 const brm_glow *glow);
    void (*rays)(const brm_air *air, const brm_beams *beams, const brm_rays *rays, int count,
                 const brm_glow *glow);
    /* Replaces points, relative to a lamp and in its axes, with their irradiance. */
    void (*irradiance)(const brm_light *light, float points[3][BRM_SPAN], int count);
} brm_beam_kernels;

extern const brm_beam_kernels brm_beams_scalar, brm_beams_sse2, brm_beams_avx2, brm_beams_avx512,
    brm_beams_neon;

#endif
