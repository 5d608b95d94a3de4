/* A torch in a wood at night, in an 8-bit frame with no shadow maps: `torch > torch.ppm`. */
#include <brume/brume.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 360 };
static uint8_t pixels[HEIGHT][WIDTH][3];
static float view_z[HEIGHT][WIDTH];

/* Stands in for your renderer: ground and trunks, seen along (u, v, -1) from (0, 1.7, 0). */
static void draw_pixel(const brume_context *air, int x, int y) {
    double u = (x + 0.5 - WIDTH / 2.0) / HEIGHT, v = (HEIGHT / 2.0 - y - 0.5) / HEIGHT;
    double z = v < 0 ? -1.7 / v : INFINITY, shade = 0.25;
    for (int i = 0; i < 60; i++) {
        double tree_z = 6 + 0.6 * i, tree_x = (fmod(0.618 * i + 0.1, 1) - 0.5) * 1.8 * tree_z;
        double radius = 0.2 + 0.2 * exp(-2 * (1.7 + v * tree_z));
        double across = (u * tree_z - tree_x + 0.1 * sin(7 * i) * v * tree_z) / radius;
        if (fabs(across) < 1 && tree_z < z) {
            z = tree_z;
            shade = 0.33 * sqrt(1 - across * across) * (1 + 0.3 * across);
        }
    }
    /* Surfaces take their light from the torch that makes the beam. */
    float light[3] = {0};
    brume_batch one = brume_irradiance_batch(1);
    if (isfinite(z))
        brume_query_irradiance(air, &one, 0, (double[]){u * z, 1.7 + v * z, -z}, light);
    for (int c = 0; c < 3; c++) {
        double linear = fmin(1, shade * (0.01 + light[c] / 3.14159));
        pixels[y][x][c] = (uint8_t)lround(255 * brume_linear_to_srgb(linear));
    }
    view_z[y][x] = (float)z;
}

int main(void) {
    brume_camera camera = brume_camera_default();
    camera.fov = 53.13;
    camera.target[2] = -10; /* the preset hides 60 % of what is this far away */
    brume_fog fog = brume_fog_preset(BRUME_FOG_NIGHT);
    memcpy(fog.color, (double[]){0.012, 0.022, 0.05}, sizeof fog.color); /* linear */
    brume_beams beams = brume_beams_default();
    beams.anisotropy = 0; /* a beam that points away from the eye needs light to scatter back */

    brume_light torch = brume_light_of(BRUME_LIGHT_SPOT);
    memcpy(torch.position, (double[]){1.4, 1.1, -2.4}, sizeof torch.position);
    memcpy(torch.direction, (double[]){-0.5, 0.02, -1}, sizeof torch.direction);
    memcpy(torch.color, (double[]){1, 0.72, 0.4}, sizeof torch.color);
    torch.brightness = 2.8; /* what a white wall shows in it, near or far */
    torch.cone = 32;
    torch.penumbra = 0.6;

    brume_image color = brume_image_of(pixels, WIDTH, HEIGHT, BRUME_UNORM8, BRUME_RGB); /* sRGB */
    brume_depth depth = brume_depth_of(view_z, WIDTH, HEIGHT, BRUME_FLOAT32);

    brume_context *air;
    if (brume_create(NULL, &air))
        return 1;
    int failed = brume_begin(air, &camera) || brume_set_fog(air, &fog) ||
                 brume_add_light(air, &torch) || brume_set_beams(air, &beams) || brume_prepare(air);
    for (int i = 0; i < WIDTH * HEIGHT && !failed; i++)
        draw_pixel(air, i % WIDTH, i / WIDTH);
    failed = failed || brume_apply(air, &color, &depth);
    if (failed)
        fprintf(stderr, "torch: %s\n", brume_message(air));
    brume_destroy(air);
    return failed || printf("P6 %d %d 255\n", WIDTH, HEIGHT) < 0 ||
           !fwrite(pixels, sizeof pixels, 1, stdout) || fflush(stdout);
}
