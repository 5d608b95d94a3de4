/* An edge pixel is a mix of two surfaces, whose colours vary as those of the pixels around it do.
 * The likeliest mix is found as in Bayesian matting (Chuang et al. 2001), starting from what the
 * silhouette's shape suggests; that guess stands where the colours cannot tell. */
#include "studio/edges.h"

#include "studio/silhouette.h"

#include <stdlib.h>
#include <string.h>

enum { RADIUS = 4, SIDE = 2 * RADIUS + 1, NEIGHBOURS = SIDE * SIDE, CHANNELS = 4 };

/* A tenth farther is another surface. */
static const float least_gap = 0.05f;

/* From 0 for equal distances to 1 when one is the sky's. */
static float gap_between(float a, float b) {
    if (a == b)
        return 0;
    return isinf(a + b) ? 1 : fabsf(a - b) / (a + b);
}

static float depth_at(const io_depth *depth, int x, int y) {
    return depth->values[silhouette_index(depth, x, y)];
}

/* On a plane, however steep, 1 / z runs straight. */
static bool is_slope(float before, float own, float after) {
    return isfinite(after) &&
           fabsf(1 / before - 2 / own + 1 / after) < 0.25f * fabsf(1 / after - 1 / own);
}

/* The neighbour across the greatest step, or the pixel's own depth if there is none. */
static float find_other_depth(const io_depth *depth, int x, int y) {
    float own = depth_at(depth, x, y), other = own, greatest = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            float there = depth_at(depth, x + dx, y + dy), gap = gap_between(own, there);
            float step = dx && dy ? gap / 4 : gap;
            if (gap < least_gap || step <= greatest)
                continue;
            if (is_slope(depth_at(depth, x - dx, y - dy), own, there))
                continue;
            greatest = step;
            other = there;
        }
    return other;
}

typedef struct neighbour {
    double color[CHANNELS], weight;
    double mixing; /* how much of the opposite side it probably holds */
    bool is_other;
} neighbour;

/* The colours of one surface. */
typedef struct palette {
    double mean[CHANNELS], spread[CHANNELS][CHANNELS];
} palette;

