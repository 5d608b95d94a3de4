/* The fast method on a GPU: cpu/survey.h, a level at a time for several lights at once.
 *
 * Each level sends probes where the level above split a cell, and judges the quarters. Cells that
 * can be interpolated are then added to the patches, and the rest pixel by pixel to the detail.
 * The lights of a batch each have a sheet of the probes and verdicts, so their draws overlap. */
#include "gl/beams.h"

#include "gl/beams/lights.h"

#include "beam_blocks_text.h"
#include "beam_corners_text.h"
#include "beam_heritage_text.h"
#include "beam_judge_text.h"
#include "beam_patches_text.h"
#include "beam_pixels_text.h"
#include "beam_probes_text.h"
#include "beam_relief_text.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define BLOCKS                                                                                     \
    { "frame_block", "beam_block", "batch_block" }
#define PROBE_SAMPLERS "probe_lights", "probe_rulers", "probe_early", "probe_late"
#define SENDING_SAMPLERS                                                                           \
    "depth_texture", "guide", "fine_shapes", "shapes", "gauge", BRM_GL_LIGHT_SAMPLERS

static const brm_gl_shader relief_shader = {"relief", .texts = {beam_relief_text},
                                            .samplers = {"depth_texture", "fine_shapes"}, BLOCKS},
                           probe_shader = {"probe",
                                           .texts = {beam_probes_text},
                                           {beam_blocks_text},
                                           {SENDING_SAMPLERS},
                                           BLOCKS},
                           queued_probe_shader = {"queued probe",
                                                  true,
                                                  {beam_probes_text},
                                                  .samplers = {SENDING_SAMPLERS},
                                                  BLOCKS},
                           heritage_shader = {"heritage", .texts = {beam_heritage_text},
                                              .samplers = {NULL, "guide", [6] = "fine_shapes"},
                                              BLOCKS},
                           judge_shader = {"judge",
                                           .texts = {beam_judge_text},
                                           {beam_blocks_text},
                                           .samplers = {NULL, "guide", PROBE_SAMPLERS,
                                                        "fine_shapes", "shapes", "parent_shapes",
                                                        "gauge"},
                                           BLOCKS},
                           patch_shader = {"patch", .texts = {beam_patches_text},
                                           .samplers = {NULL, "guide", PROBE_SAMPLERS}, BLOCKS},
                           corner_shader = {"corner",
                                            .texts = {beam_corners_text},
                                            {beam_blocks_text},
                                            {"depth_texture", "guide", PROBE_SAMPLERS},
                                            BLOCKS},
                           pixel_shader = {
                               "beam pixel",
                               .texts = {beam_pixels_text},
                               {beam_blocks_text},
                               {"depth_texture", "guide", PROBE_SAMPLERS, BRM_GL_LIGHT_SAMPLERS},
                               BLOCKS};

/* As in needs.glsl. */
typedef enum purpose { FOR_PROBES, FOR_DEEP_PROBES, FOR_CELLS, FOR_ALL_PIXELS, FOR_GAUGE } purpose;

enum {
    GUIDE_UNIT = 1,
    BATCH_BLOCK = 2,
    GAUGE_RAYS = 64,
    QUEUE_SIDE = 16,
    MOST_LEVEL = 3,
    MOST_IN_BATCH = 16
};

/* A batch has at most this many of the finest cells, of 160 bytes each, unless one light has more.
 */
enum { MOST_CELLS = 750000 };

typedef struct survey {
    brume_gl *gl;
    brm_gl_lights lights;
    const brm_gl_light *batch[MOST_IN_BATCH];
    int count, room; /* of the batch */
    int top_level;   /* negative if every pixel gets its own ray */
    bool is_empty, has_dark;
    char depth_defines[64]; /* for the shaders that are quick to compile */
    bool has_patches[4];    /* for each plane, whether a batch has drawn any */
} survey;

