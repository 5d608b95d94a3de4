/* Brume: fog, aerial perspective and beams of light for rendered frames.
 *
 * Between two points the air lets a share T of the light through and adds a light L of its own, so
 * a pixel becomes colour * T + L. A frame is described, then applied or queried:
 *
 *     brume_fog fog = brume_fog_preset(BRUME_FOG_GROUND_MIST);
 *     brume_begin(air, &camera);
 *     brume_set_fog(air, &fog);
 *     brume_apply(air, &color, &depth);
 *
 * Start every descriptor from its helper, never from zeros: zero is a real value. A descriptor
 * begins with its own size, so a program keeps working with a library that has appended fields.
 * Descriptors are copied; the pixels that they point to are borrowed until the next brume_begin.
 * Light is linear RGB, angles are degrees, and lengths are in the world's own unit.
 * R is the camera's target distance. */
#ifndef BRUME_BRUME_H
#define BRUME_BRUME_H

#include <stddef.h>
#include <stdint.h>

#define BRUME_VERSION_MAJOR 1
#define BRUME_VERSION_MINOR 0
#define BRUME_VERSION_PATCH 0

/* The build defines this when it makes the shared library. */
#ifndef BRUME_API
#define BRUME_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Context ------------------------------------------------------------------------------- */

typedef enum brume_status {
    BRUME_OK = 0,
    BRUME_ERROR_INVALID = 1, /* a null pointer, or a field outside its range */
    BRUME_ERROR_ORDER = 2,   /* no brume_begin yet, or a query on a frame that is not prepared */
    BRUME_ERROR_MEMORY = 3,  /* the allocator said no */
    BRUME_ERROR_LIMIT = 4,   /* past one of the BRUME_MAX_ limits */
    BRUME_ERROR_ISA = 5,     /* the instruction set asked for is unknown or cannot run here */
    BRUME_ERROR_FILE = 6,    /* scene.h alone: a file could not be read or written */
    BRUME_ERROR_DEVICE = 7,  /* on a GPU: a missing feature, or a failure in the driver */
    BRUME_ERROR_HANDLE = 8   /* the CPU would have to read an image that is only a texture handle */
} brume_status;

enum {
    BRUME_MAX_LIGHTS = 256,
    BRUME_MAX_SHADOW_MAPS = 8,   /* for one light */
    BRUME_MAX_IES_ANGLES = 4096, /* vertical, and horizontal */
    BRUME_MAX_RING = 1024,
    BRUME_MAX_IMAGE_SIDE = 65536,
    BRUME_MAX_WORKERS = 1024
};

typedef enum brume_isa {
    BRUME_ISA_AUTO = 0, /* the one that the environment variable BRUME_ISA names, else the best */
    BRUME_ISA_SCALAR = 1,
    BRUME_ISA_SSE2 = 2,
    BRUME_ISA_AVX2 = 3,
    BRUME_ISA_AVX512 = 4,
    BRUME_ISA_NEON = 5,
    BRUME_ISA_WASM = 6 /* WebAssembly's SIMD */
} brume_isa;

/* One piece of a parallel loop. */
typedef void brume_task(void *work, uint32_t index, uint32_t worker);

/* Runs task(work, index, worker) once for each index below count, in any order, and returns when
 * all have finished. `worker` is below brume_config.workers, and no two tasks that run at the same
 * time share one. */
typedef void brume_parallel_for(void *user, uint32_t count, brume_task *task, void *work);

typedef struct brume_config {
    uint32_t struct_size;
    brume_isa isa;
    /* Both or neither; by default malloc and free. Blocks need only malloc's alignment. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block);
    brume_parallel_for *parallel_for; /* optional: without it, work runs on the calling thread */
    void *user;                       /* handed to the three callbacks */
    uint64_t workers;                 /* how many tasks parallel_for may run at once; 1 */
} brume_config;

typedef struct brume_context brume_context;

BRUME_API const char *brume_version(void);
BRUME_API const char *brume_status_text(brume_status status);

BRUME_API void brume_config_init(brume_config *config, size_t size);
static inline brume_config brume_config_default(void) {
    brume_config config;
    brume_config_init(&config, sizeof config);
    return config;
}