static double dot(const double a[CHANNELS], const double b[CHANNELS]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* False for a colour that is not finite. */
static bool read_color(const io_image *image, size_t index, double color[CHANNELS]) {
    size_t count = (size_t)image->width * image->height;
    for (size_t c = 0; c < CHANNELS; c++)
        color[c] = c < image->channels ? image->pixels[c * count + index] : 1;
    return isfinite(dot(color, color));
}

/* A neighbour counts for more if it is close, at its side's depth, and clear of the edge. */
static void gather(const silhouette *s, const io_image *image, const float sides[2],
                   neighbour around[NEIGHBOURS]) {
    bool is_other[SIDE + 2][SIDE + 2];
    for (int y = 0; y < SIDE + 2; y++)
        for (int x = 0; x < SIDE + 2; x++)
            is_other[y][x] = silhouette_is_other(s, x - RADIUS - 1, y - RADIUS - 1);
    for (int y = 1; y <= SIDE; y++)
        for (int x = 1; x <= SIDE; x++) {
            int dx = x - RADIUS - 1, dy = y - RADIUS - 1;
            size_t index = silhouette_index(s->depth, s->x + dx, s->y + dy);
            bool side = is_other[y][x];
            int crossings = (is_other[y][x - 1] != side) + (is_other[y][x + 1] != side) +
                            (is_other[y - 1][x] != side) + (is_other[y + 1][x] != side);
            double gap = gap_between(s->depth->values[index], sides[side]) / 0.2;
            double far = 6 + dx * dx + dy * dy;
            neighbour *n = around++;
            *n = (neighbour){.is_other = side, .mixing = crossings > 1 ? 0.2 * (crossings - 1) : 0};
            if (read_color(image, index, n->color))
                n->weight = 1 / (far * far * (1 + gap * gap) * (1 + 60 * crossings * crossings));
            else
                memset(n->color, 0, sizeof n->color);
        }
}

static void find_means(const neighbour around[NEIGHBOURS], palette sides[2], double totals[2]) {
    memset(sides, 0, 2 * sizeof *sides);
    totals[0] = totals[1] = 1e-300;
    for (const neighbour *n = around; n < around + NEIGHBOURS; n++) {
        totals[n->is_other] += n->weight;
        for (int c = 0; c < CHANNELS; c++)
            sides[n->is_other].mean[c] += n->weight * n->color[c];
    }
    for (int side = 0; side < 2; side++)
        for (int c = 0; c < CHANNELS; c++)
            sides[side].mean[c] /= totals[side];
}

/* A thin thing has no unmixed pixel. The purest are those least like the other side. */
static void favor_pure(neighbour around[NEIGHBOURS], const palette sides[2]) {
    for (neighbour *n = around; n < around + NEIGHBOURS; n++) {
        double apart[CHANNELS], away[CHANNELS];
        for (int c = 0; c < CHANNELS; c++) {
            apart[c] = sides[n->is_other].mean[c] - sides[!n->is_other].mean[c];
            away[c] = n->color[c] - sides[!n->is_other].mean[c];
        }
        double purity = fmin(fmax(dot(away, apart) / (dot(apart, apart) + 1e-30), 0.3), 1.2);
        n->weight *= purity * purity;
    }
}

/* Takes out of each neighbour what it probably holds of the opposite side. */
static void purify(neighbour around[NEIGHBOURS], const palette sides[2]) {
    for (neighbour *n = around; n < around + NEIGHBOURS; n++) {
        const double *opposite = sides[!n->is_other].mean;
        double mixing = n->mixing;
        for (int c = 0; c < CHANNELS; c++)
            if (mixing * opposite[c] > n->color[c] && n->color[c] >= 0)
                mixing = n->color[c] / opposite[c];
        for (int c = 0; c < CHANNELS; c++)
            n->color[c] = (n->color[c] - mixing * opposite[c]) / (1 - mixing);
    }
}

static void find_palettes(neighbour around[NEIGHBOURS], palette sides[2]) {
    double totals[2];
    find_means(around, sides, totals);
    favor_pure(around, sides);
    find_means(around, sides, totals);
    purify(around, sides);
    find_means(around, sides, totals);
    for (const neighbour *n = around; n < around + NEIGHBOURS; n++) {
        palette *p = &sides[n->is_other];
        double weight = n->weight / totals[n->is_other];
        for (int i = 0; i < CHANNELS; i++)
            for (int j = 0; j < CHANNELS; j++)
                p->spread[i][j] += weight * (n->color[i] - p->mean[i]) * (n->color[j] - p->mean[j]);
    }
    /* Shading and noise, which a few neighbours may not show. */
    const double shading = 0.03, noise = 0.007;
    for (palette *p = sides; p < sides + 2; p++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++) {
                p->spread[i][j] += shading * shading * p->mean[i] * p->mean[j];
                p->spread[i][i] += noise * noise * p->mean[j] * p->mean[j];
            }
}

/* Solves for the last column in place. The matrix is positive definite, so it needs no pivots. */
static void solve(double rows[CHANNELS][CHANNELS + 1], double answer[CHANNELS]) {
    for (int i = 0; i < CHANNELS; i++)
        for (int j = 0; j < CHANNELS; j++) {
            double factor = j == i ? 0 : rows[j][i] / rows[i][i];
            for (int k = i; k <= CHANNELS; k++)
                rows[j][k] -= factor * rows[i][k];
        }
    for (int i = 0; i < CHANNELS; i++)
        answer[i] = rows[i][CHANNELS] / rows[i][i];
}

/* What the guess leaves unexplained is laid on the cover and on each side's colour, by how much
 * each can vary. Returns the other side's cover, and gives its part of the colour. */
static double unmix(const double color[CHANNELS], const palette sides[2], silhouette_guess shape,
                    double part[CHANNELS]) {
    /* Even a sure shape is doubted a little, as a renderer's filter may be wider than a pixel. */
    const double guess = shape.cover, doubt = shape.variance + 0.0025 + 0.01 * guess;
    double apart[CHANNELS], cover = guess;
    for (int c = 0; c < CHANNELS; c++)
        apart[c] = sides[1].mean[c] - sides[0].mean[c];
    double least = 1e-10 * (dot(apart, apart) + dot(color, color)) + 1e-30;
    for (int round = 0; round < 2; round++) {
        double own = (1 - cover) * (1 - cover), other = cover * cover + 0.01;
        double rows[CHANNELS][CHANNELS + 1], blame[CHANNELS];
        for (int i = 0; i < CHANNELS; i++) {
            for (int j = 0; j < CHANNELS; j++)
                rows[i][j] = own * sides[0].spread[i][j] + other * sides[1].spread[i][j] +
                             doubt * apart[i] * apart[j] + (i == j ? least : 0);
            rows[i][CHANNELS] = color[i] - sides[0].mean[i] - guess * apart[i];
        }
        solve(rows, blame);
        cover = fmin(fmax(guess + doubt * dot(apart, blame), 0), 1);
        for (int c = 0; c < CHANNELS; c++)
            part[c] = cover * sides[1].mean[c] + other * dot(sides[1].spread[c], blame);
    }
    return cover;
}

static void share_out(edges *found, const io_image *image, const io_depth *depth, int x, int y) {
    size_t index = silhouette_index(depth, x, y), count = (size_t)depth->width * depth->height;
    const float depths[2] = {depth->values[index], found->other_depth[index]};
    double color[CHANNELS], part[CHANNELS];
    if (!read_color(image, index, color))
        return;
    silhouette s = {depth, x, y, sqrtf(depths[0]) * sqrtf(depths[1]), depths[1] < depths[0]};
    neighbour around[NEIGHBOURS];
    palette sides[2];
    gather(&s, image, depths, around);
    find_palettes(around, sides);
    double cover = unmix(color, sides, silhouette_cover(&s), part);
    /* Where the background is transparent, all that shows is the surface. */
    bool is_own_sky = isinf(depths[0]);
    bool is_cut_out = isinf(depths[0] + depths[1]) && sides[!is_own_sky].mean[3] < 0.99;
    for (size_t c = 0; c < CHANNELS; c++) {
        double share = is_cut_out ? is_own_sky : color[c] > 0 ? part[c] / color[c] : cover;
        /* Each side keeps a trace of the pixel, which its colour is divided by. */
        found->shares.pixels[c * count + index] = share > 1e-4 ? (float)fmin(share, 0.9999) : 0;
    }
}

bool edges_find(edges *found, const io_image *image, const io_depth *depth, io_error *error) {
    if (!io_image_create(&found->shares, depth->width, depth->height, CHANNELS, error))
        return false;
    found->other_depth = malloc(sizeof(float) * depth->width * depth->height);
    if (!found->other_depth)
        return io_fail(error, "not enough memory to repair the edges");
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = 0; y < (int)depth->height; y++)
        for (int x = 0; x < (int)depth->width; x++) {
            size_t index = silhouette_index(depth, x, y);
            found->other_depth[index] = find_other_depth(depth, x, y);
            if (found->other_depth[index] != depth->values[index])
                share_out(found, image, depth, x, y);
        }
    return true;
}

void edges_free(edges *found) {
    free(found->other_depth);
    found->other_depth = NULL;
    io_image_free(&found->shares);
}