static int smaller(int a, int b) { return a < b ? a : b; }

static brm_gl_texture *texture_of(const survey *s, int name) { return &s->gl->beam_textures[name]; }

static void bind(const survey *s, int unit, int first, int count) {
    for (int i = 0; i < count; i++)
        brm_gl_bind(s->gl, unit + i, texture_of(s, first + i)->name, BRM_GL_NEAREST);
}

static int plane_of(const survey *s, const brm_gl_light *one) {
    return (one->light->kind == BRM_VEIL) + s->is_empty * (1 + s->has_dark);
}

static int detail_of(const survey *s, const brm_gl_light *one) {
    return BRM_GL_DETAILS + (one->light->kind == BRM_VEIL) + 2 * s->is_empty;
}

static int shapes_of(int level) { return BRM_GL_SHAPES + (level > 0); }
static int verdicts_of(int level) { return BRM_GL_VERDICTS + level % 2; }

/* A bare sun is cheap by pixel. */
static bool is_surveyed(const survey *s, const brm_gl_light *one) {
    return s->top_level >= 0 && (brm_is_lamp(one->light) || brm_is_masked(one->light));
}

/* ---- One light's part in a pass ---- */

typedef struct turn {
    const brm_gl_light *one;
    int slot, level;
    purpose aim;
    int first[2], count[2]; /* of the level's cells that it may reach */
} turn;

static turn turn_of(const survey *s, const brm_gl_light *one, int slot, int level, purpose aim) {
    turn t = {one, slot, level, .aim = aim};
    int first_side = s->top_level > 0 ? 8 << s->top_level : 16;
    for (int axis = 0; axis < 2; axis++) {
        int last =
            smaller(one->pixels.last[axis] | (first_side - 1), s->lights.block.last_pixel[axis]);
        t.first[axis] = (one->pixels.first[axis] & -first_side) >> (2 + level);
        t.count[axis] = (last >> (2 + level)) - t.first[axis] + 1;
    }
    return t;
}

/* `count` is of the blocks in a row, or of the lights in a batch. */
static void set_pass(const survey *s, const turn *t, int count, int target) {
    int rows = s->lights.block.sheet[1];
    const int numbers[3][4] = {
        {t->level, t->slot * rows, t->one ? plane_of(s, t->one) * rows : 0, s->is_empty},
        {t->first[0], t->first[1], t->first[0] + t->count[0] - 1, t->first[1] + t->count[1] - 1},
        {(int)t->aim, count, texture_of(s, target)->width, texture_of(s, target)->height}};
    float vectors[12];
    for (int i = 0; i < 12; i++)
        vectors[i] = (float)numbers[i / 4][i % 4];
    brm_gl_set_pass(s->gl, vectors, 3);
}

/* Runs the program on each of the turn's cells, in a target whose cells start at `row`. */
static void cover_cells(const survey *s, const turn *t, int target, int row) {
    set_pass(s, t, s->count, target);
    brm_gl_viewport(s->gl, t->first[0], row + t->first[1], t->count[0], t->count[1]);
    brm_gl_cover(s->gl);
}

static void draw_blocks(const survey *s, const turn *t, int target, int across, int down) {
    set_pass(s, t, across, target);
    brm_gl_viewport(s->gl, 0, 0, texture_of(s, target)->width, texture_of(s, target)->height);
    s->gl->call.DrawArrays(GL_POINTS, 0, across * down);
}

/* ---- The passes ---- */