/* `config` may be null. On failure *air is null. */
BRUME_API brume_status brume_create(const brume_config *config, brume_context **air);
BRUME_API void brume_destroy(brume_context *air);

/* Why the latest call that takes a non-const context failed, with the field and its range. A failed
 * call leaves the frame and the images as they were. */
BRUME_API const char *brume_message(const brume_context *air);

/* The instruction set in use, and its name as BRUME_ISA spells it (null for no such set). */
BRUME_API brume_isa brume_get_isa(const brume_context *air);
BRUME_API const char *brume_isa_name(brume_isa isa);

/* ---- Camera -------------------------------------------------------------------------------- */

typedef enum brume_camera_kind {
    BRUME_CAMERA_PERSPECTIVE = 0,  /* position, target, up and fov; right-handed */
    BRUME_CAMERA_ORTHOGRAPHIC = 1, /* the same with ortho_height */
    BRUME_CAMERA_MATRICES = 2      /* view and projection: any handedness, off-axis or not */
} brume_camera_kind;

/* The range of z / w that a projection matrix gives between its near and far planes. */
typedef enum brume_clip_range {
    BRUME_CLIP_ZERO_TO_ONE = 0,     /* Direct3D, Vulkan, Metal */
    BRUME_CLIP_MINUS_ONE_TO_ONE = 1 /* OpenGL */
} brume_clip_range;

typedef enum brume_reach {
    BRUME_REACH_TARGET = 0, /* R is the distance from position to target; matrices have no R */
    BRUME_REACH_GIVEN = 1   /* R is target_distance */
} brume_reach;

typedef struct brume_camera {
    uint32_t struct_size;
    brume_camera_kind kind;
    brume_reach reach;
    brume_clip_range clip_range; /* of `projection` */
    double target_distance;      /* R, which presets scale by */
    double world_up[3];          /* the axis of height; (0, 1, 0) */

    /* Look-at cameras. The picture's width follows from the image. */
    double position[3];  /* (0, 1.7, 0) */
    double target[3];    /* (0, 1.7, -1) */
    double up[3];        /* toward the top of the picture; (0, 1, 0) */
    double fov;          /* vertical, above 0 and below 180; 60 */
    double ortho_height; /* of the picture, in world units; 2 */
    double pixel_aspect; /* a pixel's width over its height; 1 */
    double shift[2];     /* the picture's centre, right of and above the axis, in picture heights */
    double near_plane;   /* used only to decode device depth: the air starts at the eye; 0.1 */
    double far_plane;    /* where the air ends; infinity */

    /* Matrix cameras. The translation is in elements 12 to 14, as both OpenGL and Direct3D keep it.
     * The planes, and whether depth is reversed, are read from the projection. It may be jittered.
     * An oblique near plane leaves it no far plane, and the air then ends at far_plane. */
    double view[16];       /* world to view */
    double projection[16]; /* view to clip */

    double time; /* in seconds, which moves the noise of volumes.h; 0 */
} brume_camera;

BRUME_API void brume_camera_init(brume_camera *camera, size_t size);
static inline brume_camera brume_camera_default(void) {
    brume_camera camera;
    brume_camera_init(&camera, sizeof camera);
    return camera;
}

/* Starts a frame, as a vacuum with no lights and a plain black backdrop. */
BRUME_API brume_status brume_begin(brume_context *air, const brume_camera *camera);

/* ---- Images -------------------------------------------------------------------------------- */

typedef enum brume_format {
    BRUME_FLOAT32 = 0,
    BRUME_FLOAT16 = 1,
    BRUME_UNORM8 = 2,      /* colour only; dithered when written */
    BRUME_UNORM16 = 3,     /* this and the next two are for depth only */
    BRUME_UNORM24_LOW = 4, /* in the low bits of 32: DXGI's D24_UNORM_S8_UINT */
    BRUME_UNORM24_HIGH = 5 /* in the high bits of 32: OpenGL's UNSIGNED_INT_24_8 */
} brume_format;

typedef enum brume_layout {
    BRUME_RGB = 0,
    BRUME_RGBA = 1,
    BRUME_BGRA = 2,
    BRUME_RGB_PLANAR = 3,
    BRUME_RGBA_PLANAR = 4
} brume_layout;

