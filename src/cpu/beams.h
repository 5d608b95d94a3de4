/* What the core hands to the beam kernels, and the table through which it calls one build of them.
 */
#ifndef BRUME_CPU_BEAMS_H
#define BRUME_CPU_BEAMS_H

#include "cpu/beams/picture.h"

#include <brume/shader.h>

enum { BRM_MAX_NODES = 64 };

typedef struct brm_shadow {
    shadow_constants map;
    brm_pixels texels; /* its rectangle, which starts at x and y in the host's `depth` */
    brume_depth depth;
    uint32_t x, y;
    float *key_ranges; /* null, or a plane of each block's least key and one of its most */
} brm_shadow;

typedef enum brm_light_kind {
    BRM_SUN = LIGHT_SUN,
    BRM_AERIAL_SUN = LIGHT_AERIAL_SUN,
    BRM_SPOT = LIGHT_SPOT,
    BRM_POINT = LIGHT_POINT
} brm_light_kind;

typedef struct brm_light {
    brm_light_kind kind;
    lamp_constants lamp;
    sun_constants sun;
    float true_share;  /* of its light, which takes its true path through the fog */
    float set_path;    /* of the rest: see volume_march */
    triple source;     /* for multiple scattering: its strength times its gain, over 4 pi */
    float strength[3]; /* irradiance, at unit distance if it falls off */
    float power[3];    /* scales a ray's integral into in-scatter; all 0 if there is no beam */
    int channels;      /* 1 if red, green and blue differ only by that */
    bool has_cookie, cookie_needs_alpha;
    brm_pixels cookie;
    brm_pixels profile; /* of width 0 if there is none */
    const brm_shadow *shadows;
    uint32_t shadow_count;
    brume_image cookie_image; /* as the host gave it, for a GPU back end */
} brm_light;

static inline bool brm_has_beam(const brm_light *light) {
    return light->power[0] > 0 || light->power[1] > 0 || light->power[2] > 0;
}

static inline bool brm_has_source(const brm_light *light) {
    return light->source.x > 0 || light->source.y > 0 || light->source.z > 0;
}

static inline bool brm_is_lamp(const brm_light *light) {
    return light->kind == BRM_SPOT || light->kind == BRM_POINT;
}

static inline bool brm_has_pattern(const brm_light *light) {
    return light->has_cookie || light->profile.width > 0;
}

/* Whether anything but the closed form or Gauss's rule is needed. */
static inline bool brm_is_masked(const brm_light *light) {
    return light->shadow_count > 0 || brm_has_pattern(light);
}

/* Gauss's rule on 0 to 1. */
typedef struct brm_rule {
    int count;
    float nodes[BRM_MAX_NODES], weights[BRM_MAX_NODES];
} brm_rule;

/* The phase function for each diameter that a frame has: see kernel/droplets.h. */
typedef struct brm_droplets {
    int count;
    double diameters[BRUME_MAX_DROPLETS];
    float widths[BRUME_MAX_DROPLETS];
    float legendre[BRUME_MAX_DROPLETS][5]; /* of the mean of the channels */
    float knots[3][BRUME_MAX_DROPLETS * DROPLET_KNOTS];
} brm_droplets;

/* After the last light that a frame can have, one more holds the sky maps as its shadows. */
enum { BRM_SKY_LIGHT = BRUME_MAX_LIGHTS };

typedef struct brm_beams {
    const brm_light *lights;
    uint32_t light_count;
    const struct brm_volumes *volumes;
    const struct brm_field *field;
    const brm_droplets *droplets;
    phase_constants phase;
    sampling_constants marching;     /* for a ray with no table */
    brm_rule whole_rule, panel_rule; /* for a ray in one piece, and for each of three panels */
} brm_beams;

/* A light as kernel code takes it. */
static inline light_constants brm_light_constants(const brm_beams *beams, uint32_t number) {
    const brm_light *light = &beams->lights[number];
    return (light_constants){.number = (float)number,
                             .kind = (float)light->kind,
                             .has_beam = brm_has_beam(light),
                             .is_masked = brm_is_masked(light),
                             .has_cookie = light->has_cookie,
                             .has_profile = light->profile.width > 0 ? 1 : 0,
                             .shadow_count = (float)light->shadow_count,
                             .power = {light->power[0], light->power[1], light->power[2]},
                             .sun = light->sun,
                             .lamp = light->lamp};
}

static inline light_constants brm_sky_constants(const brm_beams *beams) {
    return (light_constants){.number = BRM_SKY_LIGHT,
                             .kind = LIGHT_DIFFUSE,
                             .shadow_count = (float)beams->lights[BRM_SKY_LIGHT].shadow_count,
                             .power = {1, 1, 1}};
}

static inline sampling_constants brm_march_constants(const brm_beams *beams,
                                                     const brm_light *light) {
    sampling_constants s = beams->marching;
    s.channels = (float)light->channels;
    /* Within a segment, a pattern is taken to be unrelated to the shadows. */
    if (brm_has_pattern(light) && s.is_jittered == 0) {
        s.segments *= 4;
        s.max_steps /= 4;
    }
    return s;
}

/* The lights that have a beam, as kernel/table.h takes them. */
typedef struct brm_table_lights {
    uint32_t count;
    uint16_t order[BRUME_MAX_LIGHTS]; /* their numbers, the most important first */
    int masked;                       /* among the first TABLE_LIGHTS */
    bool has_later_masks;
    float scales[TABLE_LIGHTS];
    slab_constants rest;
} brm_table_lights;

/* One call on a beam table. */
typedef struct brm_table_pass {
    brm_air air;
    brm_beams beams;
    brm_view view;
    brume_beam_table table;
    brm_table_lights lights;
} brm_table_pass;

typedef struct brm_beam_kernels {
    size_t build_bytes, tile_bytes; /* the scratch of `build_table` and `tile`, aligned to 64 */
    /* The passes of beams/picture.h. */
    void (*read_lattice)(const brm_pass *pass, const brm_lattice *lattice, uint32_t tile_row);
    void (*cull_table)(const brm_pass *pass, const brm_beams *beams, const brm_lattice *lattice,
                       brm_beam_plan *plan);
    void (*build_table)(const brm_pass *pass, const brm_beams *beams, const brm_beam_plan *plan,
                        uint32_t node, void *scratch);
    /* These two fill `beam_planes`. For a tile, its rows are BRM_TILE_STRIDE apart. */
    void (*tile)(const brm_pass *pass, const brm_beams *beams, const brm_beam_picture *picture,
                 brm_rect tile, void *scratch, const brm_beam_light *beam_planes);
    void (*rays)(const brm_air *air, const brm_beams *beams, const brm_rays *rays, int count,
                 const brm_beam_light *beam_planes);
    /* Replaces points, relative to a lamp and in its axes, with their irradiance. */
    void (*irradiance)(const brm_beams *beams, uint32_t light, float points[3][BRM_SPAN],
                       int count);
    void (*table_row)(const brm_table_pass *pass, uint32_t row);
} brm_beam_kernels;

extern const brm_beam_kernels brm_beams_scalar, brm_beams_sse2, brm_beams_avx2, brm_beams_avx512,
    brm_beams_neon, brm_beams_wasm;

#endif
