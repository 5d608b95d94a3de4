/* The two ends of a pass whose air is sampled at a lower resolution: see kernel/resolution.h. */
#ifndef BRUME_CPU_RESOLUTION_H
#define BRUME_CPU_RESOLUTION_H

#include "cpu/pixels.h"
#include "cpu/view.h"
#include "kernel/resolution.h"

/* The first of the pixels whose centres lie in a block, along one axis. */
FUNCTION uint32_t block_start(uint32_t block, uint32_t blocks, uint32_t pixels) {
    return (uint32_t)((2 * (uint64_t)block * pixels + blocks - 1) / (2 * (uint64_t)blocks));
}

FUNCTION void read_view_z(const brm_pass *pass, span at, float *z) {
    const brm_view *view = &pass->view;
    read_depths(&pass->depth, at, z);
    for (int i = 0; i < at.count; i += LANES) {
        const real found = view_z_of(view, load(z + i), centred_columns(view, at.x + (uint32_t)i),
                                     centred_row(view, at.y));
        store(z + i, bounded_z(view->frustum, found));
    }
}

/* ---- Reducing ------------------------------------------------------------------------------ */

/* Of each column of pixels in a row of blocks. */
typedef struct column_sums {
    _Alignas(64) float nearest[BRM_SPAN];
    float farthest[BRM_SPAN], color[3][BRM_SPAN];
} column_sums;

static void add_row(const brm_pass *pass, span at, bool is_first, column_sums *sums) {
    _Alignas(64) float z[BRM_SPAN];
    color_span color;
    read_view_z(pass, at, z);
    for (int i = 0; i < at.count; i += LANES) {
        const real own = load(z + i);
        store(sums->nearest + i, is_first ? own : min(own, load(sums->nearest + i)));
        store(sums->farthest + i, is_first ? own : max(own, load(sums->farthest + i)));
    }
    if (!pass->air.has_glow)
        return;
    read_colors(&pass->color, at, &color);
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < at.count; i += LANES)
            store(sums->color[c] + i,
                  load(color.channel[c] + i) + (is_first ? K(0) : load(sums->color[c] + i)));
}

/* Few enough for their pixels to fit a span. */
enum { BLOCK_BATCH = 16 };

static void reduce_blocks(const brm_pass *pass, const brm_reduced *small, span blocks) {
    const uint32_t width = pass->view.width, left = block_start(blocks.x, small->width, width);
    const uint32_t top = block_start(blocks.y, small->height, pass->view.height),
                   bottom = block_start(blocks.y + 1, small->height, pass->view.height);
    const uint32_t right = block_start(blocks.x + (uint32_t)blocks.count, small->width, width);
    column_sums sums = {{0}, {0}, {{0}}};
    for (uint32_t y = top; y < bottom; y++)
        add_row(pass, (span){left, y, (int)(right - left)}, y == top, &sums);

    _Alignas(64) float ends[2][BLOCK_BATCH] = {{0}}, turns[BLOCK_BATCH] = {0};
    const size_t first = (size_t)blocks.y * small->width + blocks.x;
    for (uint32_t i = 0, x = 0; i < (uint32_t)blocks.count; i++) {
        const uint32_t end = block_start(blocks.x + i + 1, small->width, width) - left;
        const float share = 1 / (float)((end - x) * (bottom - top));
        for (int c = 0; c < 3 && pass->air.has_glow; c++) {
            float sum = 0;
            for (uint32_t k = x; k < end; k++)
                sum += sums.color[c][k];
            small->color[c * small->plane_step + first + i] = sum * share;
        }
        turns[i] = (float)((blocks.x + i + blocks.y) & 1);
        for (ends[0][i] = sums.nearest[x]; x < end; x++) {
            ends[0][i] = sums.nearest[x] < ends[0][i] ? sums.nearest[x] : ends[0][i];
            ends[1][i] = sums.farthest[x] > ends[1][i] ? sums.farthest[x] : ends[1][i];
        }
    }
    for (int i = 0; i < BLOCK_BATCH; i += LANES)
        store(ends[0] + i, block_depth(pass->view.frustum, load(ends[0] + i), load(ends[1] + i),
                                       less(K(0), load(turns + i))));
    memcpy(small->z + first, ends[0], (size_t)blocks.count * sizeof(float));
}

static void reduce_row(const brm_pass *pass, const brm_reduced *small, uint32_t y) {
    for (uint32_t x = 0; x < small->width; x += BLOCK_BATCH)
        reduce_blocks(pass, small, (span){x, y, smaller((int)(small->width - x), BLOCK_BATCH)});
}

/* ---- Enlarging ----------------------------------------------------------------------------- */

/* The first of the two samples round a pixel, along one axis, and the second one's share. */
FUNCTION int sample_before(uint32_t pixel, uint32_t samples, uint32_t pixels, float *share) {
    const float place = ((float)pixel + 0.5f) * ((float)samples / (float)pixels) + 0.5f;
    *share = place - (float)(int)place;
    return (int)place - 1;
}

FUNCTION int nearest_sample(int index, uint32_t count) {
    return index < 0 ? 0 : smaller(index, (int)count - 1);
}