typedef enum brume_encoding {
    BRUME_LINEAR = 0,
    BRUME_SRGB = 1,  /* decoded, blended in linear light, and encoded again */
    BRUME_STORED = 2 /* blended with no decoding; the air's own colours are sRGB-encoded to match */
} brume_encoding;

typedef enum brume_row_order {
    BRUME_TOP_DOWN = 0,
    BRUME_BOTTOM_UP = 1 /* the first row is at clip y = -1 */
} brume_row_order;

typedef enum brume_alpha {
    BRUME_ALPHA_IGNORED = 0,      /* colour * T + L */
    BRUME_ALPHA_PREMULTIPLIED = 1 /* colour * T + alpha * L */
} brume_alpha;

/* The part of an image that a camera's picture fills, as in a split screen. `y` counts from the
 * first row in memory. All zeros is the whole image. */
typedef struct brume_viewport {
    uint32_t x, y, width, height;
} brume_viewport;

/* The caller's pixels. Alpha is never changed. */
typedef struct brume_image {
    uint32_t struct_size;
    uint32_t width, height;
    brume_format format;
    brume_layout layout;
    brume_encoding encoding; /* the helper picks sRGB for 8 bits and linear otherwise */
    brume_row_order row_order;
    brume_alpha alpha;
    void *planes[4];     /* R, G, B and A; an interleaved image uses the first alone */
    uint64_t row_stride; /* bytes */
    uint64_t texture;    /* a GPU back end's handle, which counts if planes[0] is null */
    brume_viewport viewport;
} brume_image;

/* Describes packed rows at `pixels`; a planar image's planes follow one another. */
BRUME_API void brume_image_init(brume_image *image, size_t size, void *pixels, uint32_t width,
                                uint32_t height, brume_format format, brume_layout layout);
static inline brume_image brume_image_of(void *pixels, uint32_t width, uint32_t height,
                                         brume_format format, brume_layout layout) {
    brume_image image;
    brume_image_init(&image, sizeof image, pixels, width, height, format, layout);
    return image;
}

/* What a depth value means. A value at or past the far plane, infinite or NaN is background. */
typedef enum brume_depth_kind {
    BRUME_DEPTH_VIEW_Z = 0, /* along the camera's axis; its sign is ignored */
    BRUME_DEPTH_RANGE = 1,  /* along the ray */
    /* A depth buffer's 0 to 1. A matrix camera's projection says which end is near, and the two
     * kinds are then the same. A look-at camera has near_plane at 0, or at 1 when reversed. */
    BRUME_DEPTH_DEVICE = 2,
    BRUME_DEPTH_DEVICE_REVERSED = 3,
    BRUME_DEPTH_DEVICE_SIGNED = 4, /* as BRUME_DEPTH_DEVICE, but from -1 to 1 */
    BRUME_DEPTH_LOGARITHMIC = 5    /* log(1 + z) / log(1 + far) */
} brume_depth_kind;

typedef struct brume_depth {
    uint32_t struct_size;
    uint32_t width, height;
    brume_format format;
    brume_depth_kind kind; /* view z */
    brume_row_order row_order;
    const void *values;
    uint64_t row_stride;   /* bytes */
    uint64_t pixel_stride; /* bytes, so that depth can be one channel of several */
    double scale;          /* multiplies each value first, an integer being 0 to 1; 1 */
    uint64_t texture;      /* a GPU back end's handle, which counts if `values` is null */
    brume_viewport viewport;
} brume_depth;

BRUME_API void brume_depth_init(brume_depth *depth, size_t size, const void *values, uint32_t width,
                                uint32_t height, brume_format format);
static inline brume_depth brume_depth_of(const void *values, uint32_t width, uint32_t height,
                                         brume_format format) {
    brume_depth depth;
    brume_depth_init(&depth, sizeof depth, values, width, height, format);
    return depth;
}

/* ---- The medium: fog or aerial perspective, whichever was set last ------------------------- */

