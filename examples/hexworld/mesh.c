#include "mesh.h"

/* Linear albedos. */
static const vec3 TOPS[] = {[SAND] = {0.52f, 0.38f, 0.17f},
                            [GRASS] = {0.17f, 0.27f, 0.05f},
                            [ROCK] = {0.20f, 0.18f, 0.16f},
                            [SNOW] = {0.80f, 0.83f, 0.88f}};
static const vec3 SIDES[] = {[SAND] = {0.44f, 0.30f, 0.13f},
                             [GRASS] = {0.22f, 0.14f, 0.075f},
                             [ROCK] = {0.19f, 0.165f, 0.15f},
                             [SNOW] = {0.42f, 0.45f, 0.52f}};
static const vec3 SHALLOWS = {0.10f, 0.38f, 0.34f}, DEEPS = {0.008f, 0.07f, 0.16f};
static const vec3 MOSS = {0.07f, 0.19f, 0.05f}, NEEDLES = {0.03f, 0.13f, 0.06f};
static const vec3 BARK = {0.13f, 0.075f, 0.04f};
static const vec3 LEAVES[] = {
    {0.13f, 0.30f, 0.04f}, {0.22f, 0.34f, 0.04f}, {0.62f, 0.36f, 0.04f}, {0.58f, 0.15f, 0.035f}};
static const vec3 PETALS[] = {
    {0.85f, 0.82f, 0.75f}, {0.85f, 0.60f, 0.05f}, {0.70f, 0.08f, 0.10f}, {0.35f, 0.22f, 0.75f}};

/* A level hexagon. */
typedef struct ring {
    vec3 middle;
    float radius;
    vec3 color;
} ring;

static vertex corner(ring r, float degrees) {
    return (vertex){.position = plus(r.middle, times(compass(degrees), r.radius)),
                    .color = r.color};
}

/* Its front is the side from which a, b and c run anticlockwise. */
static vertex *triangle(vertex *out, vertex a, vertex b, vertex c) {
    a.normal = unit(cross(minus(b.position, a.position), minus(c.position, a.position)));
    b.normal = c.normal = a.normal;
    out[0] = a;
    out[1] = b;
    out[2] = c;
    return out + 3;
}

/* One of the six faces between two rings, either of which may be a point. */
static vertex *face(vertex *out, ring low, ring high, float degrees) {
    float next = degrees + 60;
    if (low.radius > 0)
        out = triangle(out, corner(low, next), corner(low, degrees), corner(high, degrees));
    if (high.radius > 0)
        out = triangle(out, corner(high, degrees), corner(high, next), corner(low, next));
    return out;
}

static vertex *band(vertex *out, ring low, ring high, float turn) {
    for (int k = 0; k < 6; k++)
        out = face(out, low, high, turn + 60 * (float)k);
    return out;
}

static vec3 top_color(cell c) {
    if (c.ground == WATER)
        return mix(SHALLOWS, DEEPS, 1 - expf(-0.6f * c.water_depth));
    return c.ground == GRASS ? mix(TOPS[GRASS], MOSS, c.woods) : TOPS[c.ground];
}

/* A lip of the top's colour, over a wall that darkens toward its foot. */
static vertex *wall(vertex *out, cell c, float shade, float drop, float degrees) {
    ring top = {c.top, 1, times(top_color(c), shade)}, lip = top;
    lip.middle.y -= c.ground == SNOW ? 0.6f * drop : 0.2f;
    out = face(out, lip, top, degrees);
    lip.color = times(SIDES[c.ground], shade);
    return face(out, (ring){raised(c.top, -drop), 1, times(lip.color, 0.6f)}, lip, degrees);
}

