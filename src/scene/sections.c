/* This layer's rows of the parameter table, and the sections of a scene. */
#include "scene/file.h"
#include "scene/scene.h"

#define FIELD(owner, field, kind, numbers)                                                         \
    .name = #field, .type = BRUME_PARAM_##kind, .count = (numbers), .offset = offsetof(owner, field)
#define NAMES(...) .words = ((const char *const[]){__VA_ARGS__, NULL}), .unit = ""
#define ROWS(owner, rows)                                                                          \
    .own = (&(const brume_section){.params = (rows),                                               \
                                   .param_count = sizeof(rows) / sizeof(brume_param),              \
                                   .param_stride = sizeof(brume_param),                            \
                                   .descriptor_size = sizeof(owner)})
#define OWN(owner, rows, field) ROWS(owner, rows), .own_at = offsetof(scene, field)
#define LIST(item, items, count, limit)                                                            \
    .is_file_only = true, .required_key = "type", .list_limit = (limit),                           \
    .item_size = sizeof(item), .items_at = offsetof(scene, items),                                 \
    .count_at = offsetof(scene, count)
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

#define SHADOWS(owner)                                                                             \
    FIELD(owner, shadows, FLAG, 1), .max = 1, .initial = {1}, .unit = ""

static const brume_param sun_rows[] = {
    {SHADOWS(scene_fittings), .help = "Whether objects block it, on surfaces and in the air"},
};

static const brume_param light_rows[] = {
    {SHADOWS(scene_fittings), .help = "Whether objects block it, on surfaces and in the air"},
    {FIELD(scene_fittings, cookie, PATH, 1), .unit = "",
     .help = "An image that a spot shines through; its square just encloses the cone"},
    {FIELD(scene_fittings, ies, PATH, 1), .unit = "",
     .help = "An IES profile that shapes a spot or a point, with its nadir along `direction`"},
};

static const brume_param object_rows[] = {
    {FIELD(scene_object, type, CHOICE, 1),
     NAMES("model", "plane", "box", "sphere", "cylinder", "cone"),
     .help = "A model file, or a shape that fills the cube of side 1 around its position"},
    {FIELD(scene_object, file, PATH, 1), .unit = "", .help = "A model's glTF, GLB, OBJ or PLY file"},
    {FIELD(scene_object, position, NUMBER, 3), .min = -1e12, .max = 1e12, .unit = "units",
     .help = "Where a shape's centre or a model's origin lies"},
    {FIELD(scene_object, rotation, NUMBER, 3), .min = -1e9, .max = 1e9, .unit = "degrees",
     .help = "Turns it about the world's x, then y, then z"},
    {FIELD(scene_object, scale, CHANNELS, 3), .min = -1e9, .max = 1e9, .initial = {1, 1, 1},
     .unit = "", .help = "Its size along its own axes; a plane with none is endless"},
    {FIELD(scene_object, material, CHOICE, 1), NAMES("lit", "unlit"),
     .help = "Whether it takes light, or just shows its colour; a model's own unless given"},
    {FIELD(scene_object, color, COLOR, 3), .min = 0, .max = 1e12, .initial = {0.8, 0.8, 0.8},
     .unit = "", .help = "Multiplies its texture; unless given, a model's own, or white with `texture`"},
    {FIELD(scene_object, texture, PATH, 1), .unit = "", .help = "An image that covers it"},
    {FIELD(scene_object, repeat, NUMBER, 2), .min = -1e6, .max = 1e6, .initial = {1, 1}, .unit = "",
     .help = "How often `texture` repeats, across and down; on an endless plane, in each unit"},
    {SHADOWS(scene_object), .help = "Whether it blocks light"},
    {FIELD(scene_object, light_scale, NUMBER, 1), .min = 0, .max = 1e12,
     .flags = SCENE_PARAM_NO_DEFAULT, .unit = "",
     .help = "Multiplies the lux and candela of a glTF's lights; fitted to the picture unless given"},
};

static const brume_param ambient_rows[] = {
    {FIELD(scene_tint, color, COLOR, 3), .min = 0, .max = 1e12, .unit = "",
     .help = "What a white surface that faces up shows with no lights"},
};

static const brume_param background_rows[] = {
    {FIELD(scene_tint, color, COLOR, 3), .min = 0, .max = 1e12, .unit = "",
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
    {FIELD(scene_output, size, INTEGER, 2), .min = 1, .max = 16384, .initial = {1280, 720},
     .unit = "pixels", .help = "The width and height that `render` draws"},
    {FIELD(scene_output, samples, INTEGER, 1), .min = 1, .max = 1024, .initial = {4}, .unit = "",
     .help = "How many `render` spreads over each pixel; 1 is its centre"},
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
    {"beams", "Light from suns and lamps, scattered in the air", .main_key = "amount",
     CORE("beams", beams), .second_core = "quality", .own_at = offsetof(scene, quality)},
    {"ramp", "A curve over distance, applied last", .main_key = "preset", CORE("ramp", ramp),
     .preset_replaces = {{"curve", "distance", "start", "end", "max_opacity"}}},
    {"sun", "A sun light, which comes before those of `lights`", .main_key = "direction",
     CORE("light", sun.light), OWN(scene_fittings, sun_rows, sun.fittings),
     .hidden = {{"type", "cone", "penumbra", "radius", "range", "roll"}}},
    {"lights", "Suns and lamps. The first sun lights aerial perspective",
     LIST(scene_light, lights, light_count, BRUME_MAX_LIGHTS), .core = "light",
     ROWS(scene_fittings, light_rows), .own_at = offsetof(scene_light, fittings)},
    {"objects", "What `render` draws, and what casts shadows in `apply` and `probe`",
     LIST(scene_object, objects, object_count, SCENE_MAX_OBJECTS), ROWS(scene_object, object_rows)},
    {"ambient", "Light on surfaces that comes from all around", .main_key = "color",
     OWN(scene_tint, ambient_rows, ambient), .is_value = true},
    {"background", "The colour where there is no surface", .main_key = "color",
     OWN(scene_tint, background_rows, background), .is_value = true},
    {"depth", "Where depth comes from, and what its values mean", .main_key = "file",
     OWN(scene_depth, depth_rows, depth)},
    {"output", "How the picture is finished, and which passes are written beside it",
     OWN(scene_output, output_rows, output)},
};
/* clang-format on */

const scene_section *scene_section_at(size_t index) {
    return index < sizeof sections / sizeof *sections ? &sections[index] : NULL;
}