typedef enum brume_thickness {
    BRUME_THICKNESS_DENSITY = 0,
    BRUME_THICKNESS_VISIBILITY = 1,
    BRUME_THICKNESS_VEIL = 2
} brume_thickness;

typedef enum brume_layering {
    BRUME_LAYERING_FALLOFF = 0,
    BRUME_LAYERING_POOLING = 1
} brume_layering;

typedef enum brume_top {
    BRUME_TOP_GIVEN = 0,
    /* R above the eye or the base, whichever is higher; with no R, no top. `top` stays infinite. */
    BRUME_TOP_OVERHEAD = 1
} brume_top;

/* Extinction is density * exp(-height_falloff * (height - base_height)), up to the top. */
typedef struct brume_fog {
    uint32_t struct_size;
    brume_thickness thickness; /* which of density, visibility and veil counts */
    brume_layering layering;   /* which of height_falloff and pooling counts */
    double color[3];           /* what endless fog looks like; #B4BDC9 */
    double density[3];         /* extinction at base_height, per unit; 0.08 */
    double visibility;         /* the distance at which 5 % survives */
    double veil;               /* the share that is lost over R, 0 to 0.99 */
    double height_falloff;     /* per unit; 0 */
    double pooling;            /* height_falloff times R */
    double base_height;        /* 0 */
    double albedo[3];          /* the share of extinction that scatters into beams; 1 */
    brume_top top_source;      /* given, but overhead in the presets haze, mist and thick */
    uint32_t reserved;         /* 0; it fills what would be padding */
    double top;                /* the height above which there is no fog; infinity */
} brume_fog;

typedef enum brume_fog_name {
    BRUME_FOG_DEFAULT = 0,
    BRUME_FOG_HAZE = 1,
    BRUME_FOG_MIST = 2,
    BRUME_FOG_THICK = 3,
    BRUME_FOG_GROUND_MIST = 4,
    BRUME_FOG_NIGHT = 5
} brume_fog_name;

BRUME_API void brume_fog_init(brume_fog *fog, size_t size, brume_fog_name preset);
static inline brume_fog brume_fog_preset(brume_fog_name preset) {
    brume_fog fog;
    brume_fog_init(&fog, sizeof fog, preset);
    return fog;
}
static inline brume_fog brume_fog_default(void) { return brume_fog_preset(BRUME_FOG_DEFAULT); }
static inline brume_fog brume_fog_of_density(double density) {
    brume_fog fog = brume_fog_default();
    fog.density[0] = fog.density[1] = fog.density[2] = density;
    return fog;
}

/* Whether Brume works a value out, or takes it from the field of that name. */
typedef enum brume_source {
    BRUME_DERIVED = 0,
    BRUME_GIVEN = 1,
    BRUME_MEAN_FREE_PATH = 2 /* for sun_path_source alone: 1 / density */
} brume_source;

/* Sunlit haze, which turns distant things blue and lowers their contrast. */
typedef struct brume_aerial {
    uint32_t struct_size;
    brume_source density_source; /* derived: 0.35 / R */
    brume_source sun_source;     /* derived: the backdrop's, the first sun light's, or 35 up */
    double density;              /* of green light at base_height, per unit */
    double haziness;             /* 0 for blue molecules to 1 for grey aerosols; 0.3 */
    double height_falloff;       /* per unit; 0 */
    double base_height;          /* 0 */
    double sun[3];               /* toward the sun */
} brume_aerial;

BRUME_API void brume_aerial_init(brume_aerial *aerial, size_t size);
static inline brume_aerial brume_aerial_default(void) {
    brume_aerial aerial;
    brume_aerial_init(&aerial, sizeof aerial);
    return aerial;
}

/* Either replaces the medium. Null clears it. */
BRUME_API brume_status brume_set_fog(brume_context *air, const brume_fog *fog);
BRUME_API brume_status brume_set_aerial(brume_context *air, const brume_aerial *aerial);

/* ---- The ramp: a curve over distance, applied last and never to the background ------------- */

typedef enum brume_curve {
    BRUME_CURVE_LINEAR = 0,   /* (end - d) / (end - start) survives */
    BRUME_CURVE_EXP = 1,      /* exp(-density * d) */
    BRUME_CURVE_EXP2 = 2,     /* exp(-(density * d)^2) */
    BRUME_CURVE_QUADRATIC = 3 /* 1 - max_opacity * ((d - start) / (end - start))^2 */
} brume_curve;