static brume_status measure_relief(survey *s) {
    const brm_gl_beam_block *block = &s->lights.block;
    brm_gl_load_light(&s->lights, s->lights.each);
    for (int level = 0; level <= s->top_level + 1; level++) {
        if (level <= 1) {
            char defines[BRM_GL_DEFINES];
            snprintf(defines, sizeof defines, "#define FINE %d\n%s", level == 0,
                     level == 0 ? s->depth_defines : "");
            BRM_TRY(brm_gl_use(s->gl, &relief_shader, defines));
            BRM_TRY(brm_gl_aim(s->gl, shapes_of(level), 1));
            bind(s, 1, BRM_GL_SHAPES, level);
        }
        int beyond = level == 0 ? 2 : 1;
        const turn all = {.level = level,
                          .count = {(block->last_pixel[0] >> (2 + level)) + beyond,
                                    (block->last_pixel[1] >> (2 + level)) + beyond}};
        cover_cells(s, &all, shapes_of(level),
                    level == 0 ? 0 : block->sheet[1] - (block->sheet[1] >> (level - 1)));
    }
    return BRUME_OK;
}

/* A pixel's own sounding takes many registers, so cells that need none have a lean shader. */
static brume_status add_pixels(survey *s, const brm_gl_light *one, int slot, purpose aim,
                               bool sounds) {
    const turn t = turn_of(s, one, slot, 0, aim);
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define KEEPS_KNOTS 0\n#define MARCH %d\n#define SOUNDS %d\n%s",
             s->lights.beams->march_steps > 0, sounds, sounds ? "" : s->depth_defines);
    BRM_TRY(brm_gl_use_light(&s->lights, one, sounds, &pixel_shader, defines));
    int cells = aim == FOR_CELLS ? 1 : 4;
    if (aim == FOR_GAUGE)
        draw_blocks(s, &t, BRM_GL_GAUGE, GAUGE_RAYS, 1);
    else
        draw_blocks(s, &t, detail_of(s, one), (t.count[0] + cells - 1) / cells,
                    (t.count[1] + cells - 1) / cells);
    return BRUME_OK;
}

/* Adds up a few rays of each light, to find the picture's typical light. */
static brume_status gauge(survey *s) {
    BRM_TRY(brm_gl_start_sums(s->gl, BRM_GL_GAUGE, 1, 1, 1));
    brm_gl_bind(s->gl, GUIDE_UNIT, 0, BRM_GL_NEAREST);
    brm_gl_add_up(s->gl, true);
    for (int i = 0; i < s->lights.count && !s->lights.beams->march_steps; i++)
        if (s->lights.each[i].light->kind != BRM_VEIL)
            BRM_TRY(add_pixels(s, &s->lights.each[i], 0, FOR_GAUGE, true));
    brm_gl_add_up(s->gl, false);
    return BRUME_OK;
}

static brume_status send_light_probes(survey *s, const turn *t) {
    bool is_queued = s->gl->path == BRUME_GL_COMPUTE;
    BRM_TRY(brm_gl_use_light(&s->lights, t->one, true,
                             is_queued ? &queued_probe_shader : &probe_shader,
                             is_queued ? "#define KEEPS_KNOTS 1\n#define COMPUTE 1\n"
                                       : "#define KEEPS_KNOTS 1\n#define COMPUTE 0\n"));
    /* The last parent cell is whole, and ends on one more probe. */
    int across = (t->count[0] + 1) | 1, down = (t->count[1] + 1) | 1;
    if (is_queued) {
        set_pass(s, t, 0, BRM_GL_PROBES);
        s->gl->call.DispatchCompute((GLuint)(across + QUEUE_SIDE - 1) / QUEUE_SIDE,
                                    (GLuint)(down + QUEUE_SIDE - 1) / QUEUE_SIDE, 1);
    } else {
        draw_blocks(s, t, BRM_GL_PROBES, (across + 3) / 4, (down + 3) / 4);
    }
    return BRUME_OK;
}

