/* Lays a prepared frame out as kernel/packed.h says. */
#include "core/pack.h"

#include "core/context.h"
#include "core/droplets.h"
#include "core/exact.h"
#include "core/multiple/multiple.h"

#include "cpu/lanes.h"
#include "kernel/model.h"

_Static_assert(CURVE_LINEAR == BRUME_CURVE_LINEAR && CURVE_EXP == BRUME_CURVE_EXP &&
                   CURVE_EXP2 == BRUME_CURVE_EXP2 && MEASURE_RANGE == BRUME_DISTANCE_RANGE &&
                   MEASURE_HORIZONTAL == BRUME_DISTANCE_HORIZONTAL,
               "the kernel's enumerations have the values of the API's");
_Static_assert(2 * MAX_RULE_VECTORS == BRM_MAX_NODES, "half of any rule fits");

/* The number of each part's first vector. */
typedef struct layout {
    size_t rules, lights, maps, droplets, ring, volumes, end;
    uint32_t light_count, ring_count;
} layout;

size_t brm_volume_vectors(size_t lights, size_t media) {
    return BRM_VECTORS(volume_list) + (lights - LIGHT_EMISSION) * BRM_VECTORS(volume_march) +
           media * BRM_VOLUME_VECTORS;
}

static uint32_t sky_map_count(const brume_context *air) {
    return air->air.has_multiple ? air->lights[BRM_SKY_LIGHT].shadow_count : 0;
}

static layout layout_of(const brume_context *air, const brm_packing *how) {
    layout at = {.rules = BRM_VECTORS(frame_constants)};
    for (uint32_t i = 0; i < air->frame.light_count; i++)
        at.light_count += how->is_whole || brm_has_beam(&air->lights[i]);
    if (!how->is_whole && at.light_count > how->lights)
        at.light_count = how->lights;
    at.ring_count = air->air.ring.count < how->ring ? air->air.ring.count : how->ring;
    at.lights = at.rules + (size_t)(air->beams.whole_rule.count + 1) / 2;
    at.maps = at.lights + at.light_count * BRM_VECTORS(light_constants);
    const uint32_t map_count = how->is_whole ? air->frame.shadow_count + sky_map_count(air) : 0;
    at.droplets = at.maps + map_count * BRM_VECTORS(map_constants);
    at.ring = at.droplets + (size_t)air->droplets.count * DROPLET_KNOTS;
    at.end = at.volumes = at.ring + at.ring_count;
    if (!how->is_whole && air->air.has_volumes)
        at.end += brm_volume_vectors(at.light_count, (size_t)air->volumes.count);
    return at;
}

size_t brm_packed_vectors(const brume_context *air, const brm_packing *how) {
    return layout_of(air, how).end;
}

static frame_constants frame_of(const brume_context *context, const brm_air *air,
                                const brm_view *view, layout at) {
    const brm_camera *camera = &context->frame.camera;
    return (frame_constants){
        .to_air = turn_of(camera->to_air),
        .to_picture = turn_of(brm_camera_to_picture(camera, view->width, view->height)),
        .view = view->frustum,
        .is_perspective = view->is_perspective,
        .width = (float)view->width,
        .height = (float)view->height,
        .depth = view->depth,
        .depth_code = (float)view->code,
        .medium = air->medium,
        .switches = {(float)air->kind, air->is_layered, air->spares_skybox,
                     at.ring_count > 0 ? 1 : 0, air->is_stored},
        .ring_at = (float)at.ring,
        .ring_count = (float)at.ring_count,
        .ramp = air->ramp,
        .has_ramp = air->has_ramp,
        .ramp_shows_sky = air->ramp_shows_sky,
        .curve = (float)air->curve,
        .ramp_measure = (float)air->distance,
        .backdrop_color = air->backdrop.color,
        .backdrop_turn = air->backdrop.turn,
        .has_beams = air->has_beams,
        .has_aerial_shadows = air->has_aerial_shadows,
        .has_volumes = air->has_volumes,
        .phase = context->beams.phase,
        .whole_nodes = (float)context->beams.whole_rule.count,
        .panel_nodes = (float)context->beams.panel_rule.count,
        .droplets_at = context->droplets.count > 0 ? (float)at.droplets : 0,
        .light_count = (float)at.light_count,
    };
}

static void pack_rule(const brm_rule *rule, float *pairs) {
    for (ptrdiff_t i = 0; i < (rule->count + 1) / 2; i++) {
        pairs[4 * i] = rule->nodes[i];
        pairs[4 * i + 1] = rule->weights[i];
    }
}

static map_constants map_of(const brm_shadow *shadow) {
    bool is_top_down = shadow->depth.row_order == BRUME_TOP_DOWN;
    uint32_t height = shadow->texels.height;
    map_constants map = {.shadow = shadow->map,
                         .width = (float)shadow->texels.width,
                         .height = (float)height,
                         .left = (float)shadow->x,
                         .top = (float)(is_top_down ? shadow->y : shadow->y + height - 1),
                         .row_step = is_top_down ? 1 : -1};
    /* The CPU reads an integer as a count. */
    map.shadow.scale = copysignf((float)shadow->depth.scale, shadow->map.scale);
    return map;
}

/* Returns the vector after them. */
static size_t pack_maps(const brm_shadow *shadows, uint32_t count, size_t at, float *vectors) {
    for (uint32_t m = 0; m < count; m++, at += BRM_VECTORS(map_constants)) {
        map_constants map = map_of(&shadows[m]);
        memcpy(vectors + 4 * at, &map, sizeof map);
    }
    return at;
}