typedef enum brume_distance {
    BRUME_DISTANCE_DEPTH = 0,     /* view z */
    BRUME_DISTANCE_RANGE = 1,     /* to the eye */
    BRUME_DISTANCE_HORIZONTAL = 2 /* to the eye, with height ignored */
} brume_distance;

typedef enum brume_ramp_color {
    BRUME_RAMP_COLOR_GIVEN = 0,
    BRUME_RAMP_COLOR_DAYLIGHT = 1, /* dark blue by night, grey-white by day */
    BRUME_RAMP_COLOR_SKY = 2       /* the backdrop, seen through the air */
} brume_ramp_color;

typedef struct brume_ramp {
    uint32_t struct_size;
    brume_curve curve;
    brume_distance distance;
    brume_ramp_color color_source;
    double start, end;  /* 0 and 1; a step when equal, reversed when start is the greater */
    double density;     /* per unit; 1 */
    double max_opacity; /* 0 to 1; 1 */
    double color[3];    /* #B4BDC9 */
    double intensity;   /* scales the given or daylight colour; 1 */
} brume_ramp;

typedef enum brume_ramp_name { BRUME_RAMP_DEFAULT = 0, BRUME_RAMP_WORLD_EDGE = 1 } brume_ramp_name;

BRUME_API void brume_ramp_init(brume_ramp *ramp, size_t size, brume_ramp_name preset);
static inline brume_ramp brume_ramp_preset(brume_ramp_name preset) {
    brume_ramp ramp;
    brume_ramp_init(&ramp, sizeof ramp, preset);
    return ramp;
}
static inline brume_ramp brume_ramp_default(void) { return brume_ramp_preset(BRUME_RAMP_DEFAULT); }

/* Null clears it. */
BRUME_API brume_status brume_set_ramp(brume_context *air, const brume_ramp *ramp);

/* ---- The backdrop: what the host draws where there is no surface --------------------------- */

typedef enum brume_backdrop_kind {
    BRUME_BACKDROP_COLOR = 0,
    BRUME_BACKDROP_EQUIRECTANGULAR = 1, /* the zenith on top; the middle column looks along -z */
    BRUME_BACKDROP_SCREEN = 2           /* covers the picture */
} brume_backdrop_kind;

/* Compass directions are stated for a Y-up world. Another world_up turns them by the shortest
 * rotation, so with Z up, "-z" is +y. */
typedef struct brume_backdrop {
    uint32_t struct_size;
    uint32_t is_skybox;       /* its pixels include the atmosphere, and so get no aerial veil; 0 */
    brume_backdrop_kind kind; /* kind, image, color and rotation serve the ramp colour `sky` */
    brume_source sun_source;
    const brume_image *image;
    /* Optional, and copied: RGB triples of the sky just above the horizon, without the sun's disc,
     * spaced as the columns of an equirectangular image (from +z through -x, -z and +x). */
    const float *ring;
    uint64_t ring_count;
    double color[3]; /* black */
    double rotation; /* turns an equirectangular image about the world's up, by the right hand */
    double sun[3];   /* toward the sun that is drawn in this sky */
} brume_backdrop;

BRUME_API void brume_backdrop_init(brume_backdrop *backdrop, size_t size);
static inline brume_backdrop brume_backdrop_default(void) {
    brume_backdrop backdrop;
    brume_backdrop_init(&backdrop, sizeof backdrop);
    return backdrop;
}

/* Null restores the default. */
BRUME_API brume_status brume_set_backdrop(brume_context *air, const brume_backdrop *backdrop);

/* ---- Lights -------------------------------------------------------------------------------- */

