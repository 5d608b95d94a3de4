#include "core/beam_plan.h"

#include "core/exact.h"
#include "core/light_bounds.h"

/* Sizes are in pixels of a 1080p picture. Each tier was tuned on brume-bench's scenes, to the least
 * time at its error. The last three numbers are sampling_constants' own. */
typedef struct effort {
    brm_table_density table;
    float tolerance, doubt_share, doubt_floor;
} effort;

/* A lamp's light is smoother than a sun's, since it spreads. */
static const struct {
    double cell;
    effort sun, lamp;
} tiers[] = {
    [BRUME_TIER_PERFORMANCE] = {8,
                                {{5.5, 56, 0.8, 18, 2048, 4}, 0.09f, 0.5f, 0.003f},
                                {{5, 44, 0.8, 18, 2048, 4}, 0.07f, 0.5f, 0.003f}},
    [BRUME_TIER_DEFAULT] = {4,
                            {{2, 16, 1.45, 56, 2560, 2}, 0.02f, 0.2f, 0.0004f},
                            {{3, 20, 1.2, 36, 2560, 4}, 0.06f, 0.5f, 0.0004f}},
    [BRUME_TIER_DETAIL] = {3,
                           {{1.2, 12, 2.5, 62, 4608, 1}, 0.006f, 0.07f, 0.0002f},
                           {{1.5, 16, 2, 56, 4608, 2}, 0.012f, 0.2f, 0.0004f}},
};

/* The same for volumes. */
typedef struct march_tier {
    double coarse_cell;
    float coarse_tolerance, tolerance, borrow_tolerance;
} march_tier;

static const march_tier march_tiers[] = {
    [BRUME_TIER_PERFORMANCE] = {8, 0.3f, 0.4f, 0.1f},
    [BRUME_TIER_DEFAULT] = {8, 0.04f, 0.06f, 0.04f},
    [BRUME_TIER_DETAIL] = {4, 0.01f, 0.02f, 0.008f},
};

/* A table's set-up costs about as much as marching this many pixels, or a strip this thin. */
enum { MIN_TABLE_PIXELS = 8192, MIN_TABLE_SIDE = 16 };

/* Shafts shrink with the picture, and so do slices, until there are several to a pixel. */
#define MIN_SLICE_SCALE 0.15

/* Errors in light under this share of typical_light are judged as if it were that bright. */
#define DIM_LIGHT 0.2

/* The same for volumes, of typical_march. */
#define DIM_MARCH 0.02

/* Up to this many volumes with no noise or grid have their transmittance found for every pixel. */
enum { MAX_EXACT_VOLUMES = 17 };

/* A lamp's beam has wide, dim fringes. So it may be off by this many times the tier's doubt_floor,
 * of typical_light, before a ray is marched. */
#define DOUBT_LIGHT 10

static double picture_scale(const brm_view *view) {
    return sqrt((double)view->width * view->height / (1920 * 1080));
}

/* A small picture has cells no smaller, and its camera moves farther in a pixel. So it is held to
 * tighter bounds. A reduced one has the bounds of the picture that it stands for, and fewer slices
 * and columns, by the root of its resolution. Fewer bands cost much accuracy for little time. */
static effort effort_of(const brume_context *air, const brm_view *view, const brm_light *light) {
    effort e = brm_is_lamp(light) ? tiers[air->quality.tier].lamp : tiers[air->quality.tier].sun;
    const double share = air->frame.camera.held_aspect > 0 ? air->quality.resolution : 1;
    const double scale = picture_scale(view) / share, slice_scale = fmax(scale, MIN_SLICE_SCALE);
    e.table.slice_pixels *= slice_scale * sqrt(share);
    e.table.band_pixels *= scale * share;
    e.table.columns_a_texel *= sqrt(share);
    e.tolerance *= (float)fmin(scale, 1);
    e.doubt_share *= (float)sqrt(fmin(slice_scale, 1));
    return e;
}

static double wanted_cell(const brume_context *air, const brm_view *view) {
    return tiers[air->quality.tier].cell * picture_scale(view);
}

