#include "baselines.h"

#include <math.h>
#include <stddef.h>

static void fog_row(const plain_frame f, int y, float *restrict red, float *restrict green,
                    float *restrict blue, const float *depth) {
    float row_x = f.corner[0] + (float)y * f.down[0], row_y = f.corner[1] + (float)y * f.down[1];
    float row_z = f.corner[2] + (float)y * f.down[2];
    for (int x = 0; x < f.width; x++) {
        float dx = row_x + (float)x * f.right[0], dy = row_y + (float)x * f.right[1];
        float dz = row_z + (float)x * f.right[2];
        float z = depth[x] < 1e9f ? depth[x] : 1e9f;
        float length = z * sqrtf(dx * dx + dy * dy + dz * dz), rise = f.height_falloff * dy * z;
        /* libm is slow to underflow, so the sky is kept from asking it to. */
        float at_end = rise < 20 ? expf(-rise) : 0;
        float mean = fabsf(rise) > 1e-3f ? (1 - at_end) / rise : 1 - rise / 2;
        float tau = f.density_at_eye * length * mean, kept = tau < 20 ? expf(-tau) : 0;
        red[x] = f.color[0] + (red[x] - f.color[0]) * kept;
        green[x] = f.color[1] + (green[x] - f.color[1]) * kept;
        blue[x] = f.color[2] + (blue[x] - f.color[2]) * kept;
    }
}

void plain_fog(void *frame) {
    const plain_frame *f = frame;
    for (int y = 0; y < f->height; y++) {
        ptrdiff_t row = (ptrdiff_t)y * f->width;
        fog_row(*f, y, f->rgb[0] + row, f->rgb[1] + row, f->rgb[2] + row, f->depth + row);
    }
}
