/* Brume's GPU passes as data, for whoever adds a graphics API. To use OpenGL or Vulkan, see
 * gl.h or vulkan.h instead. docs/passes.md is the guide.
 *
 * A call is first made into a plan: textures, shaders, constants and a list of passes, as in
 * NVIDIA's NRD. brume_gpu_run then walks the plan over a device, which is a table of functions for
 * one API, as in libplacebo. A device knows nothing of air, lights or cameras.
 *
 *     brume_gpu_create(NULL, sizeof(my_state), &gpu);
 *     brume_gpu_set_device(gpu, &my_device);
 *     ...
 *     if (brume_gpu_plan_apply(gpu, air, &color, &depth, &result) == BRUME_OK)
 *         brume_gpu_run(gpu);
 *
 * Unlike the other headers, this one matches only the library of its own release. */
#ifndef BRUME_GPU_H
#define BRUME_GPU_H

#include <brume/brume.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRUME_GPU_VERSION                                                                          \
    (BRUME_VERSION_MAJOR * 10000 + BRUME_VERSION_MINOR * 100 + BRUME_VERSION_PATCH)

/* What one pass may use. OpenGL 3.3, ES 3.0 and Vulkan 1.0 all guarantee as much. */
enum {
    BRUME_GPU_INPUTS = 16,
    BRUME_GPU_TARGETS = 4,
    BRUME_GPU_BLOCKS = 4,
    BRUME_GPU_PASS_VECTORS = 8,
    BRUME_GPU_SWITCHES = 25,
    BRUME_GPU_BLOCK_ALIGNMENT = 256, /* bytes */
    BRUME_GPU_BLOCK_BYTES = 16384    /* at most */
};

/* ---- Plans --------------------------------------------------------------------------------- */

typedef enum brume_gpu_format {
    BRUME_GPU_R16F,
    BRUME_GPU_RG16F,
    BRUME_GPU_RGBA16F,
    BRUME_GPU_R32F,
    BRUME_GPU_RG32F,
    BRUME_GPU_RGBA32F,
    BRUME_GPU_R32UI,
    BRUME_GPU_RG32UI,
    BRUME_GPU_RGBA32UI,
    BRUME_GPU_RGBA8,
    BRUME_GPU_HOST_FORMATS /* from here on, a device numbers the host's formats as it likes */
} brume_gpu_format;

typedef enum brume_gpu_texture_kind {
    BRUME_GPU_HOST_TEXTURE, /* the host's own */
    BRUME_GPU_FRAMEBUFFER,  /* the render target that the host left bound */
    BRUME_GPU_TRANSIENT,    /* holds nothing until a pass of this plan writes it */
    BRUME_GPU_UPLOAD,       /* R32F or RGBA32F, filled from brume_gpu_read_rows before any pass */
    BRUME_GPU_BEAM_TABLE,   /* 3D. The host reads it afterwards: linear, clamped to the edge. */
    BRUME_GPU_DIFFUSE_FIELD /* The host reads it afterwards, by texel. */
} brume_gpu_texture_kind;

/* How a shader declares a texture. A device that has views of single layers needs only the first
 * three. For the others a plan starts by copying the layer. */
typedef enum brume_gpu_shape {
    BRUME_GPU_2D,
    BRUME_GPU_3D,
    BRUME_GPU_MULTISAMPLE,
    BRUME_GPU_ARRAY,
    BRUME_GPU_MULTISAMPLE_ARRAY,
    BRUME_GPU_CUBE,
    BRUME_GPU_CUBE_ARRAY
} brume_gpu_shape;

static inline bool brume_gpu_is_multisampled(brume_gpu_shape shape) {
    return shape == BRUME_GPU_MULTISAMPLE || shape == BRUME_GPU_MULTISAMPLE_ARRAY;
}

