/* One light along a vector of rays, with no shadow: closed forms for a sun, and Gauss for a lamp.
 */
#ifndef BRUME_CPU_SHINE_H
#define BRUME_CPU_SHINE_H

#include "cpu/beams.h"
#include "cpu/texture.h"

/* A light in its frame. */
typedef struct source {
    const brm_beams *beams;
    const brm_light *light;
    medium_constants medium;
    float shares[3]; /* the medium's, by channel */
    int channels;
} source;

/* A value for each of the light's channels. */
typedef struct tones {
    real channel[3];
} tones;

static source source_of(const brm_air *air, const brm_beams *beams, const brm_light *light) {
    triple share = air->medium.channel_share;
    return (source){beams, light, air->medium, {share.x, share.y, share.z}, light->channels};
}

FUNCTION bool is_lamp(const brm_light *light) {
    return light->kind == BRM_SPOT || light->kind == BRM_POINT;
}

FUNCTION bool has_pattern(const brm_light *light) {
    return light->has_cookie || light->profile.width > 0;
}

/* Whether anything but the closed form or Gauss's rule is needed. */
FUNCTION bool is_masked(const brm_light *light) {
    return light->shadow_count > 0 || has_pattern(light);
}

FUNCTION real total_of(const tones *t, int channels) {
    return channels == 1 ? t->channel[0] : t->channel[0] + t->channel[1] + t->channel[2];
}

/* Where a lamp's ray comes within margin + widening * distance of its light. An empty stretch is
 * returned as 0 to 0, so that what follows stays finite. */
FUNCTION stretch lit_stretch(const brm_light *light, beam_ray r, real margin, real widening) {
    stretch s = make_stretch(K(0), r.reach);
    if (light->kind == BRM_SPOT)
        s = overlap(s, near_cone(light->lamp, r, margin, widening));
    if (light->lamp.range < F(ENDLESS))
        s = overlap(s, near_range(light->lamp, r, margin, widening));
    mask is_lit = less(s.begin, s.end);
    return make_stretch(pick(is_lit, s.begin, K(0)), pick(is_lit, s.end, K(0)));
}

/* A vector of rays as a lamp sees them. */
typedef struct lamp_path {
    beam_ray ray;
    spacing along;
    real density_at_origin, density_at_lamp;
} lamp_path;

/* False if the lamp lights none of them. */
FUNCTION bool find_lamp_path(const brm_light *light, const beam_ray *r, lamp_path *path) {
    path->ray = lamp_ray_of(light->lamp, *r);
    stretch bounds = lit_stretch(light, path->ray, K(0), K(0));
    if (!any(less(bounds.begin, bounds.end)))
        return false;
    path->along = lamp_spacing(light->lamp, path->ray, bounds);
    path->density_at_origin = density_of(r->log_density);
    path->density_at_lamp = density_of(spread(light->lamp.log_density));
    return true;
}

/* What a node adds to each channel, short of the channel's share and the light's power. */
FUNCTION tones lamp_light_at(const source *s, const lamp_path *path, node at) {
    scattering here = lamp_scattering(s->light->lamp, s->medium, s->beams->anisotropy, path->ray,
                                      at.place, path->density_at_origin, path->density_at_lamp);
    here.gain = least(here.gain * at.weight, K(1e20));
    real first = scattered(here, s->shares[0]);
    if (s->shares[0] == s->shares[1] && s->shares[0] == s->shares[2])
        return (tones){{first, first, first}};
    return (tones){{first, scattered(here, s->shares[1]), scattered(here, s->shares[2])}};
}

static tones unshadowed_lamp(const source *restrict s, const lamp_path *restrict path) {
    const spacing angular = angular_spacing(path->along);
    tones sum = {{K(0), K(0), K(0)}};
    for (int i = 0; i < s->beams->node_count; i++) {
        tones here = lamp_light_at(s, path, angular_node(angular, spread(s->beams->nodes[i])));
        for (int c = 0; c < 3; c++)
            sum.channel[c] = madd(here.channel[c], spread(s->beams->weights[i]), sum.channel[c]);
    }
    return sum;
}

FUNCTION tones unshadowed_sun(const source *s, const beam_ray *r, const sun_ray *sun) {
    real phase =
        s->light->kind == BRM_VEIL ? K(1) : sun_lobe(s->light->sun, s->beams->anisotropy, *r);
    tones light = {{K(0), K(0), K(0)}};
    for (int c = 0; c < s->channels; c++)
        light.channel[c] =
            sun_peak(*sun, s->shares[c]) * sun_gathered(*sun, sun->depth, s->shares[c]) * phase;
    return light;
}

FUNCTION tones unshadowed(const source *s, const beam_ray *r) {
    if (!is_lamp(s->light)) {
        sun_ray sun = sun_ray_of(s->light->sun, s->medium, *r);
        return unshadowed_sun(s, r, &sun);
    }
    lamp_path path;
    return find_lamp_path(s->light, r, &path) ? unshadowed_lamp(s, &path)
                                              : (tones){{K(0), K(0), K(0)}};
}

/* A ray averages over many texels of a cookie this large, so it needs no filter. */
enum { FINE_COOKIE = 128 };

FUNCTION real3 cookie_color(const brm_light *light, real3 p, bool is_averaged) {
    const brm_pixels *cookie = &light->cookie;
    real3 place = cookie_place(light->lamp, p);
    real x = place.x * (float)cookie->width, y = place.y * (float)cookie->height;
    real3 color = is_averaged && cookie->width >= FINE_COOKIE && cookie->height >= FINE_COOKIE
                      ? texel_colors(cookie, light->cookie_needs_alpha, x, y)
                      : filtered_inside(cookie, light->cookie_needs_alpha, x - K(0.5), y - K(0.5));
    return make3(held(color.x, K(0), K(1e6)), held(color.y, K(0), K(1e6)),
                 held(color.z, K(0), K(1e6)));
}

/* The cookie times the profile, at a point in the lamp's axes. */
static real3 pattern_at(const brm_light *light, real3 p, bool is_averaged) {
    real3 color = light->has_cookie ? cookie_color(light, p, is_averaged) : same3(K(1));
    if (light->profile.width == 0)
        return color;
    real3 place = profile_place(p);
    return mul3(color,
                filtered_inside(&light->profile, false, place.x * (float)(light->profile.width - 1),
                                place.y * (float)(light->profile.height - 1)));
}

static void find_irradiance(const brm_light *light, float points[3][BRM_SPAN], int count) {
    for (int i = 0; i < count; i += LANES) {
        real3 p = make3(load(points[0] + i), load(points[1] + i), load(points[2] + i));
        real range = root(most(dot3(p, p), K(1e-30)));
        mask is_dark = less(spread(light->lamp.range), range);
        if (light->kind == BRM_SPOT)
            is_dark = either(is_dark, less(p.z * light->lamp.sine,
                                           root(madd(p.x, p.x, p.y * p.y)) * light->lamp.cosine));
        real share = falloff(light->lamp, K(1) / range) * penumbra_share(light->lamp, p, range);
        real3 strength =
            spread3((triple){light->strength[0], light->strength[1], light->strength[2]});
        real3 color = scale3(strength, is_lamp(light) ? pick(is_dark, K(0), share) : K(1));
        store3(points, i, has_pattern(light) ? mul3(color, pattern_at(light, p, false)) : color);
    }
}

#endif
