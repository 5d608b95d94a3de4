// The functions that a host's shader calls. library.txt says what they do.
#ifndef BRUME_LIGHTS
#define BRUME_LIGHTS 8
#endif
#ifndef BRUME_RING
#define BRUME_RING 64
#endif
#ifndef BRUME_VOLUMES
#define BRUME_VOLUMES 0
#endif
#ifndef BRUME_GRIDS
#define BRUME_GRIDS 0
#endif
#ifndef BRUME_DROPLETS
#define BRUME_DROPLETS 0
#endif
#ifndef BRUME_FIELD
#define BRUME_FIELD 0
#endif
#define BRUME_VECTORS (fixed_vectors + BRUME_RING + BRUME_DROPLETS * DROPLET_KNOTS + BRUME_LIGHTS * light_constants_vectors + (BRUME_VOLUMES > 0 ? vectors_of_volumes : 0))
#define vectors_of_volumes (volume_list_vectors + (BRUME_LIGHTS + 2) * volume_march_vectors + (BRUME_VOLUMES + 1) * volume_vectors)
#define volume_vectors (volume_constants_vectors + MAX_NOISE_LAYERS)
#define fixed_vectors (frame_constants_vectors + MAX_RULE_VECTORS)
#include "kernel/prepared.h"
#include "kernel/beams/tuning.h"
#include "kernel/packed.h"
#include "kernel/volumes/constants.h"
#include "kernel/shader/host.LANGUAGE"
#include "kernel/shader/hooks.glsl"
#include "kernel/droplets.h"
#include "kernel/unshadowed.h"
#include "kernel/air.h"

struct brume_sample {
    vec3 transmittance;
    vec3 inscatter;
};

// The ray that ends on a point, and where it crosses the picture, from 0 to 1 right and down.
struct fragment_view {
    ray to_point;
    vec2 across;
};

fragment_view view_of(vec3 from_eye, bool on_surface) {
    real3 p = turned_by(frame.to_air, from_vector(from_eye));
    real3 pixel = turned_by(frame.to_picture, sub3(p, splat3(frame.view.origin)));
    real3 origin = same3(0.0), direction = splat3(frame.view.direction);
    float z = max(pixel.z, 0.0);
    if (is_on(frame.is_perspective)) {
        // A point beside or behind the eye has air too, as a reflection needs.
        z = max(absolute(pixel.z), 1e-6 * square_root(dot3(p, p)));
        if (z > 1e-30) {
            direction = scale3(p, 1.0 / z);
            pixel = scale3(pixel, 1.0 / z);
        }
    } else {
        origin = advance3(p, direction, -pixel.z);
    }
    fragment_view s;
    s.to_point = ray_to_depth(frame.view, origin, direction, on_surface ? z : ENDLESS);
    s.to_point.log_density = madd(origin.y, frame.medium.log_gradient, frame.medium.log_density);
    s.across = vec2(pixel.x / frame.width + 0.5, pixel.y / frame.height + 0.5);
    return s;
}

// The lights that the constants have no room for.
real3 even_glow(triple glow, beam_ray along) {
    return scale3(splat3(glow), squeezed(along.t_max, 0.0, frame.rest.centre + frame.rest.scale));
}

// The two slices of a part that lie round a point. The texture filters each across the picture.
struct slice_pair {
    vec4 nearer;
    vec4 farther;
    float slice;
    float place;
};

vec4 layer_at(TABLE_PARAMETERS, vec2 across, float layer) {
    vec3 size = table_size(TABLE_ARGUMENTS);
    return table_sample(TABLE_ARGUMENTS, (vec3(across * (size.xy - 1.0), layer) + 0.5) / size);
}

slice_pair slices_round(TABLE_PARAMETERS, vec2 across, int first, int slices, float share) {
    slice_pair pair;
    pair.place = max(share * float(slices), 1e-6);
    pair.slice = min(float(int(pair.place)), float(slices - 1));
    pair.nearer = layer_at(TABLE_ARGUMENTS, across, float(first) + max(pair.slice - 1.0, 0.0));
    pair.farther = layer_at(TABLE_ARGUMENTS, across, float(first) + pair.slice);
    return pair;
}

// light_texel in kernel/table.h explains the alphas.
real3 lit_fraction(TABLE_PARAMETERS, vec2 across, int first, int slices, float share) {
    float weight = layer_at(TABLE_ARGUMENTS, across, float(first)).w;
    if (weight < 1e-3)
        return same3(1.0);
    slice_pair pair = slices_round(TABLE_ARGUMENTS, across, first, slices, share);
    return mean_up_to(from_vector(pair.nearer.xyz / weight), from_vector(pair.farther.xyz / weight), pair.slice,
                      pair.place, pair.slice > 0.0 ? pair.farther.w / weight : 0.0);
}