int brm_lattice_cell(const brume_context *air, const brm_view *view) {
    /* Volumes get their long strides from the coarse lattice. */
    if (air->air.has_volumes)
        return fmin(wanted_cell(air, view), 4 * picture_scale(view)) > 6 ? 8 : 4;
    return wanted_cell(air, view) > 6 ? 8 : 4;
}

/* About what a lamp gives a ray that crosses its beam. */
static double typical_light(const brume_context *air, const lamp_constants *lamp) {
    const double distance = vec_length(vec_widened(lamp->position));
    const double density = brm_density_of(lamp->air.log_density);
    const double depth = fmax(density, brm_density_of(air->air.log_density_at_eye)) * distance;
    const double reach = fmax(fmin(distance, lamp->range), fmax(lamp->radius, 1e-15));
    const double chord = lamp->sine > 0 ? fmin(2 * lamp->sine, 1) : 1;
    return fmin(density * chord * brm_exp(-2 * depth) * (lamp->radius > 0 ? 1 / reach : reach),
                1e20);
}

/* What could slip through the lattice: all of a cone of under 14 degrees or a range of under three
 * cells, and the tip of any other cone. */
static void find_thin_part(const brm_view *view, const lamp_constants *lamp,
                           sampling_constants *s) {
    const view_constants *f = &view->frustum;
    s->thin_margin = (float)(s->cell * vec_length(vec_widened(f->origin_dy)));
    s->thin_widening = (float)(s->cell * vec_length(vec_widened(f->direction_dy)));
    const double cell_there =
        s->thin_margin + s->thin_widening * vec_length(vec_widened(lamp->position));
    if ((lamp->sine > 0 && lamp->sine < 0.12) || lamp->range < 3 * cell_there)
        s->thin_range = lamp->range;
    else if (lamp->sine > 0)
        s->thin_range = (float)fmin(cell_there / lamp->sine, lamp->range);
}

/* The lattice reaches two cells past a light's pixels. */
static brm_box with_lattice(brm_box box, int cell) {
    for (int axis = 0; axis < 2; axis++) {
        box.first[axis] -= 2 * cell;
        box.last[axis] += 2 * cell;
    }
    return box;
}

static void plan_sampling(const brume_context *air, const brm_view *view, const brm_light *light,
                          brm_box pixels, sampling_constants *s) {
    const effort chosen = effort_of(air, view, light);
    const int cell = brm_lattice_cell(air, view);
    const bool has_table =
        brm_is_masked(light) &&
        brm_fit_table(air, view, light, with_lattice(pixels, cell), &chosen.table, &s->table);
    /* An unshadowed sun stays exact, and a table is cheap enough for all of a small picture. */
    const bool has_lattice =
        has_table ? wanted_cell(air, view) >= 2 : brm_is_lamp(light) || brm_is_masked(light);
    s->has_table = has_table;
    s->cell = has_lattice ? (float)cell : 0;
    s->tolerance = chosen.tolerance;
    s->doubt_share = chosen.doubt_share;
    s->doubt_floor = chosen.doubt_floor;
    if (!brm_is_lamp(light))
        return;
    const double typical = typical_light(air, &light->lamp);
    s->dim_light = (float)(DIM_LIGHT * typical);
    s->doubt_light = (float)(DOUBT_LIGHT * chosen.doubt_floor * typical);
    if (has_lattice)
        find_thin_part(view, &light->lamp, s);
}

static bool is_large(const brm_view *view) {
    return (uint64_t)view->width * view->height >= MIN_TABLE_PIXELS &&
           view->width >= MIN_TABLE_SIDE && view->height >= MIN_TABLE_SIDE;
}

static bool is_empty(brm_box box) {
    return box.first[0] > box.last[0] || box.first[1] > box.last[1];
}

