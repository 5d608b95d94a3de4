/* A physically based sky with volumetric clouds, baked into one equirectangular map. Link
 * brume-sky, which needs only the core.
 *
 *     brume_sky weather = brume_sky_default();
 *     brume_clouds clouds = brume_clouds_preset(BRUME_CLOUDS_FAIR);
 *     brume_skybox_bake(skybox, &weather, &clouds);      (quick when nothing has changed)
 *     brume_backdrop backdrop = brume_skybox_backdrop(skybox);
 *     brume_light sun = brume_skybox_sun(skybox);
 *     brume_set_backdrop(air, &backdrop);
 *     brume_add_light(air, &sun);
 *
 * Descriptors follow the rules in brume.h. */
#ifndef BRUME_SKY_H
#define BRUME_SKY_H

#include <brume/params.h>

/* The build defines this when it makes the shared library. */
#ifndef BRUME_SKY_API
#define BRUME_SKY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The weather --------------------------------------------------------------------------- */

typedef struct brume_sky {
    uint32_t struct_size;
    brume_source resolution_source; /* derived: 4096 with clouds, 2048 without */
    int32_t resolution;             /* the map's width, 64 to 8192, taken up to a multiple of 64 */
    int32_t reserved;               /* 0 */
    double turbidity;               /* 1 for pure air to 10 for thick haze; 3 */
    double elevation;               /* of the sun, -12 to 90; 23 */
    double albedo;                  /* of the ground, 0 to 1; 0.3 */
    /* These three never cause a bake. */
    double rotation;    /* about the world's up, by the right hand; at 0 the sun is above -z */
    double intensity;   /* scales all of the sky's light; 1 suits a picture whose white is 1 */
    double world_up[3]; /* as the camera's; (0, 1, 0) */
} brume_sky;

BRUME_SKY_API void brume_sky_init(brume_sky *sky, size_t size);
static inline brume_sky brume_sky_default(void) {
    brume_sky sky;
    brume_sky_init(&sky, sizeof sky);
    return sky;
}

typedef struct brume_clouds {
    uint32_t struct_size;
    int32_t seed;    /* picks one field of clouds among many; 0 */
    double coverage; /* the share of the ground that lies under cloud, 0 to 1; 0.45 */
    double density;  /* scales their extinction; 1 */
    double scale;    /* scales their size, 0.25 to 4; 1 */
    double tallness; /* 0 for a flat sheet to 1 for towers; 0.6 */
    double phase;    /* time: the clouds drift and change, by about one's width for each 1; 0 */
} brume_clouds;

typedef enum brume_clouds_name {
    BRUME_CLOUDS_DEFAULT = 0,
    BRUME_CLOUDS_FAIR = 1,
    BRUME_CLOUDS_SCATTERED = 2,
    BRUME_CLOUDS_BROKEN = 3,
    BRUME_CLOUDS_OVERCAST = 4
} brume_clouds_name;

BRUME_SKY_API void brume_clouds_init(brume_clouds *clouds, size_t size, brume_clouds_name preset);
static inline brume_clouds brume_clouds_preset(brume_clouds_name preset) {
    brume_clouds clouds;
    brume_clouds_init(&clouds, sizeof clouds, preset);
    return clouds;
}
static inline brume_clouds brume_clouds_default(void) {
    return brume_clouds_preset(BRUME_CLOUDS_DEFAULT);
}

/* Their rows of the parameter table: "sky" and "clouds". The sky's rotation, intensity and world_up
 * are marked BRUME_PARAM_NO_KEY, as a scene has them for any environment. */
BRUME_SKY_API const brume_section *brume_sky_section(void);
BRUME_SKY_API const brume_section *brume_clouds_section(void);

/* ---- Baking -------------------------------------------------------------------------------- */

typedef struct brume_skybox brume_skybox;

/* `config` gives the allocator and the threads, and may be null. On failure *skybox is null. */
BRUME_SKY_API brume_status brume_skybox_create(const brume_config *config, brume_skybox **skybox);
BRUME_SKY_API void brume_skybox_destroy(brume_skybox *skybox);

/* Why the latest call that takes a non-const skybox failed. A failure leaves the sky as it was. */
BRUME_SKY_API const char *brume_skybox_message(const brume_skybox *skybox);

/* `clouds` is null for a clear sky. Call it every frame: it bakes only when the weather, the sun's
 * elevation or the resolution has changed. */
BRUME_SKY_API brume_status brume_skybox_bake(brume_skybox *skybox, const brume_sky *sky,
                                             const brume_clouds *clouds);

/* ---- What was baked ------------------------------------------------------------------------ */

/* These are read-only, safe from any thread, and include rotation, intensity and world_up. What
 * they point to lasts until the next brume_skybox_bake. Before the first, they give a black sky. */

/* For brume_set_backdrop: a skybox with its ring and its sun. Its image is the map, of RGB floats,
 * without the sun's disc; draw it turned by the backdrop's rotation. */
BRUME_SKY_API void brume_skybox_get_backdrop(const brume_skybox *skybox, brume_backdrop *backdrop,
                                             size_t size);
static inline brume_backdrop brume_skybox_backdrop(const brume_skybox *skybox) {
    brume_backdrop backdrop;
    brume_skybox_get_backdrop(skybox, &backdrop, sizeof backdrop);
    return backdrop;
}

/* For brume_add_light: the direct sun, reddened by the air and dimmed by the clouds. Its colour's
 * largest channel is 1, and its intensity is that channel's irradiance: 0 after sunset. */
BRUME_SKY_API void brume_skybox_get_sun(const brume_skybox *skybox, brume_light *sun, size_t size);
static inline brume_light brume_skybox_sun(const brume_skybox *skybox) {
    brume_light sun;
    brume_skybox_get_sun(skybox, &sun, sizeof sun);
    return sun;
}

typedef struct brume_skybox_info {
    uint32_t struct_size;
    uint32_t bakes;     /* how many there have been */
    double exposure[3]; /* the sun's irradiance above the atmosphere, in the map's unit */
} brume_skybox_info;

BRUME_SKY_API void brume_skybox_describe(const brume_skybox *skybox, brume_skybox_info *info,
                                         size_t size);

/* The sky as it is drawn, with the sun's disc, in a direction of any length. */
BRUME_SKY_API void brume_skybox_color(const brume_skybox *skybox, const double direction[3],
                                      float rgb[3]);

/* ---- The ring of any sky ------------------------------------------------------------------- */

/* Writes `count` RGB triples for brume_backdrop.ring: the colours just above the horizon of an
 * equirectangular image that is drawn turned by `rotation`. A lower count gives a smoother ring.
 * `skybox` only holds the message: it need not be baked, and may be null. */
BRUME_SKY_API brume_status brume_ring_from_image(brume_skybox *skybox, const brume_image *image,
                                                 double rotation, float *ring, size_t count);

#ifdef __cplusplus
}
#endif

#endif
