/* The sky's rows of the parameter table, and the cloud presets. */
#include <brume/sky.h>

#include "core/descriptor.h"

#define FIELD(owner, field, kind, low, high)                                                       \
    .name = #field, .offset = offsetof(owner, field), .type = BRUME_PARAM_##kind, .min = (low),    \
    .max = (high)
#define SKY(...) FIELD(brume_sky, __VA_ARGS__), .count = 1
#define CLOUDS(...) FIELD(brume_clouds, __VA_ARGS__), .count = 1, .unit = ""
#define TABLE(owner, rows)                                                                         \
    .descriptor_size = sizeof(owner), .params = (rows), .param_stride = sizeof(brume_param),       \
    .param_count = sizeof(rows) / sizeof(brume_param)

/* clang-format off */
static const brume_param sky_rows[] = {
    {SKY(turbidity, NUMBER, 1, 10), .initial = {3}, .unit = "",
     .help = "From pure air to thick haze"},
    {SKY(elevation, NUMBER, -12, 90), .initial = {23}, .unit = "degrees",
     .help = "The sun's height above the horizon"},
    {SKY(albedo, NUMBER, 0, 1), .initial = {0.3}, .unit = "",
     .help = "The share of light that the ground returns"},
    {SKY(resolution_source, CHOICE, 0, 0), .words = (const char *const[]){"derived", "given", NULL},
     .flags = BRUME_PARAM_NO_KEY, .unit = "", .help = "Where the resolution comes from"},
    {SKY(resolution, INTEGER, 64, 8192), .initial = {4096}, .unit = "texels",
     .mode_offset = offsetof(brume_sky, resolution_source), .mode = BRUME_GIVEN,
     .help = "The width of the baked map; a clear sky's is 2048 unless this is given"},
    {SKY(reserved, INTEGER, 0, 0), .flags = BRUME_PARAM_NO_KEY, .unit = "", .help = "Unused"},
    {SKY(rotation, NUMBER, -1e9, 1e9), .flags = BRUME_PARAM_NO_KEY, .unit = "degrees",
     .help = "Turns the sky about the world's up; at 0 the sun is above -z"},
    {SKY(intensity, NUMBER, 0, 1e9), .initial = {1}, .flags = BRUME_PARAM_NO_KEY, .unit = "",
     .help = "Scales all of the sky's light"},
    {FIELD(brume_sky, world_up, DIRECTION, 0, 0), .count = 3, .initial = {0, 1, 0},
     .flags = BRUME_PARAM_NO_KEY, .unit = "", .help = "The axis of height"},
};

static const brume_param cloud_rows[] = {
    {CLOUDS(coverage, NUMBER, 0, 1), .initial = {0.45},
     .help = "The share of the ground that lies under cloud"},
    {CLOUDS(density, NUMBER, 0, 10), .initial = {1}, .help = "Scales their extinction"},
    {CLOUDS(scale, NUMBER, 0.25, 4), .initial = {1}, .help = "Scales their size"},
    {CLOUDS(tallness, NUMBER, 0, 1), .initial = {0.6}, .help = "From a flat sheet to towers"},
    {CLOUDS(phase, NUMBER, -1e6, 1e6),
     .help = "Time: they drift by about one cloud's width for each 1, and change"},
    {CLOUDS(seed, INTEGER, INT32_MIN, INT32_MAX), .help = "Picks one field of clouds among many"},
};
/* clang-format on */

static void apply_cloud_preset(void *descriptor, int32_t preset) {
    static const double presets[][2] = {[BRUME_CLOUDS_FAIR] = {0.25, 0.5},
                                        [BRUME_CLOUDS_SCATTERED] = {0.45, 0.6},
                                        [BRUME_CLOUDS_BROKEN] = {0.68, 0.75},
                                        [BRUME_CLOUDS_OVERCAST] = {0.92, 0.35}};
    brume_clouds *clouds = descriptor;
    clouds->coverage = presets[preset][0];
    clouds->tallness = presets[preset][1];
}

const brume_section *brume_sky_section(void) {
    static const brume_section section = {"sky", "A physically based sky", "elevation",
                                          TABLE(brume_sky, sky_rows)};
    return &section;
}

const brume_section *brume_clouds_section(void) {
    static const char *const names[] = {"fair", "scattered", "broken", "overcast", NULL};
    static const brume_section section = {
        "clouds",           "Volumetric clouds, baked into the sky", "preset", names,
        apply_cloud_preset, TABLE(brume_clouds, cloud_rows)};
    return &section;
}

void brume_sky_init(brume_sky *sky, size_t size) {
    brm_hand_out_section(brume_sky_section(), sky, size, 0);
}

void brume_clouds_init(brume_clouds *clouds, size_t size, brume_clouds_name preset) {
    brm_hand_out_section(brume_clouds_section(), clouds, size, (int32_t)preset);
}