static brume_status send_probes(survey *s, int level, purpose aim) {
    bool is_queued = s->gl->path == BRUME_GL_COMPUTE;
    if (!is_queued)
        BRM_TRY(brm_gl_aim(s->gl, BRM_GL_PROBES, 4));
    for (int i = 0; is_queued && i < 4; i++)
        brm_gl_bind_image(s->gl, i, texture_of(s, BRM_GL_PROBES + i)->name, GL_WRITE_ONLY,
                          GL_RGBA32UI);
    bind(s, GUIDE_UNIT, verdicts_of(aim == FOR_PROBES ? level + 1 : 0), 1);
    bind(s, 2, shapes_of(0), 1);
    bind(s, 3, shapes_of(level), 1);
    bind(s, 4, BRM_GL_GAUGE, 1);
    for (int i = 0; i < s->count; i++) {
        const turn t = turn_of(s, s->batch[i], i, level, aim);
        if (aim == FOR_PROBES || brm_is_masked(t.one->light))
            BRM_TRY(send_light_probes(s, &t));
    }
    if (is_queued)
        s->gl->call.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT |
                                  GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    return BRUME_OK;
}

static brume_status judge(survey *s, int level) {
    BRM_TRY(brm_gl_aim(s->gl, verdicts_of(level), 1));
    bind(s, GUIDE_UNIT, verdicts_of(level + 1), 1);
    bind(s, 2, BRM_GL_PROBES, 4);
    bind(s, 6, shapes_of(0), 1);
    bind(s, 7, shapes_of(level), 1);
    bind(s, 8, shapes_of(level + 1), 1);
    bind(s, 9, BRM_GL_GAUGE, 1);
    for (int i = 0; i < s->count && level < s->top_level; i++) {
        const turn t = turn_of(s, s->batch[i], i, level, FOR_CELLS);
        BRM_TRY(brm_gl_use(s->gl, &heritage_shader, ""));
        cover_cells(s, &t, verdicts_of(level), i * s->lights.block.sheet[1]);
    }
    for (int i = 0; i < s->count; i++) {
        const turn t = turn_of(s, s->batch[i], i, level, FOR_CELLS);
        BRM_TRY(brm_gl_use(s->gl, &judge_shader,
                           brm_is_lamp(t.one->light) ? "#define JUDGES\n#define LAMP 1\n"
                                                     : "#define JUDGES\n#define LAMP 0\n"));
        brm_gl_load_light(&s->lights, t.one);
        draw_blocks(s, &t, verdicts_of(level), (t.count[0] + 3) / 4, (t.count[1] + 3) / 4);
    }
    return BRUME_OK;
}

/* One draw adds all the batch's lights that belong to a plane. */
static void add_patches(survey *s, int plane) {
    float batch[MOST_IN_BATCH][8] = {{0}};
    brm_gl_light all = {.pixels = {{INT_MAX, INT_MAX}}};
    for (int i = 0; i < s->count; i++) {
        const brm_gl_light *one = s->batch[i];
        const turn t = turn_of(s, one, i, 0, FOR_CELLS);
        if (plane_of(s, one) != plane) {
            batch[i][4] = 1;
            continue;
        }
        all.light = one->light;
        memcpy(batch[i], one->light->power, sizeof one->light->power);
        for (int axis = 0; axis < 2; axis++) {
            batch[i][4 + axis] = (float)t.first[axis];
            batch[i][6 + axis] = (float)(t.first[axis] + t.count[axis] - 1);
            all.pixels.first[axis] = smaller(all.pixels.first[axis], one->pixels.first[axis]);
            all.pixels.last[axis] = -smaller(-all.pixels.last[axis], -one->pixels.last[axis]);
        }
    }
    if (!all.light)
        return;
    const turn t = turn_of(s, &all, 0, 0, FOR_CELLS);
    brm_gl_fill_block(s->gl, BATCH_BLOCK, batch, sizeof batch);
    brm_gl_add_up(s->gl, s->has_patches[plane]);
    s->has_patches[plane] = true;
    cover_cells(s, &t, BRM_GL_PATCHES, plane * s->lights.block.sheet[1]);
}