real3 rest_light(slice_pair pair, float share) {
    return scale3(mean_up_to(from_vector(pair.nearer.xyz * pair.nearer.xyz),
                             from_vector(pair.farther.xyz * pair.farther.xyz), pair.slice, pair.place, 0.0), share);
}

#include "kernel/shader/lit.glsl"

beam_light unshadowed_beams(ray r) {
    beam_ray along = beam_ray_of(frame.medium, r);
    beam_light beams = no_beam_light();
    beams.light = even_glow(frame.glow, along);
    if (is_on(frame.lit.is_lit))
        beams.light = add3(beams.light, light_in_fog(daylight_source(r), along));
    for (int i = 0; i < frame_light_count(BOUND); i++) {
        light_constants light = frame_light(BOUND, i);
        if (light.kind != F(LIGHT_AERIAL_SUN))
            beams.light = madd3(unshadowed(BOUND, light, along), splat3(light.power), beams.light);
    }
    return beams;
}

beam_light shadowed_beams(ray r, TABLE_PARAMETERS, vec2 across) {
    beam_ray along = beam_ray_of(frame.medium, r);
    ray empty = background_ray(r, frame.view.far_z);
    beam_ray whole = beam_ray_of(frame.medium, empty);
    int depth = int(table_size(TABLE_ARGUMENTS).z);
    table_layout split = table_layout_of(int(frame.masked_lights), is_on(frame.has_later_lights),
                                         is_on(frame.lit.is_lit), depth);
    beam_light beams = no_beam_light();
    beams.light = even_glow(frame.untabled_glow, along);
    int count = frame_light_count(BOUND), part = 0;
    float rest_share = slice_share(rest_spacing(frame.rest, empty, whole), along.t_max);
    if (split.diffuse_slices > 0) {
        slice_pair pair = slices_round(TABLE_ARGUMENTS, across, depth - split.diffuse_slices, split.diffuse_slices, rest_share);
        beams.light = add3(beams.light, light_in_fog(tabled_source(pair), along));
    }
    // Where the constants hold all of the rest and none is masked, they are more exact than its part.
    if (split.rest_slices > 0 && (is_on(frame.needs_rest) || split.own_parts < int(frame.masked_lights))) {
        slice_pair pair = slices_round(TABLE_ARGUMENTS, across, split.own_parts * split.slices, split.rest_slices, rest_share);
        beams.light = add3(beams.light, rest_light(pair, rest_share));
        count = min(count, TABLE_LIGHTS);
    }
    for (int i = 0; i < count; i++) {
        light_constants light = frame_light(BOUND, i);
        real3 fraction = same3(1.0);
        if (is_on(light.is_masked)) {
            if (part == split.own_parts)
                continue;
            float share = slice_share(own_spacing(light, whole), along.t_max);
            fraction = lit_fraction(TABLE_ARGUMENTS, across, part * split.slices, split.slices, share);
            part++;
        }
        if (light.kind == F(LIGHT_AERIAL_SUN))
            beams.shadowed = mul3(sub3(same3(1.0), fraction), splat3(light.power));
        else
            beams.light = madd3(unshadowed(BOUND, light, along), mul3(fraction, splat3(light.power)), beams.light);
    }
    return beams;
}

#if BRUME_VOLUMES > 0
#include "kernel/shader/volumes.glsl"
#endif

// `to_light` runs from the point to a lamp, or toward a sun.
vec3 shadow_of_air(vec3 from_eye, vec3 to_light, int kind) {
    load_frame();
    real3 p = turned_by(frame.to_air, from_vector(from_eye));
    real3 way = turned_by(frame.to_air, from_vector(to_light));
#if BRUME_VOLUMES > 0
    if (is_on(frame.has_volumes))
        return to_vector(shadow_of_volumes(p, way, kind));
#endif
    if (!is_fog_lit())
        return vec3(1.0, 1.0, 1.0);
    triple shares = frame.medium.channel_share;
    return vec3(fog_shadow(p, way, kind, shares.x), fog_shadow(p, way, kind, shares.y), fog_shadow(p, way, kind, shares.z));
}

beam_light unshadowed_part(ray r) {
#if BRUME_VOLUMES > 0
    if (is_on(frame.has_volumes))
        return unshadowed_volumes(r);
#endif
    return unshadowed_beams(r);
}

beam_light shadowed_part(ray r, TABLE_PARAMETERS, vec2 across) {
#if BRUME_VOLUMES > 0
    if (is_on(frame.has_volumes))
        return shadowed_volumes(r, TABLE_ARGUMENTS, across);
#endif
    return shadowed_beams(r, TABLE_ARGUMENTS, across);
}