typedef struct brume_gpu_texture {
    const char *name; /* for messages and debuggers */
    brume_gpu_texture_kind kind;
    uint32_t format;                /* a brume_gpu_format */
    uint32_t width, height, layers; /* layers is 0 unless it is 3D */
    uint64_t handle;                /* the host's, or the device's once the plan runs */
    brume_gpu_shape shape;
    uint32_t samples; /* if it is multisampled */
    uint32_t layer;   /* of an array, or a cube's face and six for each cube before it */
} brume_gpu_texture;

/* A fragment shader. brume/spirv.h finds it by name as SPIR-V, and it is installed as HLSL and
 * Metal.
 */
typedef struct brume_gpu_shader {
    const char *name;                     /* of letters and underscores */
    const char *text;                     /* GLSL, which follows brume_gpu_preamble */
    const char *inputs[BRUME_GPU_INPUTS]; /* the sampler that reads each input, or null */
    const char *blocks[BRUME_GPU_BLOCKS]; /* the name of each std140 block, or null */
    const char *defines;                  /* whole lines of that preamble, or null */
    brume_gpu_shape shape;                /* of input 0; all others are 2D */
} brume_gpu_shader;

/* All that plans can use, and the names of their switches. Null past the last. */
BRUME_API const brume_gpu_shader *brume_gpu_shader_at(uint32_t index);
BRUME_API const char *brume_gpu_switch_name(uint32_t index);

/* A program or a pipeline. The last two fields are set only if the device has_pipelines. */
typedef struct brume_gpu_variant {
    const brume_gpu_shader *shader;
    int32_t switches[BRUME_GPU_SWITCHES]; /* switch n is the specialisation constant n */
    uint32_t target_count, formats[BRUME_GPU_TARGETS];
    uint32_t is_additive;
    uint64_t handle; /* the device's program, once the plan runs */
} brume_gpu_variant;

/* For OpenGL 3.3, or for ES 3.0 and WebGL 2: the #version line and the switches. */
enum { BRUME_GPU_PREAMBLE_BYTES = 1536 };
BRUME_API void brume_gpu_preamble(const brume_gpu_variant *variant, bool is_es,
                                  char text[BRUME_GPU_PREAMBLE_BYTES]);

typedef enum brume_gpu_pass_kind {
    BRUME_GPU_DRAW, /* runs the fragment shader on each pixel of the viewport */
    BRUME_GPU_CLEAR /* fills the whole of each target with zeros, and has no shader */
} brume_gpu_pass_kind;

/* In texels, counted as gl_FragCoord and texelFetch count them. */
typedef struct brume_gpu_rect {
    int32_t x, y, width, height;
} brume_gpu_rect;

/* Bytes of the plan's constants. A size of 0 binds nothing. */
typedef struct brume_gpu_block {
    uint32_t offset, size;
} brume_gpu_block;

/* An index into the plan's textures, where 0 is no texture. */
typedef uint16_t brume_gpu_texture_id;

typedef struct brume_gpu_pass {
    brume_gpu_pass_kind kind;
    uint32_t variant;                                /* an index into the plan's variants */
    brume_gpu_texture_id inputs[BRUME_GPU_INPUTS];   /* read unfiltered */
    brume_gpu_texture_id targets[BRUME_GPU_TARGETS]; /* up to the first 0; a framebuffer is alone */
    uint16_t layers[BRUME_GPU_TARGETS];              /* of each target that is 3D */
    brume_gpu_block blocks[BRUME_GPU_BLOCKS];
    float constants[BRUME_GPU_PASS_VECTORS][4]; /* the shader's `uniform vec4 pass[]` */
    brume_gpu_rect viewport;
    bool is_additive;  /* it adds to its targets, rather than replacing them */
    bool reads_target; /* each pixel reads the texel that it writes: see can_read_target */

    /* The planner's own, from which it chose the variant. */
    int8_t switches[BRUME_GPU_SWITCHES];
    const brume_gpu_shader *shader;
} brume_gpu_pass;

