// Which probes a level needs. `guide` holds the verdicts of the level above, or of the finest level
// for its deep probes.
#include "grid.glsl"

uniform sampler2D guide;

verdict verdict_at(ivec2 cell) { return verdict_from(texelFetch(guide, cell + ivec2(0, LIGHT_ROW), 0)); }

// The cells of the level that a light may reach: the first one, and the last.
#define FIRST_CELL ivec2(pass[1].xy)
#define LAST_CELL ivec2(pass[1].zw)

// What a sparse pass is for.
const int FOR_PROBES = 0, FOR_DEEP_PROBES = 1, FOR_CELLS = 2, FOR_ALL_PIXELS = 3, FOR_GAUGE = 4;
#define PURPOSE int(pass[2].x)

// Whether any of a rectangle of cells in the level above has been split.
bool any_split(ivec2 first, ivec2 last) {
    first = max(first, FIRST_CELL >> 1);
    last = min(last, LAST_CELL >> 1);
    bool found = LEVEL == top_level;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            found = found || verdict_at(ivec2(x, y)).treatment == BY_SPLITTING;
    return found;
}

// Whether any of a rectangle of the finest cells has this treatment.
bool any_cell(ivec2 first, ivec2 last, int treatment) {
    last = min(last, LAST_CELL);
    bool found = false;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            found = found || verdict_at(ivec2(x, y)).treatment == treatment;
    return found;
}

// Probes are numbered as the cells that they start. A split cell needs 3 by 3 of them.
bool needs_probes(ivec2 first, ivec2 last) {
    if (PURPOSE == FOR_DEEP_PROBES)
        return any_cell(first, last, BY_DEEP_PROBE);
    return all(lessThanEqual(first, (LAST_CELL | 1) + 1)) && any_split((first - 1) >> 1, last >> 1);
}

ivec2 probe_target(ivec2 number) {
    return PURPOSE == FOR_DEEP_PROBES ? deep_probe_texel(number) : probe_texel(LEVEL, number);
}