// A ramp that shows the sky needs the air twice: first with nothing in the way, and then up to the
// point. Loops over those keep the compiler from copying their code.
int ray_count(ray r) {
    return is_on(frame.ramp_shows_sky) && ramp_share(BOUND, r, r.t_max).opacity > 0.0 ? 2 : 1;
}

ray traced_ray(ray r, int left) {
    if (left == 2)
        return background_ray(r, frame.view.far_z);
    return r;
}

brume_sample air_along(ray r, beam_light beams, beam_light empty_beams, vec3 sky) {
    bool lacks_room = (BRUME_VOLUMES == 0 && is_on(frame.has_volumes)) || (BRUME_DROPLETS == 0 && is_on(frame.droplets_at));
    if (BRUME_VOLUMES == 0)
        frame.has_volumes = 0.0;
    attenuation share = ramp_share(BOUND, r, r.t_max);
    real3 color = splat3(frame.ramp.color);
    air_sample air = vacuum();
    for (int left = ray_count(r); left > 0; left--) {
        beam_light known = beams;
        if (left == 2)
            known = empty_beams;
        air = air_with_beams(BOUND, traced_ray(r, left), known);
        if (left == 2)
            color = composited(BOUND, air, from_vector(sky), 1.0);
    }
    air = behind_ramp(air, share, color);
    brume_sample result;
    result.transmittance = to_vector(air.transmittance);
    // Magenta shows that the setup has volumes or droplets and the shader does not.
    result.inscatter = lacks_room ? vec3(1.0, 0.0, 1.0) : to_vector(air.inscatter);
    return result;
}

vec3 plain_backdrop() {
    load_frame();
    return to_vector(splat3(frame.backdrop_color));
}

brume_sample unshadowed_air(vec3 from_eye, bool on_surface, vec3 sky) {
    load_frame();
    ray r = view_of(from_eye, on_surface).to_point;
    beam_light beams = no_beam_light(), empty_beams = beams;
    for (int left = ray_count(r); left > 0; left--) {
        empty_beams = beams;
        beams = unshadowed_part(traced_ray(r, left));
    }
    return air_along(r, beams, empty_beams, sky);
}

brume_sample shadowed_air_in(fragment_view s, TABLE_PARAMETERS, vec3 sky) {
    beam_light beams = no_beam_light(), empty_beams = beams;
    for (int left = ray_count(s.to_point); left > 0; left--) {
        empty_beams = beams;
        beams = shadowed_part(traced_ray(s.to_point, left), TABLE_ARGUMENTS, s.across);
    }
    return air_along(s.to_point, beams, empty_beams, sky);
}

brume_sample shadowed_air(vec3 from_eye, bool on_surface, TABLE_PARAMETERS, vec3 sky) {
    load_frame();
    return shadowed_air_in(view_of(from_eye, on_surface), TABLE_ARGUMENTS, sky);
}

brume_sample brume_air(vec3 from_eye, vec3 sky) { return unshadowed_air(from_eye, true, sky); }
brume_sample brume_air(vec3 from_eye) { return brume_air(from_eye, plain_backdrop()); }

brume_sample brume_background_air(vec3 from_eye) {
    return unshadowed_air(from_eye, false, plain_backdrop());
}

brume_sample brume_air_shadowed(vec3 from_eye, TABLE_PARAMETERS, vec3 sky) {
    return shadowed_air(from_eye, true, TABLE_ARGUMENTS, sky);
}

brume_sample brume_air_shadowed(vec3 from_eye, TABLE_PARAMETERS) {
    return brume_air_shadowed(from_eye, TABLE_ARGUMENTS, plain_backdrop());
}

brume_sample brume_background_air_shadowed(vec3 from_eye, TABLE_PARAMETERS) {
    return shadowed_air(from_eye, false, TABLE_ARGUMENTS, plain_backdrop());
}

vec3 brume_volume_shadow(vec3 from_eye, vec3 to_lamp) { return shadow_of_air(from_eye, to_lamp, LIGHT_POINT); }
vec3 brume_volume_sun_shadow(vec3 from_eye, vec3 to_sun) { return shadow_of_air(from_eye, to_sun, LIGHT_SUN); }

vec3 brume_composite(brume_sample air, vec3 color, float alpha) {
    load_frame();
    air_sample p;
    p.transmittance = from_vector(air.transmittance);
    p.inscatter = from_vector(air.inscatter);
    return to_vector(composited(BOUND, p, from_vector(color), alpha));
}

#include "kernel/shader/d3d9.glsl"