static brume_status add_corners(survey *s, int slot) {
    const turn t = turn_of(s, s->batch[slot], slot, 0, FOR_CELLS);
    char defines[128];
    snprintf(defines, sizeof defines, "#define CORNERS\n%s", s->depth_defines);
    BRM_TRY(brm_gl_use_light(&s->lights, t.one, false, &corner_shader, defines));
    draw_blocks(s, &t, BRM_GL_PATCHES, (t.count[0] + 3) / 4, (t.count[1] + 3) / 4);
    return BRUME_OK;
}

static brume_status fill_cells(survey *s) {
    BRM_TRY(brm_gl_aim(s->gl, BRM_GL_PATCHES, 3));
    BRM_TRY(brm_gl_use(s->gl, &patch_shader, ""));
    bind(s, GUIDE_UNIT, verdicts_of(0), 1);
    bind(s, 2, BRM_GL_PROBES, 4);
    for (int plane = 0; plane < 4; plane++)
        add_patches(s, plane);
    brm_gl_add_up(s->gl, true);
    for (int i = 0; i < s->count && s->top_level > 0; i++)
        BRM_TRY(add_corners(s, i));
    for (int i = 0; i < s->count; i++) {
        if (i == 0 || detail_of(s, s->batch[i]) != detail_of(s, s->batch[i - 1]))
            BRM_TRY(brm_gl_aim(s->gl, detail_of(s, s->batch[i]), 1));
        BRM_TRY(add_pixels(s, s->batch[i], i, FOR_CELLS, false));
        if (brm_is_masked(s->batch[i]->light))
            BRM_TRY(add_pixels(s, s->batch[i], i, FOR_CELLS, true));
    }
    brm_gl_add_up(s->gl, false);
    return BRUME_OK;
}

static brume_status survey_batch(survey *s) {
    if (s->count == 0)
        return BRUME_OK;
    for (int level = s->top_level; level >= 0; level--) {
        BRM_TRY(send_probes(s, level, FOR_PROBES));
        BRM_TRY(judge(s, level));
    }
    BRM_TRY(send_probes(s, 0, FOR_DEEP_PROBES));
    BRM_TRY(fill_cells(s));
    s->count = 0;
    return BRUME_OK;
}

static brume_status sound_every_pixel(survey *s, const brm_gl_light *one) {
    BRM_TRY(brm_gl_aim(s->gl, detail_of(s, one), 1));
    bind(s, GUIDE_UNIT, BRM_GL_GAUGE, 1);
    brm_gl_add_up(s->gl, true);
    BRM_TRY(add_pixels(s, one, 0, FOR_ALL_PIXELS, true));
    brm_gl_add_up(s->gl, false);
    return BRUME_OK;
}

static brume_status survey_lights(survey *s) {
    if (s->room > 0)
        BRM_TRY(measure_relief(s));
    for (const brm_gl_light *one = s->lights.each; one < s->lights.each + s->lights.count; one++) {
        if (!is_surveyed(s, one)) {
            BRM_TRY(sound_every_pixel(s, one));
            continue;
        }
        s->batch[s->count++] = one;
        if (s->count == s->room)
            BRM_TRY(survey_batch(s));
    }
    return survey_batch(s);
}

/* ---- Planning ---- */

static int rounded_up(int n, int step) { return (n + step - 1) / step * step; }

