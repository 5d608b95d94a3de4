/* Fogs a buffer: four black pixels at growing distances, seen through white fog. */
#include <brume/brume.h>

#include <stdio.h>

enum { WIDTH = 4, HEIGHT = 1 };

int main(void) {
    float pixels[WIDTH][3] = {{0}};
    const float distances[WIDTH] = {0, 25, 50, 100};

    brume_image color = brume_image_of(pixels, WIDTH, HEIGHT, BRUME_FLOAT32, BRUME_RGB);
    brume_depth depth = brume_depth_of(distances, WIDTH, HEIGHT, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;

    brume_camera camera = brume_camera_default();
    brume_fog fog = brume_fog_default();
    fog.thickness = BRUME_THICKNESS_VISIBILITY;
    fog.visibility = 100; /* 5 % of a surface is left at this distance */
    fog.color[0] = fog.color[1] = fog.color[2] = 1;

    brume_context *air = NULL;
    brume_status status = brume_create(NULL, &air);
    if (status != BRUME_OK) {
        fprintf(stderr, "%s\n", brume_status_text(status));
        return 1;
    }
    if (brume_begin(air, &camera) || brume_set_fog(air, &fog) || brume_apply(air, &color, &depth)) {
        fprintf(stderr, "%s\n", brume_message(air));
        brume_destroy(air);
        return 1;
    }
    brume_destroy(air);

    for (int x = 0; x < WIDTH; x++)
        printf("%g away: %.3f\n", distances[x], pixels[x][0]);
    return 0;
}