/* Passes run in order, and each sees all that the earlier ones wrote. Some variants may have no
 * pass: they are those that a change of numbers would need. */
typedef struct brume_gpu_plan {
    const brume_gpu_texture *textures;
    const brume_gpu_variant *variants;
    const brume_gpu_pass *passes;
    const void *constants;
    size_t texture_count, variant_count, pass_count, constant_bytes;
    /* After brume_gpu_plan_beam_table. The second is 0 with no multiple scattering. */
    brume_gpu_texture_id beam_table, diffuse_field;
} brume_gpu_plan;

/* ---- Devices ------------------------------------------------------------------------------- */

typedef struct brume_gpu brume_gpu;

typedef struct brume_gpu_caps {
    uint32_t max_texture_size;
    bool has_float_blend;     /* passes can add to 32-bit floats */
    bool can_read_target;     /* otherwise a call in place starts with a copy */
    bool always_encodes_srgb; /* what is written to an sRGB format cannot be stored as it is */
    bool has_pipelines;       /* a program is made for its targets' formats and its blending */
    bool compiles_on_demand;  /* plans list only the variants that their passes use */
} brume_gpu_caps;

/* What a device finds out about a colour image of the host's. */
typedef struct brume_gpu_image_info {
    uint64_t handle;              /* for the framebuffer: the texture behind it, or 0 */
    brume_gpu_format copy_format; /* the smallest of RGBA8, RGBA16F and RGBA32F that holds it */
    bool is_unorm8;               /* so results are dithered */
    bool is_srgb;                 /* the device decodes what is read from it */
} brume_gpu_image_info;

/* A function that fails returns through brume_gpu_fail. The handles that it makes are not 0. */
typedef struct brume_gpu_device {
    uint32_t version; /* BRUME_GPU_VERSION */
    brume_gpu_caps caps;

    /* While planning. The first refuses a host's texture that cannot be read at its stated size.
     * It may set its format, shape, samples and layer. The second refuses one that holds no
     * colours; a handle of 0 is the bound framebuffer. */
    brume_status (*check_texture)(brume_gpu *gpu, brume_gpu_texture *texture);
    brume_status (*describe_image)(brume_gpu *gpu, uint64_t handle, const char *name,
                                   brume_gpu_image_info *info);

    /* Before the first pass. Textures and programs are kept, so a steady frame creates none. */
    brume_status (*create_texture)(brume_gpu *gpu, const brume_gpu_texture *texture,
                                   uint64_t *handle);
    void (*destroy_texture)(brume_gpu *gpu, uint64_t handle);
    brume_status (*create_program)(brume_gpu *gpu, const brume_gpu_variant *variant,
                                   uint64_t *handle);
    void (*destroy_program)(brume_gpu *gpu, uint64_t handle);
    /* Fills `count` whole rows from floats, whose rows start `row_length` texels apart. */
    brume_status (*upload_rows)(brume_gpu *gpu, const brume_gpu_texture *texture, uint32_t first,
                                uint32_t count, const float *texels, uint32_t row_length);

    /* Takes the plan's constants. Its passes follow, in order, until one fails. */
    brume_status (*begin_passes)(brume_gpu *gpu, const brume_gpu_plan *plan);
    brume_status (*run_pass)(brume_gpu *gpu, const brume_gpu_plan *plan,
                             const brume_gpu_pass *pass);
} brume_gpu_device;

/* `config` gives the allocator, and may be null. brume_gpu_state gives `state_bytes` of zeros,
 * aligned to 8, in which the device keeps what it likes. On failure *gpu is null. */
BRUME_API brume_status brume_gpu_create(const brume_config *config, size_t state_bytes,
                                        brume_gpu **gpu);
BRUME_API void *brume_gpu_state(brume_gpu *gpu);

/* Destroys the textures and programs too. */
BRUME_API void brume_gpu_destroy(brume_gpu *gpu);

