// Adds a light to the corners of each finest cell in which it can be interpolated. A channel's four
// corners share a texel, so the composite needs three reads however many lights there are.
#include "needs.glsl"
#include "probe.glsl"

layout(location = 0) out vec4 red;
layout(location = 1) out vec4 green;
layout(location = 2) out vec4 blue;

void main() {
    load_constants();
    ivec2 cell = ivec2(gl_FragCoord.xy) - ivec2(0, PLANE_ROW);
    verdict v = verdict_at(cell);
    if (v.treatment != BY_LIGHT)
        discard;
    ivec2 settled = cell >> v.level, first = 4 * (settled << v.level);
    vec2 per_pixel = inverse_sides(first, 4 << v.level);
    mat4 weights;
    mat4x3 lights;
    for (int i = 0; i < 4; i++) {
        lights[i] = probe_light(probe_texel(v.level, settled + corner_step(i))).rgb * source_power();
        weights[i] = corner_weights(vec2(4 * (cell + corner_step(i)) - first) * per_pixel);
    }
    mat3x4 channels = transpose(lights * weights);
    red = channels[0];
    green = channels[1];
    blue = channels[2];
}
