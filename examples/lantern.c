/* A sketch: a turning lantern of tiles. `lantern 'loop.###.png' 120 360` draws 120 frames that are
 * 360 pixels high. */
#include <brume/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void draw(brume_sketch *s, int32_t frame, void *user) {
    (void)user;
    brume_fog fog = brume_fog_preset(BRUME_FOG_NIGHT);
    brume_beams beams = brume_beams_default();
    fog.color[2] = 0.06;
    fog.color[1] = 0.022;
    beams.anisotropy = 0;
    brume_sketch_look_from(s, 0, 2.4, 12);
    brume_sketch_look_at(s, 0, 2.3, 0);
    brume_sketch_fov(s, 36);
    brume_sketch_tonemap(s, BRUME_TONEMAP_ACES);
    brume_sketch_fog(s, &fog);
    brume_sketch_beams(s, &beams);
    brume_sketch_ambient(s, 0.06, 0.12, 0.25);
    brume_sketch_ground(s, 0);

    brume_sketch_translate(s, 0, 2.9, 0);
    brume_sketch_rotate(s, 0, 0, 20);
    brume_sketch_rotate(s, 0, 3.0 * frame, 0);
    brume_sketch_color(s, 1, 0.52, 0.2);
    brume_sketch_lamp(s, 0, 0, 0, 260);
    brume_sketch_hex(s, 0x506878);
    for (int i = 0; i < 90; i++) { /* spread like a sunflower's seeds */
        brume_sketch_push(s);
        brume_sketch_rotate(s, acos(1 - (i + 0.5) / 45) * 57.296, 137.508 * i, 0);
        brume_sketch_cylinder(s, 0, 1.2, 0, 0.225, 0.03);
        brume_sketch_pop(s);
    }

    brume_sketch_color(s, 3, 1.4, 0.4); /* sparks */
    brume_sketch_blend(s, BRUME_BLEND_ADDITIVE);
    brume_sketch_fogged(s, 1);
    brume_sketch_scale(s, 9, 9, 9);
    brume_sketch_particles(s, 400, 0.014, 1);
}

int main(int argc, char **argv) {
    int32_t frames = argc > 2 ? (int32_t)strtol(argv[2], NULL, 10) : 1;
    uint32_t height = argc > 3 ? (uint32_t)strtol(argv[3], NULL, 10) : 720;
    brume_sketch *sketch;
    brume_sketch_create(draw, NULL, &sketch);
    brume_status status = brume_sketch_save_frames(sketch, argc > 1 ? argv[1] : "lantern.png",
                                                   height * 16 / 9, height, 1, frames);
    if (status != BRUME_OK)
        fprintf(stderr, "lantern: %s\n", brume_sketch_message(sketch));
    brume_sketch_destroy(sketch);
    return status != BRUME_OK;
}
