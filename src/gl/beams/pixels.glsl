// Adds a light to the pixels that cannot be interpolated: as their own unshadowed light times the
// lit fractions of the probes around them, or else by sounding their own rays.
#include "needs.glsl"
#include "sounding.glsl"

flat in ivec2 shift;
flat in vec4 ruling;
layout(location = 0) out vec4 result;

// Below this, no probe has seen enough of a pixel's light to speak for it.
const float LEAST_COVER = 0.7;

// Each probe is weighed by how near it is, and by how much of the pixel's light it has seen before
// its own surface stopped it. Alpha is the most that any has seen.
vec4 consensus(ivec2 pixel, verdict v, float place, float light) {
    int size = 4 << v.level;
    ivec2 cell = pixel >> (2 + v.level);
    vec2 past = vec2(pixel - size * cell) * inverse_sides(size * cell, size);
    vec4 sum = vec4(0.0);
    float best_cover = 0.0;
    for (int i = 0; i < (v.treatment == BY_DEEP_PROBE ? 5 : 4); i++) {
        vec2 share = mix(1.0 - past, past, vec2(corner_step(i))) + 0.01;
        probe p = probe_at(i < 4 ? probe_texel(v.level, cell + corner_step(i)) : deep_probe_texel(cell));
        float cover = min(p.unshadowed / light, 1.0), trust = max(cover, 0.05);
        for (int k = 0; k < 4; k++)
            trust *= trust;
        float weight = p.unshadowed > 0.0 ? trust * (i < 4 ? share.x * share.y : 0.05) : 0.0;
        sum += weight * vec4(fraction_up_to(p, place), 1.0);
        best_cover = max(best_cover, cover);
    }
    return vec4(sum.rgb / max(sum.a, 1e-36), best_cover);
}

void main() {
    load_constants();
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) + shift, last_pixel);
    light_path path = path_of(beam_ray_of(frame.medium, ray_at(centred(pixel), visible_z(pixel))));
    if (!path.is_lit)
        discard;
#if MARCH
    result = vec4(marched(path, even_noise(pixel.x, pixel.y)) * source_power(), 0.0);
#else
    vec3 light = bare_light(path);
    float bare = mean_of(light);
#if MASKED
    verdict v = verdict_from(ruling);
    vec4 fraction = vec4(0.0);
    if (v.treatment != BY_RAYS)
        fraction = consensus(pixel, v, path.from_eye.reach, max(bare, 1e-30));
    probe unused;
    if (fraction.a < LEAST_COVER && bare > 1e-30)
        fraction.rgb = lit_fraction(path, v.fineness, 0.0, unused);
    light = is_veil() ? fraction.rgb : fraction.rgb * light;
#endif
    result = vec4(light * source_power(), 3.0 * bare * mean_of(source_power()));
    result *= PURPOSE == FOR_GAUGE ? 1.0 / 64.0 : 1.0;
#endif
}
