/* Direct3D 9's fixed-function fog, for ports and emulators. It follows the pipeline's own steps:
 *
 *     brume_d3d9_vertex_factors(&state, vertices, 3, sizeof *vertices, at_corners);
 *     ... the rasteriser interpolates those factors, z and w into fragments ...
 *     brume_d3d9_pixel_factors(&state, fragments, count, sizeof *fragments, factors);
 *     brume_d3d9_blend(&state, factors, count, pixels);
 *
 * A factor is the share of the surface that survives: 1 is clear and 0 is all fog. Colours are
 * D3DCOLOR, 0xAARRGGBB, and numbers are floats, as in Direct3D. There is no context, nothing is
 * allocated, and any thread may call. A failed call writes nothing. */
#ifndef BRUME_D3D9_H
#define BRUME_D3D9_H

#include <brume/brume.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- State --------------------------------------------------------------------------------- */

/* The values of D3DFOGMODE. */
typedef enum brume_d3d9_mode {
    BRUME_D3D9_NONE = 0,
    BRUME_D3D9_EXP = 1,   /* exp(-density * d) */
    BRUME_D3D9_EXP2 = 2,  /* exp(-(density * d)^2) */
    BRUME_D3D9_LINEAR = 3 /* (end - d) / (end - start) */
} brume_d3d9_mode;

/* How the vertices of a draw call are processed. */
typedef enum brume_d3d9_pipeline {
    BRUME_D3D9_FIXED_FUNCTION = 0,
    BRUME_D3D9_PRETRANSFORMED = 1, /* D3DFVF_XYZRHW */
    BRUME_D3D9_VERTEX_SHADER = 2
} brume_d3d9_pipeline;

/* What table fog measures. Drivers differ on pre-transformed vertices, so it can be forced. */
typedef enum brume_d3d9_depth {
    BRUME_D3D9_DEPTH_AUTO = 0, /* z if the projection's fourth column is (0, 0, 0, 1), else w */
    BRUME_D3D9_DEPTH_Z = 1,
    BRUME_D3D9_DEPTH_W = 2
} brume_d3d9_depth;

typedef struct brume_d3d9_state {
    uint32_t struct_size;
    uint32_t enable;              /* D3DRS_FOGENABLE; off */
    uint32_t color;               /* D3DRS_FOGCOLOR, whose alpha is ignored; black */
    brume_d3d9_mode table_mode;   /* D3DRS_FOGTABLEMODE, which overrides all vertex fog; none */
    brume_d3d9_mode vertex_mode;  /* D3DRS_FOGVERTEXMODE; none */
    uint32_t range_enable;        /* D3DRS_RANGEFOGENABLE: vertex fog by distance to the eye; off */
    float start;                  /* D3DRS_FOGSTART, finite, and allowed beyond end; 0 */
    float end;                    /* D3DRS_FOGEND, finite; 1 */
    float density;                /* D3DRS_FOGDENSITY, finite, and allowed above 1; 1 */
    brume_d3d9_pipeline pipeline; /* fixed function */
    brume_d3d9_depth table_depth; /* auto */
    float projection[16];         /* D3DTS_PROJECTION, as a D3DMATRIX lies in memory; identity */
} brume_d3d9_state;

BRUME_API void brume_d3d9_state_init(brume_d3d9_state *state, size_t size);
static inline brume_d3d9_state brume_d3d9_state_default(void) {
    brume_d3d9_state state;
    brume_d3d9_state_init(&state, sizeof state);
    return state;
}

/* The values of D3DRENDERSTATETYPE that concern fog. */
typedef enum brume_d3d9_render_state {
    BRUME_D3D9_FOGENABLE = 28,
    BRUME_D3D9_FOGCOLOR = 34,
    BRUME_D3D9_FOGTABLEMODE = 35,
    BRUME_D3D9_FOGSTART = 36,
    BRUME_D3D9_FOGEND = 37,
    BRUME_D3D9_FOGDENSITY = 38,
    BRUME_D3D9_RANGEFOGENABLE = 48,
    BRUME_D3D9_FOGVERTEXMODE = 140
} brume_d3d9_render_state;

/* Takes SetRenderState's arguments, in which a float travels as its bits. Render states that do
 * not concern fog are ignored, so every call can be passed on. A bad value is refused. */
BRUME_API brume_status brume_d3d9_set_render_state(brume_d3d9_state *state, uint32_t type,
                                                   uint32_t value);

/* Null for a valid state. Otherwise a constant text that names the field and its range. */
BRUME_API const char *brume_d3d9_message(const brume_d3d9_state *state);

/* ---- Factors ------------------------------------------------------------------------------- */

typedef struct brume_d3d9_vertex {
    float eye[3];         /* the position in camera space; read by fixed-function vertex fog */
    float specular_alpha; /* 0 to 1; 0 for a vertex that has no specular colour */
    float fog;            /* a vertex shader's oFog */
    uint32_t writes_fog;  /* whether the shader has that output */
} brume_d3d9_vertex;

typedef struct brume_d3d9_fragment {
    float z;             /* device depth, with its sign and any depth bias */
    float w;             /* clip w, or 1 / rhw; may be infinite */
    float vertex_factor; /* interpolated from brume_d3d9_vertex_factors */
} brume_d3d9_fragment;

/* Both write `count` packed factors from 0 to 1; `stride` is the bytes from one input to the next.
 * With fog off every factor is 1, as is every vertex factor under a table mode. */
BRUME_API brume_status brume_d3d9_vertex_factors(const brume_d3d9_state *state,
                                                 const brume_d3d9_vertex *vertices, size_t count,
                                                 size_t stride, float *factors);
BRUME_API brume_status brume_d3d9_pixel_factors(const brume_d3d9_state *state,
                                                const brume_d3d9_fragment *fragments, size_t count,
                                                size_t stride, float *factors);

/* ---- Colours. Each call clamps its factor to 0..1, and takes NaN as 0. ---------------------- */

/* factor * pixel + (1 - factor) * fog, in place, on the stored values and rounded to nearest.
 * Alpha is untouched, and with fog off so is the rest. */
BRUME_API brume_status brume_d3d9_blend(const brume_d3d9_state *state, const float *factors,
                                        size_t count, uint32_t *pixels);

/* The same with no rounding, for four floats a pixel: R, G, B and A, with white at 1. */
BRUME_API brume_status brume_d3d9_blend_floats(const brume_d3d9_state *state, const float *factors,
                                               size_t count, float *pixels);

/* An application supplies its own factors in the alpha byte of the specular colour. */
BRUME_API uint32_t brume_d3d9_pack_factor(uint32_t specular, float factor);
BRUME_API float brume_d3d9_unpack_factor(uint32_t specular);

/* The legacy ramp device blends nothing. It scales a vertex's diffuse and specular colours by the
 * factor instead: pass each through this. Alpha is untouched. */
BRUME_API uint32_t brume_d3d9_ramp_device_color(uint32_t color, float factor);

#ifdef __cplusplus
}
#endif

#endif
