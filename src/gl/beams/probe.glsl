// One ray's sounding, in four texels. It stops at its own surface, since a ray that went on would
// bring back light from behind a wall.
//
// Its lit fraction is kept at 8 knots, from the closest surface nearby to its own end. They crowd
// toward the first, where the pixels across a depth edge are.
#include "grid.glsl"

struct probe {
    vec3 light;       // for a veil, its dark fraction
    float unshadowed; // the channels' mean
    vec4 ruler;       // a spacing's centre and scale, u at the first knot, and 1 / the knots' span
    uvec4 early, late;
};

const float LAST_KNOT = 7.0;

// Nine bits for each channel, and one exponent. 0 stays 0.
uint packed_knot(vec3 fraction) {
    fraction = clamp(fraction, 0.0, 4000.0);
    float exponent = max(exponent_of(1.001 * max(max(fraction.r, fraction.g), fraction.b)), -20.0);
    uvec3 codes = uvec3(fraction * power_of_two(8.0 - exponent) + 0.5);
    return codes.r | codes.g << 9 | codes.b << 18 | uint(exponent + 20.0) << 27;
}

vec3 knot_of(probe p, int number) {
    uvec4 four = number < 4 ? p.early : p.late;
    uvec2 two = (number & 2) == 0 ? four.xy : four.zw;
    uint code = (number & 1) == 0 ? two.x : two.y;
    return vec3(ivec3(uvec3(code, code >> 9, code >> 18) & 511u)) *
           power_of_two(float(int(code >> 27) - 28));
}

vec3 fraction_up_to(probe p, float place) {
    float share = saturated((squeezed(place, p.ruler.x, p.ruler.y) - p.ruler.z) * p.ruler.w);
    float before = min(floor(sqrt(share) * LAST_KNOT), LAST_KNOT - 1.0);
    return mix(knot_of(p, int(before)), knot_of(p, int(before) + 1),
               saturated((share * LAST_KNOT * LAST_KNOT - before * before) / (2.0 * before + 1.0)));
}

uniform usampler2D probe_lights, probe_rulers, probe_early, probe_late;

vec4 probe_light(ivec2 texel) { return uintBitsToFloat(texelFetch(probe_lights, texel, 0)); }

probe probe_at(ivec2 texel) {
    vec4 light = probe_light(texel);
    return probe(light.rgb, light.a, uintBitsToFloat(texelFetch(probe_rulers, texel, 0)),
                 texelFetch(probe_early, texel, 0), texelFetch(probe_late, texel, 0));
}
