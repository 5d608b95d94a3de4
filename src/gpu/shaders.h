/* Every shader that a plan can use, and the switches that specialise them.
 *
 * A shader is defined beside the passes that use it. In its GLSL, a switch is a macro for OpenGL
 * and a specialisation constant elsewhere. So it is tested with `if`, and two macros stand in where
 * the preprocessor needs a value: `#if MAY(RING)` keeps what a variant may need, and
 * `ROOM(MAPS, 8)` sizes an array. */
#ifndef BRUME_GPU_SHADERS_H
#define BRUME_GPU_SHADERS_H

#include <brume/gpu.h>

/* clang-format off */
#define BRM_GPU_SHADERS(X) \
    X(beam_blocks) X(beam_cells) X(beam_checkpoints) X(beam_columns) X(beam_samples) \
    X(beam_table) X(beam_weights) X(cell_arrivals) X(cell_media) X(cell_sky) X(cell_sources) \
    X(color_totals) X(composite) X(copy_array) X(copy_cube) X(copy_cube_array) \
    X(copy_multisample) X(copy_multisample_array) X(debug_positions) X(debug_shadows) \
    X(deep_maps) X(diffuse_beam_slices) X(diffuse_pixels) X(diffuse_samples) X(diffuse_slices) \
    X(diffuse_volume_slices) X(glow_blocks) X(glow_pyramid) X(grey_totals) X(hidden_depths) \
    X(host_field) X(host_grid) X(one_layer) X(own_slices) X(reduce_color) X(reduce_depth) \
    X(relax) X(rest_slices) X(sweep) X(two_layers) X(uploaded_grid) X(volume_samples) \
    X(volume_slices) X(froxels)

#define BRM_GPU_SWITCHES(X) \
    X(MEDIUM) X(RING) X(RAMP) X(SKY) X(BEAMS) X(DARK_VEIL) X(CODED) X(SRGB_FORMAT) X(VOLUMES) \
    X(REDUCED) X(KIND) X(CHANNELS) X(MAPS) X(COOKIE) X(DECODES) X(PROFILE) X(MULTIPLE) X(TABLE) \
    X(JITTERED) X(DEPTH_CODE) X(SHOWS_SKY) X(VOLUME_WORDS) X(GRIDS) X(SUMS) X(DROPLETS)
/* clang-format on */

#define BRM_DECLARE_SHADER(name) extern const brume_gpu_shader brm_##name##_shader;
BRM_GPU_SHADERS(BRM_DECLARE_SHADER)

#define BRM_NUMBER_SWITCH(name) SWITCH_##name,
enum { BRM_GPU_SWITCHES(BRM_NUMBER_SWITCH) SWITCH_COUNT };

#endif
