// Puts the air into each pixel, or writes T and L. LAYERS is how many of those two it writes.
#include "picture.glsl"
#include "codes.glsl"

uniform vec4 pass[6];
#define READING pass[0]
#define WRITING pass[1]
#define SECOND_WRITING pass[2]
#define BACKDROP_READING pass[3]
#define BACKDROP_SCALE pass[4].xy
#define IS_PREMULTIPLIED is_on(pass[4].z)
#define FIRST_IS_INSCATTER is_on(pass[4].w)
#define REDUCED_SIZE pass[5].xy
#define AIR_COVERS is_on(pass[5].z)

#include "backdrop.glsl"
#include "beams/glow.glsl"

uniform sampler2D color_texture;
layout(location = 0) out vec4 result;
#if LAYERS == 2
layout(location = 1) out vec4 second_result;
#endif

// The costly parts that this variant lacks become constants, and so compile to nothing.
void start_variant() {
    load_frame();
    frame.switches.kind = float(MEDIUM);
    frame.switches.has_ring = float(RING);
    frame.has_ramp = float(RAMP);
    frame.has_beams = float(BEAMS);
    frame.has_aerial_shadows = float(DARK_VEIL);
    frame.has_volumes = float(VOLUMES);
    if (CODED == 0)
        frame.switches.is_stored = 0.0;
}

air_sample air_of(ivec2 pixel, ray r, bool is_empty) {
    beam_light beams = no_beam_light();
    if (BEAMS != 0)
        beams = pixel_glow(pixel, is_empty);
    return air_with_beams(BOUND, r, beams);
}

real3 backdrop_of(ivec2 pixel, ray r) {
    if (SKY != 2)
        return splat3(frame.backdrop_color);
    // The scale is a screen image's size over the picture's, and 0 for an equirectangular one.
    vec2 at = centred(pixel) * BACKDROP_SCALE;
    return backdrop_image(BOUND, BACKDROP_SCALE.x > 0.0, frame.backdrop_turn, r.direction, at.x, at.y);
}

// A surface that the sky wholly hides becomes background before the air is found. It then runs the
// very instructions that the background does, so a chunk that loads there changes no bit.
air_sample pixel_air(ivec2 pixel, out bool is_sky, out real3 backdrop) {
    ray r = ray_at(centred(pixel), view_z_at(pixel));
    attenuation share = ramp_share(BOUND, r, r.t_max);
    real3 ramp_color = splat3(frame.ramp.color);
    is_sky = false;
    backdrop = ramp_color;
    if (SKY != 0) {
        if (share.opacity > 0.0)
            backdrop = backdrop_of(pixel, r);
        is_sky = share.transmittance <= 0.0;
        if (is_sky) {
            r = background_ray(r, frame.view.far_z);
            share.transmittance = 1.0;
            share.opacity = 0.0;
        }
        if (share.opacity > 0.0)
            ramp_color = composited(BOUND, air_of(pixel, background_ray(r, frame.view.far_z), true), backdrop, 1.0);
    }
    air_sample p = air_of(pixel, r, false);
    if (RAMP != 0)
        p = behind_ramp(p, share, ramp_color);
    return p;
}

void main() {
    start_variant();
    ivec2 pixel = fragment_pixel(WRITING.xyz);
    bool is_sky;
    real3 backdrop;
    air_sample p = pixel_air(pixel, is_sky, backdrop);
#if LAYERS
    vec3 kept = is_sky ? vec3(0.0) : to_vector(p.transmittance);
    vec3 added = to_vector(select3(is_sky, composited(BOUND, p, backdrop, 1.0), p.inscatter));
    result = vec4(written(WRITING, pixel, FIRST_IS_INSCATTER ? added : kept), 1.0);
#if LAYERS == 2
    second_result = vec4(written(SECOND_WRITING, pixel, added), 1.0);
#endif
#else
    vec4 color = read_pixel(color_texture, READING, pixel);
    if (MEDIUM != MEDIUM_VACUUM || RAMP + BEAMS != 0) {
        float alpha = IS_PREMULTIPLIED ? color.a : 1.0;
        real3 behind = select3(is_sky, scale3(backdrop, alpha), from_vector(color.rgb));
        color.rgb = to_vector(composited(BOUND, p, behind, alpha));
        // A premultiplied pixel can add no more light than its alpha, so a bright beam covers too.
        float opacity = max(1.0 - mean3(p.transmittance), min(max(p.inscatter.x, max(p.inscatter.y, p.inscatter.z)), 1.0));
        color.a += AIR_COVERS ? opacity * (1.0 - color.a) : 0.0;
    }
    result = vec4(written(WRITING, pixel, color.rgb), written_alpha(WRITING, color.a));
#endif
}