/* The host's own depth map, as seen from a light. Draw front faces into it, with no bias. */
typedef struct brume_shadow_map {
    uint32_t struct_size;
    brume_clip_range clip_range; /* of `matrix` */
    /* Its kind says what a texel holds: device depth, with the light at 0, or at 1 when reversed;
     * view z, which an orthographic map counts from clip z = 0 or -1; or range from the lamp.
     * Its row order says whether the first row is at clip y = 1 or -1. */
    const brume_depth *depth;
    uint32_t x, y, width, height; /* its rectangle in an atlas; y counts from the first row */
    double matrix[16];            /* world to clip, with the translation in elements 12 to 14 */
    double bias; /* moves each texel away from the light, in its own unit after the scale; 0 */
} brume_shadow_map;

/* Takes the whole of `depth` as the rectangle. The clip range cannot be told from the matrix, and
 * the wrong one loses the shadows with no error. */
BRUME_API void brume_shadow_map_init(brume_shadow_map *map, size_t size, const brume_depth *depth,
                                     const double matrix[16], brume_clip_range clip_range);
static inline brume_shadow_map brume_shadow_map_of(const brume_depth *depth,
                                                   const double matrix[16],
                                                   brume_clip_range clip_range) {
    brume_shadow_map map;
    brume_shadow_map_init(&map, sizeof map, depth, matrix, clip_range);
    return map;
}

/* A lamp's measured distribution of light, from an IES LM-63 file. Any context may use it. */
typedef struct brume_ies brume_ies;

typedef enum brume_ies_type { BRUME_IES_C = 1, BRUME_IES_B = 2, BRUME_IES_A = 3 } brume_ies_type;

typedef struct brume_ies_info {
    uint32_t struct_size;
    brume_ies_type type;
    uint32_t vertical_angles, horizontal_angles; /* how many the file has */
    double peak_candela;                         /* which a light's strength stands in for */
} brume_ies_info;

/* Reads the `size` bytes of a file. It needs no frame, and takes its memory from `air`'s allocator,
 * which must outlive it. On failure *ies is null, and the message names the line. */
BRUME_API brume_status brume_ies_create(brume_context *air, const void *text, size_t size,
                                        brume_ies **ies);
BRUME_API void brume_ies_destroy(brume_ies *ies);
BRUME_API void brume_ies_describe(const brume_ies *ies, brume_ies_info *info, size_t size);

typedef enum brume_light_type {
    BRUME_LIGHT_SUN = 0,
    BRUME_LIGHT_SPOT = 1,
    BRUME_LIGHT_POINT = 2,
    BRUME_LIGHT_RECT = 3 /* for the host to light surfaces with: it has no beam */
} brume_light_type;

typedef enum brume_strength {
    BRUME_STRENGTH_BRIGHTNESS = 0,
    BRUME_STRENGTH_INTENSITY = 1
} brume_strength;

/* How a spot fades, where s runs from 0 at its edge to 1 at its inner cone, linearly in the cosine.
 */
typedef enum brume_penumbra_curve {
    BRUME_PENUMBRA_SMOOTHSTEP = 0, /* s^2 (3 - 2 s) */
    BRUME_PENUMBRA_SQUARED = 1     /* s^2, as in glTF's KHR_lights_punctual */
} brume_penumbra_curve;

/* The first sun of a frame lights aerial perspective and sets the ramp's daylight.
 *
 * Seen from a lamp, along `direction`, the world's up is up; a lamp that points straight down has
 * -z up, and one that points straight up has +z. `roll` turns its cookie and profile clockwise. */
typedef struct brume_light {
    uint32_t struct_size;
    brume_light_type type;
    brume_strength strength; /* which of brightness and intensity counts */
    uint32_t shadow_map_count;
    double position[3];
    double direction[3]; /* the way the light travels, of any length; (0, -1, 0) */
    double color[3];     /* white */
    double brightness;   /* what a white surface that faces the light shows, at any distance; 1 */
    double intensity;    /* a sun's irradiance, a lamp's radiant intensity, a rect's radiance */
    double glow;         /* scales its beam alone; 1 */
    double cone;         /* a spot's full angle, above 0 and below 180; 30 */
    double penumbra;     /* the share of that angle over which it fades; 0.2 */
    double radius;       /* within which an intensity stops growing; 0.01 */
    double range;        /* at a distance d a lamp is dimmed by 1 - (d / range)^4; infinity */
    double roll;
    double size[2]; /* a rect's width and height; 1 by 1 */
    /* Optional. A spot's cookie just encloses its cone, and its transparent texels block. */
    const brume_image *cookie;
    const brume_ies *ies; /* optional, for a spot or a point: its nadir lies along `direction` */
    /* A sun's cascades, finest first, a spot's one map, or a point's six. A point in the air takes
     * the first map whose clip volume holds it, and is lit if there is none. */
    const brume_shadow_map *shadow_maps;
    uint64_t shadow_map_stride; /* bytes */
    brume_penumbra_curve penumbra_curve;
    uint32_t reserved; /* 0; it fills what would be padding */
} brume_light;