/* Copies the table, which may be null for no device. The textures and programs of the device
 * before are forgotten and not destroyed, as a lost device has taken them with it. */
BRUME_API brume_status brume_gpu_set_device(brume_gpu *gpu, const brume_gpu_device *device);

/* Why the latest call failed. brume_gpu_fail sets that as printf would, and returns `status`. */
BRUME_API const char *brume_gpu_message(const brume_gpu *gpu);
BRUME_API brume_status brume_gpu_fail(brume_gpu *gpu, brume_status status, const char *format, ...)
#if defined(__GNUC__) && !defined(__MINGW32__)
    __attribute__((format(printf, 3, 4)))
#endif
    ;

/* ---- Planning and running ------------------------------------------------------------------ */

typedef enum brume_gpu_view { BRUME_GPU_VIEW_POSITIONS, BRUME_GPU_VIEW_SHADOWS } brume_gpu_view;

/* These plan the calls of gl.h, whose arguments they take. Each replaces the plan before. */
BRUME_API brume_status brume_gpu_plan_apply(brume_gpu *gpu, brume_context *air,
                                            const brume_image *color, const brume_depth *depth,
                                            const brume_image *result);
BRUME_API brume_status brume_gpu_plan_layers(brume_gpu *gpu, brume_context *air,
                                             const brume_depth *depth,
                                             const brume_image *transmittance,
                                             const brume_image *inscatter);
BRUME_API brume_status brume_gpu_plan_beam_table(brume_gpu *gpu, brume_context *air, uint32_t width,
                                                 uint32_t height);
BRUME_API brume_status brume_gpu_plan_debug(brume_gpu *gpu, brume_context *air,
                                            const brume_depth *depth, brume_gpu_view view,
                                            uint32_t light, const brume_image *result);

/* T and L at points that fill the view, for transparent surfaces to look up in place of running the
 * shader library. Each image is rows of BRUME_GPU_FROXEL_COLUMNS tiles, a tile for each slice. A
 * tile's first texel is at the picture's top left corner, and its last at the bottom right. The
 * slice that is a share s of the way to the last lies at a view z of
 *
 *     nearest + scale * (exp(growth * s) - 1) */
enum { BRUME_GPU_FROXEL_SLICES = 32, BRUME_GPU_FROXEL_COLUMNS = 8 };

typedef struct brume_gpu_froxels {
    uint32_t width, height; /* of the picture */
    double nearest, scale, growth;
    const brume_image *transmittance, *inscatter; /* textures of floats or halves, of one size */
} brume_gpu_froxels;

BRUME_API brume_status brume_gpu_plan_froxels(brume_gpu *gpu, brume_context *air,
                                              const brume_gpu_froxels *froxels);

/* Null if the latest planning failed. */
BRUME_API const brume_gpu_plan *brume_gpu_get_plan(const brume_gpu *gpu);

/* Runs the plan. The images in memory that it was made from must still be there. */
BRUME_API brume_status brume_gpu_run(brume_gpu *gpu);

/* Plans an apply and a beam table, and only creates the programs that they list. */
BRUME_API brume_status brume_gpu_compile(brume_gpu *gpu, brume_context *air,
                                         const brume_image *color, const brume_depth *depth,
                                         const brume_image *result);

/* Changes that one of the device's caps. */
BRUME_API void brume_gpu_compile_on_demand(brume_gpu *gpu, bool is_on);

/* Whether later applies add the air's opacity to a premultiplied alpha, for a picture that is laid
 * over something else. Otherwise alpha is never changed. */
BRUME_API void brume_gpu_let_air_cover(brume_gpu *gpu, bool is_on);

/* For a host that walks the plan itself: `count` packed rows of a BRUME_GPU_UPLOAD texture. */
BRUME_API brume_status brume_gpu_read_rows(brume_gpu *gpu, brume_gpu_texture_id texture,
                                           uint32_t first, uint32_t count, float *texels);

#ifdef __cplusplus
}
#endif

#endif