static vertex *column(vertex *out, cell c, float shade) {
    float drops[6];
    for (int k = 0; k < 6; k++) {
        vec3 beside = plus(c.top, times(compass(60 * (float)k + 30), COLUMN_SPACING));
        drops[k] = c.top.y - cell_under(beside).top.y;
    }
    ring top = {c.top, 1, times(top_color(c), shade)};
    vertex middle = {.position = c.top, .color = top.color, .gloss = c.ground == WATER ? 1 : 0};
    vertex corners[6];
    for (int k = 0; k < 6; k++) {
        corners[k] = middle;
        corners[k].position = corner(top, 60 * (float)k).position;
        corners[k].rim = 1;
        if (drops[k] < 0 || drops[(k + 5) % 6] < 0) /* a higher neighbour hides some sky */
            corners[k].color = times(top.color, c.ground == WATER ? 1.5f : 0.68f);
    }
    for (int k = 0; k < 6; k++) {
        out = triangle(out, middle, corners[(k + 1) % 6], corners[k]);
        if (drops[k] > 0)
            out = wall(out, c, shade, drops[k], 60 * (float)k);
    }
    return out;
}

static vertex *trunk(vertex *out, vec3 foot, float height) {
    return band(out, (ring){foot, 0.22f, BARK}, (ring){raised(foot, height), 0, BARK}, 0);
}

static vertex *fir(vertex *out, vec3 foot, float size, uint32_t *seed) {
    vec3 color = mix(NEEDLES, MOSS, next_random(seed));
    out = trunk(out, foot, 5 * size);
    for (int i = 0; i < 4; i++) {
        float tier = (float)i, turn = 60 * next_random(seed);
        ring skirt = {raised(foot, size * (1.6f + 1.25f * tier)), size * (1.45f - 0.28f * tier),
                      times(color, 0.8f)};
        out = band(out, (ring){raised(skirt.middle, 0.2f), 0, times(color, 0.5f)}, skirt, turn);
        out = band(out, skirt, (ring){raised(skirt.middle, 2.3f * size), 0, times(color, 1.7f)},
                   turn);
    }
    return out;
}

/* A faceted ball, for a crown, a bush or a blossom. */
static vertex *ball(vertex *out, vec3 middle, float radius, vec3 color, float turn) {
    ring low = {raised(middle, -0.4f * radius), radius, times(color, 0.75f)};
    ring high = {raised(middle, 0.55f * radius), 0.78f * radius, color};
    out = band(out, (ring){raised(middle, -radius), 0, times(color, 0.5f)}, low, turn);
    out = band(out, low, high, turn);
    return band(out, high, (ring){raised(middle, radius), 0, times(color, 1.2f)}, turn);
}

static vertex *broadleaf(vertex *out, vec3 foot, float size, uint32_t *seed) {
    vec3 color = LEAVES[(int)(4 * next_random(seed))];
    float turn = 360 * next_random(seed);
    vec3 bough = plus(raised(foot, 3 * size), times(compass(turn), 0.7f * size));
    out = trunk(out, foot, 5 * size);
    out = ball(out, bough, 0.9f * size, color, turn + 20);
    return ball(out, raised(foot, 4.2f * size), 1.35f * size, color, turn);
}

static vertex *flowers(vertex *out, vec3 middle, uint32_t *seed) {
    vec3 color = PETALS[(int)(4 * next_random(seed))];
    for (int i = 0; i < 3; i++) {
        float turn = 120 * (float)i + 90 * next_random(seed);
        vec3 foot = plus(middle, times(compass(turn), 0.2f + 0.45f * next_random(seed)));
        ring head = {raised(foot, 0.25f + 0.25f * next_random(seed)), 0.1f, color};
        out = band(out, (ring){foot, 0.04f, MOSS}, (ring){head.middle, 0, MOSS}, turn);
        out = band(out, head, (ring){raised(head.middle, 0.07f), 0, color}, turn);
    }
    return out;
}

vertex *mesh_cell(vertex *out, cell c) {
    out = column(out, c, 0.9f + 0.2f * next_random(&c.seed));
    if (c.ground != GRASS)
        return out;
    float luck = next_random(&c.seed), size = 0.7f + 0.55f * next_random(&c.seed);
    if (luck < 0.10f * c.woods)
        return fir(out, c.top, size, &c.seed);
    if (luck > 0.985f)
        return broadleaf(out, c.top, size, &c.seed);
    if (luck > 0.96f)
        return ball(out, raised(c.top, 0.25f), 0.5f * size, LEAVES[0], 360 * luck);
    return luck > 0.89f ? flowers(out, c.top, &c.seed) : out;
}