BRUME_API void brume_light_init(brume_light *light, size_t size, brume_light_type type);
static inline brume_light brume_light_of(brume_light_type type) {
    brume_light light;
    brume_light_init(&light, sizeof light, type);
    return light;
}

static inline void brume_light_set_shadows(brume_light *light, const brume_shadow_map *maps,
                                           uint32_t count) {
    light->shadow_maps = maps;
    light->shadow_map_count = count;
    light->shadow_map_stride = sizeof *maps;
}

BRUME_API brume_status brume_add_light(brume_context *air, const brume_light *light);

/* ---- Beams: the lights' light, scattered once by the medium -------------------------------- */

/* How many different values of `droplets` the beams and the volumes of one frame may have. */
enum { BRUME_MAX_DROPLETS = 8 };

typedef struct brume_beams {
    uint32_t struct_size;
    /* Derived: the true path where the optical depth straight up from the medium's base is under 3,
     * 1 / density where it is over 10, and a blend of their light between the two. */
    brume_source sun_path_source;
    double amount;     /* 1 is physically right */
    double anisotropy; /* -1 to 1; positive flares toward the light; 0.5 */
    double haze;       /* the density that beams use when there is no medium; 0.05 */
    double sun_path; /* how much medium sunlight crosses on its way in; infinity is its true path */
    /* The diameter of water droplets in micrometres, up to 40, whose Mie scattering replaces
     * `anisotropy`. Under 1 counts as 1. 0, the default, is none. */
    double droplets;
} brume_beams;

BRUME_API void brume_beams_init(brume_beams *beams, size_t size);
static inline brume_beams brume_beams_default(void) {
    brume_beams beams;
    brume_beams_init(&beams, sizeof beams);
    return beams;
}

/* Null clears them. */
BRUME_API brume_status brume_set_beams(brume_context *air, const brume_beams *beams);

/* Among solid shapes, within 5 %, 2 % and 1 % of the exact integral. */
typedef enum brume_tier {
    BRUME_TIER_PERFORMANCE = 0,
    BRUME_TIER_DEFAULT = 1,
    BRUME_TIER_DETAIL = 2
} brume_tier;

typedef enum brume_method {
    BRUME_METHOD_FAST = 0,
    BRUME_METHOD_MARCH = 1 /* a plain march of `steps` a light, jittered by pixel position */
} brume_method;

typedef struct brume_quality {
    uint32_t struct_size;
    brume_method method;
    brume_tier tier;
    int32_t steps; /* 8 to 128; 64 */
    /* Beams, volumes and multiple scattering are found at this share of the picture's width and
     * height, and enlarged by depth. Plain fog keeps every pixel. From 0.125 to 1; 1 */
    double resolution;
} brume_quality;

BRUME_API void brume_quality_init(brume_quality *quality, size_t size, brume_tier tier);
static inline brume_quality brume_quality_of(brume_tier tier) {
    brume_quality quality;
    brume_quality_init(&quality, sizeof quality, tier);
    return quality;
}

/* Alone among a frame's settings, this outlasts brume_begin. Null restores the default. */
BRUME_API brume_status brume_set_quality(brume_context *air, const brume_quality *quality);

/* ---- Applying the air to an image ---------------------------------------------------------- */

/* Rewrites `color` in place. All the images of one call, or their viewports, are of one size. */
BRUME_API brume_status brume_apply(brume_context *air, const brume_image *color,
                                   const brume_depth *depth);

/* Reads `color` and writes `result`, which may be of another format. They are either the same
 * pixels or do not overlap. */