/* About what the march gives a ray through the frame's thickest air. */
static double typical_march(const brume_context *air, const brm_beam_plan *plan) {
    const brm_volumes *volumes = &air->volumes;
    const lamp_constants *lamp = &plan->light.lamp;
    const bool is_lamp = plan->light.kind >= LIGHT_SPOT;
    const double distance =
        fmax(fmin(vec_length(vec_widened(lamp->position)), lamp->range), fmax(lamp->radius, 1e-15));
    double opacity = 0, color = 0;
    for (const brm_volume *v = volumes->items; v < volumes->items + volumes->count; v++) {
        const double own = fmin(v->density * (is_lamp ? fmin(v->extent, distance) : v->extent), 1);
        opacity = fmax(opacity, own);
        color = fmax(color, own * vec_largest(vec_widened(v->constants.color)));
    }
    if (plan->light.kind == LIGHT_DIFFUSE)
        return opacity * vec_largest(vec_widened(air->field.constants.surroundings));
    if (plan->light.kind < LIGHT_SUN)
        return plan->light.kind == LIGHT_EMISSION ? color : opacity;
    const double falloff = is_lamp && lamp->radius > 0 ? 1 / (distance * distance) : 1;
    return fmin(opacity * falloff * vec_largest(vec_widened(plan->march.power)), 1e20);
}

/* A small picture is held to tighter bounds, as in effort_of. */
static void plan_march_lattices(const brume_context *air, const brm_view *view,
                                brm_beam_plan *plan) {
    const march_tier tier = march_tiers[air->quality.tier];
    const double scale = picture_scale(view), cell = brm_lattice_cell(air, view);
    const double ratio = tier.coarse_cell * scale / cell;
    const float tightness = (float)fmin(scale, 1);
    plan->sampling.cell = (float)cell;
    plan->sampling.tolerance = tier.tolerance * tightness;
    plan->march.coarse_cell = (float)(ratio > 3 ? 4 * cell : ratio > 1.3 ? 2 * cell : 0);
    plan->march.coarse_tolerance = tier.coarse_tolerance * tightness;
    plan->march.borrow_tolerance = tier.borrow_tolerance * tightness;
}

static bool plan_march(const brume_context *air, const brm_view *view, int number,
                       brm_beam_plan *plan) {
    *plan = (brm_beam_plan){.pixels = {{0, 0}, {(int)view->width - 1, (int)view->height - 1}}};
    if (!brm_volume_march(&air->air, &air->beams, number, &plan->light, &plan->march))
        return false;
    if (number >= 0)
        plan->pixels = brm_light_bounds(&air->frame.camera, view, &air->lights[number]);
    if (is_large(view)) {
        plan->march.pixel_margin = (float)vec_length(vec_widened(view->frustum.origin_dy));
        plan->march.pixel_widening = (float)vec_length(vec_widened(view->frustum.direction_dy));
    }
    sampling_constants *s = &plan->sampling;
    const bool is_transmittance = number == LIGHT_TRANSMITTANCE;
    s->channels = is_transmittance && plan->march.is_grey != 0 ? 1 : 3;
    const bool is_exact = is_transmittance && air->volumes.is_plain &&
                          air->volumes.count <= MAX_EXACT_VOLUMES &&
                          air->quality.tier != BRUME_TIER_PERFORMANCE;
    if (is_large(view) && !is_exact) {
        plan_march_lattices(air, view, plan);
        s->dim_light = (float)(DIM_MARCH * typical_march(air, plan));
        find_thin_part(view, &plan->light.lamp, s);
        s->thin_range = plan->light.kind >= LIGHT_SPOT ? s->thin_range : 0;
    }
    return !is_empty(plan->pixels);
}

bool brm_plan_beam(const brume_context *air, const brm_view *view, int number,
                   brm_beam_plan *plan) {
    if (air->air.has_volumes)
        return plan_march(air, view, number, plan);
    if (number < 0 || !brm_has_beam(&air->lights[number]))
        return false;
    const brm_light *light = &air->lights[number];
    const brm_box pixels = brm_light_bounds(&air->frame.camera, view, light);
    *plan = (brm_beam_plan){.light = brm_light_constants(&air->beams, (uint32_t)number),
                            .sampling = brm_march_constants(&air->beams, light),
                            .pixels = pixels};
    if (is_empty(pixels))
        return false;
    if (is_large(view) && plan->sampling.is_jittered == 0)
        plan_sampling(air, view, light, pixels, &plan->sampling);
    return true;
}
