/* This layer's rows of the parameter table, and the sections of a scene. */
#include "scene/file.h"
#include "scene/scene.h"

#define FIELD(owner, field, kind, numbers)                                                         \
    .name = #field, .type = BRUME_PARAM_##kind, .count = (numbers), .offset = offsetof(owner, field)
#define NAMES(...) .words = ((const char *const[]){__VA_ARGS__, NULL}), .unit = ""
#define OWN(owner, rows, field)                                                                    \
    .own_at = offsetof(scene, field),                                                              \
    .own = (&(const brume_section){.params = (rows),                                               \
                                   .param_count = sizeof(rows) / sizeof(brume_param),              \
                                   .param_stride = sizeof(brume_param),                            \
                                   .descriptor_size = sizeof(owner)})
#define CORE(section, field) .core = (section), .core_at = offsetof(scene, field)

/* clang-format off */
static const brume_param format_rows[] = {
    {FIELD(scene_format, version, INTEGER, 1), .min = 1, .max = SCENE_VERSION, .initial = {1},
     .unit = "", .help = "The version of the file's format"},
};

static const brume_param rig_rows[] = {
    {FIELD(scene_rig, rotation, NUMBER, 3), .min = -1e9, .max = 1e9,
     .flags = SCENE_PARAM_NO_DEFAULT, .unit = "degrees",
     .help = "Blender's XYZ Euler angles; with all 0 the camera looks along -z"},
    {FIELD(scene_rig, hfov, NUMBER, 1), .min = 0, .max = 180,
     .flags = SCENE_PARAM_NO_DEFAULT | BRUME_PARAM_ABOVE_MIN | BRUME_PARAM_BELOW_MAX,
     .unit = "degrees", .help = "The horizontal field of view"},
    {FIELD(scene_rig, lens, NUMBER, 1), .min = 1e-3, .max = 1e6, .flags = SCENE_PARAM_NO_DEFAULT,
     .unit = "mm", .help = "The focal length"},
    {FIELD(scene_rig, sensor_width, NUMBER, 1), .min = 1e-3, .max = 1e6, .initial = {36},
     .unit = "mm", .help = "The width of the picture behind the lens"},
    {FIELD(scene_rig, intrinsics, NUMBER, 4), .min = -1e9, .max = 1e9,
     .flags = SCENE_PARAM_NO_DEFAULT, .unit = "pixels",
     .help = "fx, fy, cx and cy, as in OpenCV: the first pixel's centre is (0, 0)"},
};

static const scene_rivals camera_rivals[] = {
    {{"target", "rotation"}},
    {{"up", "rotation"}},
    {{"fov", "hfov", "lens", "intrinsics", "ortho_height"}},
    {{"fov", "hfov", "sensor_width", "intrinsics", "ortho_height"}},
    {{NULL}},
};

static const brume_param background_rows[] = {
    {FIELD(scene_background, color, COLOR, 3), .min = 0, .max = 1e12, .unit = "",
     .help = "The colour behind everything, which the ramp colour `sky` fades into"},
};

static const brume_param depth_rows[] = {
    {FIELD(scene_depth, file, PATH, 1), .unit = "",
     .help = "The depth image, if depth is not in the picture's own file"},
    {FIELD(scene_depth, channel, TEXT, 1), .unit = "",
     .help = "The channel that holds depth; found by its name unless given"},
    {FIELD(scene_depth, kind, CHOICE, 1), NAMES("z", "range", "inverse", "device"),
     .help = "Whether a value is view z, ray length, 1 / z, or a depth buffer's 0 to 1"},
    {FIELD(scene_depth, scale, NUMBER, 1), .min = -1e15, .max = 1e15, .initial = {1}, .unit = "",
     .help = "Multiplies each raw value, and cannot be 0"},
    {FIELD(scene_depth, offset, NUMBER, 1), .min = -1e15, .max = 1e15, .unit = "",
     .help = "Is added after the scale"},
    {FIELD(scene_depth, missing, CHOICE, 1), NAMES("sky", "fill"), .flags = SCENE_PARAM_NO_DEFAULT,
     .help = "What becomes of holes; unless given, those of integer files are filled"},
};

static const brume_param output_rows[] = {
    {FIELD(scene_output, blend, CHOICE, 1), NAMES("linear", "stored"),
     .help = "Whether the air is mixed into linear light, or into the values as stored"},
    {FIELD(scene_output, exposure, NUMBER, 1), .min = -64, .max = 64, .unit = "stops",
     .help = "Brightens the picture, after the air"},
    {FIELD(scene_output, tonemap, CHOICE, 1), NAMES("none", "aces", "reinhard"),
     .help = "The curve that fits bright light below white"},
    {FIELD(scene_output, transmittance, PATH, 1), .unit = "",
     .help = "Where to write the share of light that survives"},
    {FIELD(scene_output, inscatter, PATH, 1), .unit = "",
     .help = "Where to write the light that the air adds"},
    {FIELD(scene_output, depth, PATH, 1), .unit = "",
     .help = "Where to write the depth that was used"},
};

static const scene_section sections[] = {
    {"version", "The file's format", .main_key = "version", OWN(scene_format, format_rows, format),
     .is_value = true, .is_file_only = true},
    {"camera", "The point of view", CORE("camera", camera), OWN(scene_rig, rig_rows, rig),
     .rivals = camera_rivals},
    {"fog", "Fog of one colour, even or thinning with height", .main_key = "preset",
     CORE("fog", fog), .slot = "medium",
     .preset_replaces = {{"density", "visibility", "veil", "height_falloff", "pooling"}}},
    {"aerial", "Sunlit haze, which turns distant things blue", .main_key = "density",
     CORE("aerial", aerial), .slot = "medium"},
    {"ramp", "A curve over distance, applied last", .main_key = "preset", CORE("ramp", ramp),
     .preset_replaces = {{"curve", "distance", "start", "end", "max_opacity"}}},
    {"sun", "A sun light, which comes before those of `lights`", .main_key = "direction",
     CORE("light", sun), .hidden_key = "type"},
    {"lights", "Suns and lamps. The first sun lights aerial perspective", .required_key = "type",
     .core = "light", .is_file_only = true, .list_limit = BRUME_MAX_LIGHTS,
     .item_size = sizeof(brume_light), .items_at = offsetof(scene, lights),
     .count_at = offsetof(scene, light_count)},
    {"background", "The colour where there is no surface", .main_key = "color",
     OWN(scene_background, background_rows, background), .is_value = true},
    {"depth", "Where depth comes from, and what its values mean", .main_key = "file",
     OWN(scene_depth, depth_rows, depth)},
    {"output", "How the picture is finished, and which passes are written beside it",
     OWN(scene_output, output_rows, output)},
};
/* clang-format on */

const scene_section *scene_section_at(size_t index) {
    return index < sizeof sections / sizeof *sections ? &sections[index] : NULL;
}