static void pack_every_light(const brume_context *air, layout at, float *vectors) {
    for (uint32_t i = 0; i < air->frame.light_count; i++) {
        const brm_light *light = &air->lights[i];
        light_constants packed = brm_light_constants(&air->beams, i);
        packed.shadows_at = (float)at.maps;
        memcpy(vectors + 4 * at.lights, &packed, sizeof packed);
        at.lights += BRM_VECTORS(light_constants);
        at.maps = pack_maps(light->shadows, light->shadow_count, at.maps, vectors);
    }
    pack_maps(air->frame.sky_maps, sky_map_count(air), at.maps, vectors);
}

void brm_pack_volume(const brm_volume *volume, int grid_row, float *vectors) {
    volume_constants constants = volume->constants;
    constants.grid_row = (float)grid_row;
    memcpy(vectors, &constants, sizeof constants);
    for (size_t layer = 0; layer < MAX_NOISE_LAYERS; layer++)
        memcpy(vectors + 4 * (BRM_VECTORS(volume_constants) + layer), &volume->phases[layer],
               sizeof(triple));
}

/* For the shader library, whose host finds a grid by the number of its volume. */
static void pack_volumes(const brume_context *air, const brm_table_lights *lights, layout at,
                         const int *grid_rows, float *vectors) {
    const brm_volumes *volumes = &air->volumes;
    volume_list list = {.count = (float)volumes->count};
    size_t next = at.volumes + BRM_VECTORS(volume_list);
    for (int rank = LIGHT_EMISSION; rank < (int)at.light_count; rank++) {
        light_constants light;
        volume_march m;
        const bool adds = brm_volume_march(&air->air, &air->beams,
                                           rank < 0 ? rank : lights->order[rank], &light, &m);
        if (rank == LIGHT_EMISSION)
            list.has_emission = adds;
        memcpy(vectors + 4 * next, &m, sizeof m);
        next += BRM_VECTORS(volume_march);
    }
    list.volumes_at = (float)next;
    memcpy(vectors + 4 * at.volumes, &list, sizeof list);
    const int first_given = volumes->count - (int)air->frame.volume_count;
    for (int n = 0; n < volumes->count; n++, next += BRM_VOLUME_VECTORS)
        brm_pack_volume(&volumes->items[n], grid_rows ? grid_rows[n] : n - first_given,
                        vectors + 4 * next);
}

/* For the shader library: the most important lights, and what the frame says of the others. */
static void pack_ranked_lights(const brume_context *air, const brm_view *view, layout at,
                               const int *grid_rows, frame_constants *frame, float *vectors) {
    const brm_table_lights lights = brm_rank_lights(air);
    for (uint32_t rank = 0; rank < at.light_count; rank++) {
        light_constants packed = brm_light_constants(&air->beams, lights.order[rank]);
        packed.shadow_count = 0;
        packed.table_scale = rank < TABLE_LIGHTS ? lights.scales[rank] : 0;
        memcpy(vectors + 4 * (at.lights + rank * BRM_VECTORS(light_constants)), &packed,
               sizeof packed);
    }
    frame->masked_lights = (float)lights.masked;
    frame->has_later_lights = lights.count > TABLE_LIGHTS ? 1 : 0;
    frame->needs_rest = lights.has_later_masks || at.light_count < lights.count ? 1 : 0;
    frame->rest = lights.rest;
    frame->glow = brm_even_glow(air, view, &lights, at.light_count, lights.count);
    frame->untabled_glow = brm_even_glow(air, view, &lights, at.light_count, TABLE_LIGHTS);
    if (air->air.has_multiple)
        frame->lit = brm_lit_constants(air);
    if (air->air.has_volumes)
        pack_volumes(air, &lights, at, grid_rows, vectors);
}

/* Each of `count` colours is the mean of the ring over its part of the compass. In steps of
 * 1 / (count * ring->count) of a turn, all the parts end on whole numbers. */
static void pack_ring(const brm_ring *ring, uint32_t count, float *vectors) {
    for (uint32_t step = 0, end = 0; step < count * ring->count; step = end) {
        uint32_t from = step / count, to = step / ring->count;
        end = (uint32_t)smaller((int)((from + 1) * count), (int)((to + 1) * ring->count));
        for (uint32_t c = 0; c < 3; c++)
            vectors[4 * to + c] +=
                ring->channel[c][from + 1] * ((float)(end - step) / (float)ring->count);
    }
}

brume_status brm_pack(const brume_context *air, const brm_packing *how, float *vectors,
                      brm_message *message) {
    brm_view view;
    BRM_TRY(brm_camera_view(&air->frame.camera, how->width, how->height, how->depth_kind,
                            how->depth_unit, &view, message));
    layout at = layout_of(air, how);
    brm_air blended = how->is_stored ? brm_stored_air(air) : air->air;
    frame_constants frame = frame_of(air, &blended, &view, at);
    memset(vectors, 0, 4 * at.end * sizeof *vectors);
    if (how->is_whole)
        pack_every_light(air, at, vectors);
    else
        pack_ranked_lights(air, &view, at, how->grid_rows, &frame, vectors);
    memcpy(vectors, &frame, sizeof frame);
    pack_rule(&air->beams.whole_rule, vectors + 4 * at.rules);
    pack_rule(&air->beams.panel_rule, vectors + 4 * at.rules + 2);
    brm_pack_droplets(&air->droplets, vectors + 4 * at.droplets);
    pack_ring(&blended.ring, at.ring_count, vectors + 4 * at.ring);
    return BRUME_OK;
}
