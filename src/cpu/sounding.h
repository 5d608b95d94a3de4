/* One light along a vector of rays, with its shadows and patterns.
 *
 * A ray's light is its unshadowed light times its lit fraction. For the fraction, the ray is cut
 * into segments: the smooth light is weighed once in each, and the shadows, cookie and profile are
 * sampled several times. */
#ifndef BRUME_CPU_SOUNDING_H
#define BRUME_CPU_SOUNDING_H

#include "cpu/shadow.h"
#include "cpu/shine.h"

typedef struct sounding {
    tones light;     /* for a veil, its dark fraction */
    real unshadowed; /* summed over the channels */
    spacing along;
    real fraction[3][BRM_SEGMENTS]; /* from the ray's start to the end of each segment */
} sounding;

FUNCTION real fraction_of(real part, real all) { return part / most(all, K(1e-36)); }

FUNCTION void conclude(const source *s, const tones *unshadowed_light, sounding *found) {
    found->unshadowed = total_of(unshadowed_light, s->channels);
    for (int c = 0; c < s->channels; c++) {
        real scale = s->light->kind == BRM_VEIL ? K(1) : unshadowed_light->channel[c];
        found->light.channel[c] =
            is_masked(s->light) ? scale * found->fraction[c][BRM_SEGMENTS - 1] : scale;
    }
}

/* A sun's segments are weighed exactly, as differences of its closed form. */
FUNCTION void weigh_sun(const source *s, const beam_ray *r, const sun_ray *sun, const real *ends,
                        const real *passing, int count, real fraction[3][BRM_SEGMENTS]) {
    real depths[4 * BRM_SEGMENTS];
    for (int i = 0; i < count; i++)
        depths[i] = i + 1 < count ? depth_to(s->medium, *r, ends[i]) : sun->depth;
    for (int c = 0; c < s->channels; c++) {
        real before = K(0), sum = K(0), all = K(0);
        for (int i = 0; i < count; i++) {
            real gathered = sun_gathered(*sun, depths[i], s->shares[c]);
            if (any(sun->brightens))
                gathered *= sun_lag(*sun, depths[i], s->shares[c]);
            real weight = most(gathered - before, K(0));
            before = gathered;
            all += weight;
            sum = madd(weight, passing[i], sum);
            fraction[c][count > BRM_SEGMENTS || i + 1 == count ? BRM_SEGMENTS - 1 : i] =
                fraction_of(sum, all);
        }
    }
}

/* Writes what each of `count` segments lets through, from one sample in each. */
FUNCTION void jitter_segments(const shadow_tracks *shadows, const spacing *along, int count,
                              real jitter, real *passing) {
    if (count <= 0)
        return;
    real places[4 * BRM_SEGMENTS];
    for (int i = 0; i < count; i++)
        places[i] = spaced_node(*along, (jitter + (float)i) * (1.0f / (float)count)).place;
    sample_shadows(shadows, places, count, passing);
}

static void sound_sun(const source *restrict s, const beam_ray *restrict r, real jitter,
                      sounding *restrict found) {
    const sun_ray sun = sun_ray_of(s->light->sun, s->medium, *r);
    tones light = unshadowed_sun(s, r, &sun);
    if (is_masked(s->light)) {
        shadow_tracks shadows;
        track_shadows(s->light, r, make_stretch(K(0), r->reach), &shadows);
        found->along = sun_spacing(s->light->sun, *r, shadows.end);
        int count = s->beams->march_steps ? s->beams->march_steps : BRM_SEGMENTS;
        real passing[4 * BRM_SEGMENTS], ends[4 * BRM_SEGMENTS];
        if (s->beams->march_steps)
            jitter_segments(&shadows, &found->along, count, jitter, passing);
        else
            shade_segments(&shadows, &found->along, s->beams->effort.substeps, passing);
        for (int i = 0; i < count; i++) {
            ends[i] = spaced_node(found->along, spread((float)(i + 1) / (float)count)).place;
            if (s->light->kind == BRM_VEIL)
                passing[i] = K(1) - passing[i];
        }
        weigh_sun(s, r, &sun, ends, passing, count, found->fraction);
    }
    conclude(s, &light, found);
}

