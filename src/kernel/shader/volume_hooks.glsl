// The shader library's hooks for marching through volumes, and the kernel files that need them. It
// has no shadow map, image or deep map, so the hooks that read those are never reached.
#pragma readers volume_list volume_constants volume_march sampling_constants deep_map_constants

// A pass of Brume's own has VOLUME_WORDS as a switch, and defines grid_voxel.
#ifndef HAS_GRID_ATLAS
#define VOLUME_WORDS (BRUME_VOLUMES / 32 + 1)
#define FILTERS_GRIDS
#endif
#define COLUMN_BATCH 1
#undef MAX_SHADOW_MAPS
#define MAX_SHADOW_MAPS 1

real shadow_texel(resources bound, light_constants light, int map, real column, real row) { return 0.0; }
real3 image_texel(resources bound, image_name name, real column, real row) { return same3(1.0); }

image_extent image_size(resources bound, image_name name) {
    image_extent size;
    size.width = size.height = 1.0;
    return size;
}

#include "kernel/shader/image.glsl"
#include "kernel/beams/angles.h"
#include "kernel/beams/epipolar.h"
#include "kernel/beams/sums.h"
#include "kernel/beams/hooks.h"

int map_count(light_constants light) { return 0; }

#include "kernel/beams/march.h"
#include "kernel/beams/sample.h"
#include "kernel/shader/volume_set.glsl"

int list_at() { return int(frame.ring_at + frame.ring_count); }
volume_list frame_volumes() { return read_volume_list(list_at()); }
int volume_count(resources bound) { return int(frame_volumes().count); }
int place_of_volume(int number) { return int(frame_volumes().volumes_at) + number * volume_vectors; }

volume_constants volume_at(resources bound, int number) {
    volume_constants v = read_volume_constants(place_of_volume(number));
    if (BRUME_GRIDS == 0)
        v.has_grid = 0.0;
    return v;
}

triple noise_phases(resources bound, int number, int layer) {
    vec4 phases = BRUME_CONSTANT(place_of_volume(number) + volume_constants_vectors + layer);
    return triple_of(phases.xyz);
}

#ifndef HAS_GRID_ATLAS
#if BRUME_GRIDS
float brume_grid_density(int volume, vec3 place);
#endif

real grid_value(resources bound, int number, triple voxels, real3 q) {
#if BRUME_GRIDS
    return max(brume_grid_density(int(volume_at(bound, number).grid_row), to_vector(q) * 0.5 + 0.5), 0.0);
#else
    return 1.0;
#endif
}
#endif

bool has_deep_maps(resources bound, light_constants light) { return false; }
deep_map_constants deep_map_of(resources bound, light_constants light, int number) { return read_deep_map_constants(0); }

node_pair deep_nodes(resources bound, deep_map_constants map, integer index) {
    node_pair pair;
    pair.nearer = pair.farther = 1.0;
    return pair;
}

#include "kernel/volumes/shape.h"
#include "kernel/volumes/density.h"
#include "kernel/volumes/steps.h"
#include "kernel/volumes/deep_map.h"
#include "kernel/volumes/shadows.h"
#include "kernel/volumes/visibility.h"
#include "kernel/volumes/spans.h"
#include "kernel/volumes/lighting.h"
#include "kernel/volumes/march.h"