BRUME_API brume_status brume_apply_to(brume_context *air, const brume_image *color,
                                      const brume_depth *depth, const brume_image *result);

/* Writes T and L as images, for the host to composite. Either may be null. Their alpha is 1. */
BRUME_API brume_status brume_layers(brume_context *air, const brume_depth *depth,
                                    const brume_image *transmittance, const brume_image *inscatter);

/* ---- Queries ------------------------------------------------------------------------------- */

/* Turns the frame's description into constants. The calls above do so themselves. After it, and
 * until the frame next changes, queries are read-only and safe from any thread; for that reason
 * they return a status and leave no message. */
BRUME_API brume_status brume_prepare(brume_context *air);

typedef enum brume_part {
    BRUME_PART_MEDIUM = 1,
    BRUME_PART_BEAMS = 2,
    BRUME_PART_RAMP = 4,
    BRUME_PART_ALL = 0x7fffffff
} brume_part;

typedef struct brume_sample {
    float transmittance[3];
    float inscatter[3];
} brume_sample;

/* A ramp is measured from the origin. The far plane does not cut a segment. */
typedef struct brume_segment {
    double origin[3];
    double direction[3]; /* of any length but zero */
    double length;       /* infinity ends on the background */
} brume_segment;

typedef struct brume_pixel {
    float x, y; /* from the top left corner, so the first pixel's centre is (0.5, 0.5) */
    float depth;
} brume_pixel;

/* How to read the arrays of a query. */
typedef struct brume_batch {
    uint32_t struct_size;
    uint32_t parts;              /* a mask of brume_part; all */
    uint32_t width, height;      /* pixel queries: the size of the picture */
    brume_depth_kind depth_kind; /* pixel queries; view z */
    uint64_t count;
    uint64_t input_stride, output_stride; /* bytes from one element to the next */
    char *message;                        /* optional: gets the reason for a refusal */
    uint64_t message_bytes;               /* the room there */
} brume_batch;

BRUME_API void brume_batch_init(brume_batch *batch, size_t size, size_t count, size_t input_stride,
                                size_t output_stride);
static inline brume_batch brume_segment_batch(size_t count) {
    brume_batch batch;
    brume_batch_init(&batch, sizeof batch, count, sizeof(brume_segment), sizeof(brume_sample));
    return batch;
}
static inline brume_batch brume_pixel_batch(size_t count, uint32_t width, uint32_t height) {
    brume_batch batch;
    brume_batch_init(&batch, sizeof batch, count, sizeof(brume_pixel), sizeof(brume_sample));
    batch.width = width;
    batch.height = height;
    return batch;
}

static inline brume_batch brume_irradiance_batch(size_t count) {
    brume_batch batch;
    brume_batch_init(&batch, sizeof batch, count, 3 * sizeof(double), 3 * sizeof(float));
    return batch;
}

/* The air between two points, as seen from the first. */
BRUME_API brume_status brume_query(const brume_context *air, const double from[3],
                                   const double to[3], brume_sample *sample);
BRUME_API brume_status brume_query_segments(const brume_context *air, const brume_batch *batch,
                                            const brume_segment *segments, brume_sample *samples);
BRUME_API brume_status brume_query_pixels(const brume_context *air, const brume_batch *batch,
                                          const brume_pixel *pixels, brume_sample *samples);

/* The irradiance that the frame's light number `light`, from 0, gives a surface that faces it: its
 * falloff, cone, cookie and profile, but no shadow and no air. Each input is three doubles, a point
 * in the world, and each output three floats. So a host can light surfaces to match the beams.
 * A rect is refused, as its light comes from no one direction. */
BRUME_API brume_status brume_query_irradiance(const brume_context *air, const brume_batch *batch,
                                              uint32_t light, const double *points, float *rgb);

/* Puts a premultiplied colour behind a sample's air: rgb * T + alpha * L. Additive is alpha 0. */
BRUME_API void brume_composite(const brume_sample *sample, float rgb[3], float alpha);

/* The sRGB curve and its inverse, for colours picked on a screen. */
BRUME_API double brume_srgb_to_linear(double encoded);
BRUME_API double brume_linear_to_srgb(double linear);

#ifdef __cplusplus
}
#endif

#endif
