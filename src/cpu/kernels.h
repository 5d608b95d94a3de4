/* What the core hands to the kernels, and the table through which it calls one build of them. */
#ifndef BRUME_CPU_KERNELS_H
#define BRUME_CPU_KERNELS_H

#include "cpu/constants.h"

#include <brume/brume.h>
#include <stdbool.h>

/* Kernels work on spans of this many pixels or rays, so that their buffers stay in the L1 cache. */
enum { BRM_SPAN = 256, BRM_MAX_LANES = 16 };

/* Beams are found a tile at a time, which stays in the L2 cache. */
enum { BRM_TILE_WIDTH = 256, BRM_TILE_HEIGHT = 128, BRM_TILE_STRIDE = BRM_TILE_WIDTH + 16 };

/* Applied between an image's values and the ones that are blended, in the direction of the copy. */
typedef enum brm_transfer { BRM_AS_IS, BRM_DECODE, BRM_ENCODE } brm_transfer;

/* An image, colour or depth, with its row order and layout resolved into addresses. A texture
 * handle has none. */
typedef struct brm_pixels {
    unsigned char *channel[4]; /* of the top left pixel; null for one that it lacks */
    ptrdiff_t row_step, pixel_step;
    int32_t row_items, pixel_items; /* the same in values, for an image that is read at random */
    uint32_t width, height;
    brume_format format;
    brume_layout layout;
    brm_transfer transfer;
    const float *codes; /* for reading 8 bits: each code's value, decoded if need be */
} brm_pixels;

typedef enum brm_medium_kind {
    BRM_VACUUM = MEDIUM_VACUUM,
    BRM_GREY_FOG = MEDIUM_GREY_FOG,
    BRM_FOG = MEDIUM_FOG,
    BRM_AERIAL = MEDIUM_AERIAL
} brm_medium_kind;

/* One table for each channel. Entry i + 1 is the ring's i-th colour, and the ends wrap round. */
typedef struct brm_ring {
    const float *channel[3];
    uint32_t count;
} brm_ring;

typedef struct brm_backdrop {
    brume_backdrop_kind kind;
    triple color;
    float turn; /* of an equirectangular image, as a share of its width from 0 to 1 */
    brm_pixels image;
} brm_backdrop;

typedef struct brm_air {
    brm_medium_kind kind;
    bool is_layered; /* the density changes with height */
    bool spares_skybox;
    bool is_stored; /* colours are sRGB-encoded, for blending stored values */
    medium_constants medium;
    double log_density_at_eye, log_gradient; /* unrounded, for segments far from the eye */
    double mean_density;                     /* of the channels, at the base height */
    double base, top;                        /* heights above the eye; the top may be infinite */
    brm_ring ring;

    bool has_beams, has_aerial_shadows;
    float shadow_share; /* of shadow_loss, which those remove */
    bool has_volumes;   /* or noise */
    bool has_multiple;  /* scattering, which counts among the beams */
    bool has_glow;      /* of the picture's own colours */
    bool is_aerial;     /* the medium is, even if a query leaves it out */

    bool has_ramp, ramp_shows_sky;
    brume_curve curve;
    brume_distance distance;
    ramp_constants ramp;
    brm_backdrop backdrop;
} brm_air;

/* Whether anything is sampled before the air is composed: see brm_beam_light. */
static inline bool brm_is_sampled(const brm_air *air) { return air->has_beams || air->has_volumes; }

static inline bool brm_has_second_planes(const brm_air *air) {
    return air->has_aerial_shadows || air->has_volumes;
}

/* Whether a picture's colours can glow. A picture shows aerial perspective with no blur. */
static inline bool brm_has_glow(const brm_air *air) {
    return air->has_multiple && !air->is_stored && !air->is_aerial;
}

static inline bool brm_has_air(const brm_air *air) {
    return air->kind != BRM_VACUUM || air->has_beams || air->has_ramp;
}

typedef enum brm_depth_code {
    BRM_VIEW_Z = DEPTH_VIEW_Z,
    BRM_RANGE = DEPTH_RANGE,
    BRM_PERSPECTIVE_DEVICE = DEPTH_PERSPECTIVE_DEVICE,
    BRM_ORTHOGRAPHIC_DEVICE = DEPTH_ORTHOGRAPHIC_DEVICE,
    BRM_LOGARITHM = DEPTH_LOGARITHM
} brm_depth_code;

/* A camera, for one size of picture and one kind of depth. */
typedef struct brm_view {
    view_constants frustum;
    bool is_perspective;
    uint32_t width, height;
    brm_depth_code code;
    depth_constants depth;
} brm_view;