/* A row of samples, repeated for each pixel to its left and right: z, and then each plane. */
typedef struct sample_row {
    _Alignas(64) float sides[2][1 + BRM_MAX_LIGHT_PLANES][BRM_SPAN];
} sample_row;

static void repeat_row(const brm_reduced *small, int y, const int *before, int count,
                       sample_row *row) {
    const size_t first = (size_t)nearest_sample(y, small->height) * small->width;
    for (int plane = 0; plane <= small->plane_count; plane++) {
        const float *from = small->z + plane * small->plane_step + first;
        for (int i = 0; i < count; i++) {
            row->sides[0][plane][i] = from[nearest_sample(before[i], small->width)];
            row->sides[1][plane][i] = from[nearest_sample(before[i] + 1, small->width)];
        }
    }
}

/* A vector of pixels, and where they lie between their samples. */
typedef struct pixel_place {
    real across, z;
    float down;
    int column;
    const int *before; /* the first sample's column, in each lane */
    int above;         /* and its row */
} pixel_place;

/* Of `count` planes from `first`. */
typedef struct weighted_sums {
    int first, count;
    real total, planes[BRM_MAX_LIGHT_PLANES];
} weighted_sums;

/* The later planes are for air with nothing in view, and take no notice of depth. */
FUNCTION void blend_2x2(const sample_row *const rows[2], pixel_place p, weighted_sums *sums) {
    const int i = p.column;
    real weights[4];
    sums->total = K(0);
    for (int k = 0; k < 4; k++) {
        weights[k] = (k & 1 ? p.across : K(1) - p.across) * (k & 2 ? p.down : 1 - p.down);
        if (sums->first == 0)
            weights[k] =
                weights[k] * depth_match(depth_gap(p.z, load(rows[k / 2]->sides[k & 1][0] + i)));
        sums->total = sums->total + weights[k];
    }
    for (int plane = 0; plane < sums->count; plane++) {
        real sum = K(0);
        for (int k = 0; k < 4; k++)
            sum =
                madd(weights[k], load(rows[k / 2]->sides[k & 1][1 + sums->first + plane] + i), sum);
        sums->planes[plane] = sum;
    }
}

/* At the picture's edge they shift inward, so that none counts twice. */
FUNCTION void add_4x4(const brm_reduced *small, pixel_place p, real missing, weighted_sums *sums) {
    integer before;
    memcpy(&before, p.before, sizeof before);
    const real last = splat((float)(small->width - 1));
    const real left = max(min(to_real(before - 1), last - K(3)), K(0));
    const int top = nearest_sample(smaller(p.above - 1, (int)small->height - 4), small->height);
    for (int k = 0; k < 16; k++) {
        const float *row =
            small->z + (size_t)nearest_sample(top + k / 4, small->height) * small->width;
        const integer column = to_integer(min(left + (float)(k % 4), last));
        const real weight = missing * wide_match(depth_gap(p.z, gather(row, column)));
        sums->total = sums->total + weight;
        for (int plane = 0; plane < sums->count; plane++)
            sums->planes[plane] = madd(
                weight, gather(row + (1 + plane) * small->plane_step, column), sums->planes[plane]);
    }
}

FUNCTION void blend_samples(const brm_reduced *small, const sample_row *const rows[2],
                            pixel_place p, weighted_sums *sums, float *to, ptrdiff_t plane_step) {
    blend_2x2(rows, p, sums);
    const real missing = missing_weight(sums->total);
    if (any(less(K(0), missing)))
        add_4x4(small, p, missing, sums);
    for (int plane = 0; plane < sums->count; plane++)
        store(to + (sums->first + plane) * plane_step + p.column,
              sums->planes[plane] / sums->total);
}

static void enlarge_tile(const brm_pass *pass, const brm_reduced *small, brm_rect tile,
                         const brm_beam_light *planes) {
    _Alignas(64) float across[BRM_SPAN], z[BRM_SPAN];
    int before[BRM_SPAN], held = -3;
    const int count = ((int)tile.width + LANES - 1) / LANES * LANES;
    for (int i = 0; i < count; i++)
        before[i] = sample_before(tile.x + (uint32_t)smaller(i, (int)tile.width - 1), small->width,
                                  pass->view.width, &across[i]);
    sample_row repeated[2];
    weighted_sums sums = {.count =
                              planes->empty_light ? small->plane_count / 2 : small->plane_count};
    for (uint32_t y = 0; y < tile.height; y++) {
        float down;
        const int above = sample_before(tile.y + y, small->height, pass->view.height, &down);
        for (int row = above > held + 2 ? above : held + 2; row <= above + 1; row++)
            repeat_row(small, row, before, count, &repeated[row & 1]);
        held = above;
        const sample_row *const rows[2] = {&repeated[above & 1], &repeated[~above & 1]};
        read_view_z(pass, (span){tile.x, tile.y + y, (int)tile.width}, z);
        for (sums.first = 0; sums.first < small->plane_count; sums.first += sums.count)
            for (int i = 0; i < count; i += LANES)
                blend_samples(
                    small, rows,
                    (pixel_place){load(across + i), load(z + i), down, i, before + i, above}, &sums,
                    planes->light + (size_t)y * BRM_TILE_STRIDE, planes->plane_step);
    }
}

#endif
