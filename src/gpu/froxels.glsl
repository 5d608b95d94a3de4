// The shader library's air at each froxel. brume_gpu_plan_froxels says how they lie.
#include "kernel/prelude.glsl"

uniform vec4 pass[2];
#define SPACING pass[0] // near, scale and growth
#define GRID_BITS int(pass[0].w)
#define TILE ivec2(pass[1].xy)
#define COLUMNS int(pass[1].z)
#define LAST_SLICE pass[1].w

uniform sampler2D constant_texels, grid_texels;
#define BRUME_CONSTANT(i) texelFetch(constant_texels, ivec2((i) & 255, (i) >> 8), 0)
#define BRUME_VOLUMES MAY(VOLUMES)
#define BRUME_GRIDS MAY(GRIDS)
#define BRUME_DROPLETS DROPLETS
#define VOLUME_ROOM ROOM(VOLUME_WORDS, 9)
#define HAS_GRID_ATLAS
#include "kernel/shader/library.glsl"

layout(location = 0) out vec4 kept;
layout(location = 1) out vec4 added;

#if BRUME_VOLUMES
// WebGL wants every hook defined, though nothing here reaches this one.
real3 unshadowed_light(resources bound, light_constants light, beam_ray r) { return same3(0.0); }

real grid_voxel(resources bound, int number, integer index) {
    int row = int(volume_at(bound, number).grid_row) + (index >> GRID_BITS);
    return texelFetch(grid_texels, ivec2(index & ((1 << GRID_BITS) - 1), row), 0).r;
}
#endif

void main() {
    load_frame();
    ivec2 texel = ivec2(gl_FragCoord.xy), tile = texel / TILE;
    float share = float(tile.y * COLUMNS + tile.x) / LAST_SLICE;
    float z = SPACING.x + SPACING.y * (exp(share * SPACING.z) - 1.0);
    fragment_view s;
    s.across = vec2(texel % TILE) / vec2(TILE - 1);
    s.to_point = frame_ray((s.across.x - 0.5) * frame.width, (s.across.y - 0.5) * frame.height, z);
    brume_sample air = shadowed_air_in(s, 0, to_vector(splat3(frame.backdrop_color)));
    kept = vec4(air.transmittance, 1.0);
    added = vec4(air.inscatter, 1.0);
}