/* A span of the kernel's rays. Its count is padded to whole vectors with valid values. */
typedef struct brm_rays {
    _Alignas(64) float origin[3][BRM_SPAN];
    float direction[3][BRM_SPAN];
    float t_max[BRM_SPAN];
    float log_density[BRM_SPAN];
    float on_surface[BRM_SPAN]; /* 1 or 0 */
    float view_z[BRM_SPAN];     /* from the origin to the end */
    float screen[2][BRM_SPAN];  /* of the end, in a screen backdrop's pixels from its centre */
    float jitter[BRM_SPAN];     /* 0 to 1, for the plain march */
    float background_t_max;     /* where any of them would end with nothing in its way */
} brm_rays;

/* A span of pixels, counted from the picture's centre, with their raw depth. */
typedef struct brm_points {
    _Alignas(64) float x[BRM_SPAN];
    float y[BRM_SPAN];
    float depth[BRM_SPAN];
} brm_points;

typedef struct brm_layers {
    _Alignas(64) float transmittance[3][BRM_SPAN];
    float inscatter[3][BRM_SPAN];
} brm_layers;

/* The beams of some pixels or rays, each as three planes: their in-scatter, and the share of aerial
 * perspective's in-scatter that is in shadow, or with volumes T. A ramp that shows the sky needs
 * both again, as they would be with nothing in view. What is not needed is null. */
typedef struct brm_beam_light {
    float *light, *shadowed, *empty_light, *empty_shadowed;
    ptrdiff_t plane_step;
} brm_beam_light;

static inline brm_beam_light brm_beam_light_from(const brm_beam_light *beam_planes,
                                                 ptrdiff_t first) {
    brm_beam_light rest = *beam_planes;
    rest.light = rest.light ? rest.light + first : NULL;
    rest.shadowed = rest.shadowed ? rest.shadowed + first : NULL;
    rest.empty_light = rest.empty_light ? rest.empty_light + first : NULL;
    rest.empty_shadowed = rest.empty_shadowed ? rest.empty_shadowed + first : NULL;
    return rest;
}

static inline size_t brm_beam_light_planes(const brm_air *air) {
    size_t planes = brm_has_second_planes(air) ? 6 : 3;
    return air->has_ramp && air->ramp_shows_sky ? 2 * planes : planes;
}

/* Lays out brm_glow_planes planes of `plane_step` floats. */
static inline brm_beam_light brm_beam_light_in(const brm_air *air, float *memory,
                                               ptrdiff_t plane_step) {
    brm_beam_light beam_planes = {.plane_step = plane_step};
    if (!brm_is_sampled(air))
        return beam_planes;
    ptrdiff_t set = (brm_has_second_planes(air) ? 6 : 3) * plane_step;
    beam_planes.light = memory;
    beam_planes.empty_light = air->has_ramp && air->ramp_shows_sky ? memory + set : NULL;
    if (brm_has_second_planes(air)) {
        beam_planes.shadowed = beam_planes.light + 3 * plane_step;
        beam_planes.empty_shadowed =
            beam_planes.empty_light ? beam_planes.empty_light + 3 * plane_step : NULL;
    }
    return beam_planes;
}

/* One call on a picture: either colour and result, or one or both of the layers. */
typedef struct brm_pass {
    brm_air air;
    brm_view view;
    brm_pixels depth, color, result, transmittance, inscatter;
    bool is_premultiplied;
} brm_pass;

typedef struct brm_rect {
    uint32_t x, y, width, height;
} brm_rect;

enum { BRM_MAX_LIGHT_PLANES = 12 };

/* A pass at a lower resolution, in packed planes. Those of a brm_beam_light follow `z`. */
typedef struct brm_reduced {
    uint32_t width, height;
    int plane_count; /* of the light */
    ptrdiff_t plane_step;
    float *z, *color; /* the second has three planes, and is only for a picture that glows */
} brm_reduced;

typedef struct brm_kernels {
    void (*shade)(const brm_pass *pass, brm_rect tile, const brm_beam_light *beam_planes);
    /* Both take a count of up to BRM_SPAN. */
    void (*aim)(const brm_air *air, const brm_view *view, const brm_points *points, int count,
                brm_rays *rays);
    void (*trace)(const brm_air *air, const brm_rays *rays, const brm_beam_light *beam_planes,
                  int count, brm_layers *layers);
    /* Fills a row of z and colour; and a tile's planes, from the light that was found there. */
    void (*reduce)(const brm_pass *pass, const brm_reduced *small, uint32_t y);
    void (*enlarge)(const brm_pass *pass, const brm_reduced *small, brm_rect tile,
                    const brm_beam_light *beam_planes);
} brm_kernels;

extern const brm_kernels brm_kernels_scalar, brm_kernels_sse2, brm_kernels_avx2, brm_kernels_avx512,
    brm_kernels_neon, brm_kernels_wasm;

#endif
