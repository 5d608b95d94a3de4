// For the composite: a pixel's beams, from the planes that the beam passes have added up.
#include "kernel/resolution.h"

uniform sampler2D light_plane, shadowed_plane, empty_light_plane, empty_shadowed_plane, reduced_depth;

mat2x3 beams_at(ivec2 texel, bool is_empty) {
    mat2x3 beams = mat2x3(0.0);
    beams[0] = is_empty ? texelFetch(empty_light_plane, texel, 0).rgb : texelFetch(light_plane, texel, 0).rgb;
    if (DARK_VEIL + VOLUMES != 0)
        beams[1] = is_empty ? texelFetch(empty_shadowed_plane, texel, 0).rgb : texelFetch(shadowed_plane, texel, 0).rgb;
    return beams;
}

ivec2 nearest_sample(ivec2 texel) { return clamp(texel, ivec2(0), ivec2(REDUCED_SIZE) - 1); }

mat2x3 enlarged_beams(ivec2 pixel, bool is_empty) {
    vec2 place = (vec2(pixel) + 0.5) * (REDUCED_SIZE / vec2(frame.width, frame.height)) + 0.5;
    float z = bounded_z(frame.view, view_z_at(pixel)), total = 0.0;
    mat2x3 sum = mat2x3(0.0);
    for (int k = 0; k < 4; k++) {
        ivec2 corner = ivec2(k & 1, k >> 1), texel = nearest_sample(ivec2(place) - 1 + corner);
        vec2 shares = mix(1.0 - fract(place), fract(place), vec2(corner));
        float weight = shares.x * shares.y;
        if (!is_empty)
            weight *= depth_match(depth_gap(z, texelFetch(reduced_depth, texel, 0).r));
        sum += beams_at(texel, is_empty) * weight;
        total += weight;
    }
    float missing = is_empty ? 0.0 : missing_weight(total);
    ivec2 first = max(min(ivec2(place) - 2, ivec2(REDUCED_SIZE) - 4), 0);
    for (int k = missing > 0.0 ? 0 : 16; k < 16; k++) {
        ivec2 texel = nearest_sample(first + ivec2(k & 3, k >> 2));
        float weight = missing * wide_match(depth_gap(z, texelFetch(reduced_depth, texel, 0).r));
        sum += beams_at(texel, false) * weight;
        total += weight;
    }
    return sum * (1.0 / total);
}

// `pixel` counts from the top left. A background pixel's own beams are already the empty ones, so
// `is_empty` is for surfaces that show.
beam_light pixel_glow(ivec2 pixel, bool is_empty) {
    mat2x3 found;
    if (REDUCED != 0)
        found = enlarged_beams(pixel, is_empty);
    else
        found = beams_at(pixel, is_empty);
    beam_light beams = no_beam_light();
    beams.light = from_vector(found[0]);
    beams.shadowed = from_vector(found[1]);
    return beams;
}