/* Cells are scaled with the picture, and a tiny picture is all detail. */
static void plan(survey *s) {
    const brm_effort *effort = &s->lights.beams->effort;
    const frame_constants *frame = &s->lights.frame->constants;
    brm_gl_beam_block *block = &s->lights.block;
    float pixel_scale = sqrtf(frame->width * frame->height / (1920 * 1080));
    block->tolerance = effort->tolerance * 16 * pixel_scale;
    block->strictness = effort->tolerance / effort->smooth_tolerance;
    block->first_spacing = effort->spacing * pixel_scale;
    block->edge_spacing = effort->edge_spacing * pixel_scale;
    block->flatness = effort->flatness;
    while (block->top_level < MOST_LEVEL &&
           (float)(8 << block->top_level) <= block->first_spacing * 1.42f)
        block->top_level++;
    s->top_level = s->lights.beams->march_steps || block->first_spacing < 2 ? -1 : block->top_level;
    for (int axis = 0; axis < 2; axis++)
        block->sheet[axis] = rounded_up(block->last_pixel[axis] / 4 + 1, 16) + 16;

    int most = MOST_CELLS / (block->sheet[0] * block->sheet[1]);
    for (int i = 0; i < s->lights.count && s->room < MOST_IN_BATCH; i++)
        if (s->room == 0 ||
            (s->room < most && (s->room + 1) * block->sheet[1] <= s->gl->has.most_side))
            s->room += is_surveyed(s, &s->lights.each[i]);
}

/* The sheets keep their room as lights come and go. */
static brume_status shape_sheets(survey *s) {
    int width = s->lights.block.sheet[0], height = s->lights.block.sheet[1];
    const brm_gl_texture *held = texture_of(s, BRM_GL_VERDICTS);
    int rows = s->room * height;
    if (held->width == width && held->height > rows)
        rows = held->height;
    for (int i = 0; i < 4; i++)
        BRM_TRY(brm_gl_shape(s->gl, texture_of(s, BRM_GL_PROBES + i), GL_RGBA32UI, width * 5 / 2,
                             rows));
    for (int i = 0; i < 2; i++) {
        BRM_TRY(brm_gl_shape(s->gl, texture_of(s, BRM_GL_VERDICTS + i), GL_RGBA16F, width, rows));
        BRM_TRY(
            brm_gl_shape(s->gl, texture_of(s, BRM_GL_SHAPES + i), GL_RGBA32UI, width >> i, height));
    }
    return BRUME_OK;
}

static brume_status start_planes(survey *s, int sights, brm_gl_glow *glow) {
    const brm_gl_beam_block *block = &s->lights.block;
    int planes = sights * (1 + s->has_dark);
    BRM_TRY(brm_gl_start_sums(s->gl, BRM_GL_PATCHES, 3, block->sheet[0], planes * block->sheet[1]));
    for (int i = 0; i < 2 * sights; i += s->has_dark ? 1 : 2)
        BRM_TRY(brm_gl_start_sums(s->gl, BRM_GL_DETAILS + i, 1,
                                  rounded_up(block->last_pixel[0] + 1, 16),
                                  rounded_up(block->last_pixel[1] + 1, 16)));
    for (int i = 0; i < BRM_GL_GLOW_TEXTURES; i++)
        glow->textures[i] = texture_of(s, BRM_GL_PATCHES + i)->name;
    snprintf(glow->defines, sizeof glow->defines,
             "#define GLOW_PLANES %d\n#define GLOW_DARK %d\n%s", planes, s->has_dark,
             s->depth_defines);
    return BRUME_OK;
}

brume_status brm_gl_draw_beams(brume_gl *gl, brm_gl_frame *frame, brm_gl_glow *glow) {
    const brm_air *air = &frame->context->air;
    survey s = {gl, .has_dark = air->has_dark_veil};
    int sights = air->has_ramp && air->ramp_shows_sky ? 2 : 1;
    BRM_TRY(brm_gl_find_lights(gl, frame, &s.lights));
    snprintf(s.depth_defines, sizeof s.depth_defines,
             "#define DEPTH_CODE %d\n#define SHOWS_SKY %d\n", (int)frame->constants.depth_code,
             sights - 1);
    plan(&s);
    BRM_TRY(start_planes(&s, sights, glow));
    if (s.room > 0)
        BRM_TRY(shape_sheets(&s));
    BRM_TRY(gauge(&s));
    for (int i = 0; i < sights; i++) {
        s.is_empty = i == 1;
        BRM_TRY(survey_lights(&s));
    }
    return BRUME_OK;
}
