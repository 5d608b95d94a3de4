// A table's weights: a fragment for each node, band, block and channel.
#include "epipolar.glsl"

layout(location = 0) out vec4 result;

void main() {
    start_light();
    ivec2 at = unfolded(BLOCKS * CHANNELS);
    vec4 corners = vec4(0.0);
    // There are always four, but a compiler that knew it would write the loop out.
    int i = 0, number = at.x / BANDS, band = at.x - number * BANDS;
    do {
        float slice = float(number + (i >> 1)) * sampling.table.node_slices;
        edge_ray along = edge_ray_of(sampling.table, frame.medium, slice, float(band + (i & 1)));
        real3 weight = block_weight(BOUND, source, sampling.table, along, float(at.y / CHANNELS));
        corners = vec4(corners.yzw, to_vector(weight)[at.y % CHANNELS]);
    } while (++i < min(4, BLOCKS));
    result = vec4(corners.xy, corners.zw - corners.xy);
}