static tones mean_pattern(const source *s, const lamp_path *path, int segment) {
    int substeps = s->beams->effort.substeps;
    real3 sum = same3(K(0));
    for (int i = segment * substeps; i < (segment + 1) * substeps; i++) {
        float share = ((float)i + 0.5f) / (float)(BRM_SEGMENTS * substeps);
        real place = spaced_node(path->along, spread(share)).place;
        sum = add3(sum, pattern_at(s->light, point_on(path->ray, place), true));
    }
    sum = scale3(sum, spread(1.0f / (float)substeps));
    return (tones){{sum.x, sum.y, sum.z}};
}

static void weigh_lamp(const source *restrict s, const lamp_path *restrict path, const real *lit,
                       real fraction[restrict 3][BRM_SEGMENTS]) {
    tones sum = {{K(0), K(0), K(0)}}, all = sum;
    for (int i = 0; i < BRM_SEGMENTS; i++) {
        real middle = spread(((float)i + 0.5f) / BRM_SEGMENTS);
        tones weight = lamp_light_at(s, path, spaced_node(path->along, middle));
        tones pattern = {{K(1), K(1), K(1)}};
        if (has_pattern(s->light) && any(less(K(0), lit[i])))
            pattern = mean_pattern(s, path, i);
        for (int c = 0; c < 3; c++) {
            if (c >= s->channels)
                break;
            all.channel[c] += weight.channel[c];
            sum.channel[c] = madd(weight.channel[c], lit[i] * pattern.channel[c], sum.channel[c]);
            fraction[c][i] = fraction_of(sum.channel[c], all.channel[c]);
        }
    }
}

/* The plain march: all of the integrand at each jittered step. */
static tones march_lamp(const source *s, const lamp_path *path, const shadow_tracks *shadows,
                        real jitter) {
    int count = s->beams->march_steps;
    real lit[4 * BRM_SEGMENTS];
    jitter_segments(shadows, &path->along, count, jitter, lit);
    real3 sum = same3(K(0));
    for (int i = 0; i < count; i++) {
        node at = spaced_node(path->along, (jitter + (float)i) * (1.0f / (float)count));
        tones here = lamp_light_at(s, path, at);
        real3 passing = same3(lit[i] * (1.0f / (float)count));
        if (has_pattern(s->light))
            passing = mul3(passing, pattern_at(s->light, point_on(path->ray, at.place), true));
        sum = madd3(make3(here.channel[0], here.channel[1], here.channel[2]), passing, sum);
    }
    return (tones){{sum.x, sum.y, sum.z}};
}

static void sound_lamp(const source *s, const beam_ray *r, real jitter, sounding *found) {
    lamp_path path;
    found->unshadowed = K(0);
    found->light = (tones){{K(0), K(0), K(0)}};
    if (!find_lamp_path(s->light, r, &path))
        return;
    shadow_tracks shadows;
    track_shadows(s->light, r, path.along.bounds, &shadows);
    if (s->beams->march_steps) {
        found->light = march_lamp(s, &path, &shadows, jitter);
        return;
    }
    tones light = unshadowed_lamp(s, &path);
    if (is_masked(s->light)) {
        real lit[BRM_SEGMENTS];
        found->along = path.along;
        shade_segments(&shadows, &path.along, s->beams->effort.substeps, lit);
        weigh_lamp(s, &path, lit, found->fraction);
    }
    conclude(s, &light, found);
}

/* `along` and `fraction` are set only for the fast method's masked lights, where there is light. */
FUNCTION void sound(const source *s, const beam_ray *r, real jitter, sounding *found) {
    if (is_lamp(s->light))
        sound_lamp(s, r, jitter, found);
    else
        sound_sun(s, r, jitter, found);
}

/* A channel's part of the beams. */
FUNCTION real powered(const source *s, const tones *light, int channel) {
    return light->channel[s->channels == 1 ? 0 : channel] * s->light->power[channel];
}

#endif
