// How a GPU stores an epipolar table, and the hooks that read it. epipolar.h lists the textures.
#include "light.glsl"

uniform vec4 pass[1];
#define FOLD int(pass[0].x)       // that the pass draws
#define CHUNK_BITS int(pass[0].y) // a chunk is the blocks from one checkpoint to the next

uniform sampler2D weight_texels;
uniform usampler2D column_texels, block_texels, checkpoint_texels;

#define BANDS int(sampling.table.bands.count)
#define BLOCKS int(sampling.table.blocks.count)
#define BLOCK_TEXELS (int(sampling.table.block_columns) >> 3)
#define CHECKPOINT_ROWS (((BLOCKS - 1) >> CHUNK_BITS) * CHANNELS * BANDS)

ivec2 folded(int x, int row, int rows) { return ivec2(x & 1023, (x >> 10) * rows + row); }

// The x and the row of this fragment.
ivec2 unfolded(int rows) { return ivec2(gl_FragCoord.xy) + FOLD * ivec2(1024, -rows); }

// ---- A column is 16 bits: its level, then its boundary in WIDTH_STEPS ----

uint packed_column(int level, float boundary) { return uint(level << 4 | int(boundary * WIDTH_STEPS)); }

uvec4 eight_columns(int slice, int block, int texel) {
    return texelFetch(column_texels, folded(slice, block * BLOCK_TEXELS + texel, BLOCKS * BLOCK_TEXELS), 0);
}

int level_in(uvec4 eight, int i) { return int(eight[i & 3] >> (i < 4 ? 4 : 20) & 0xfffu); }

// `boundary` goes from the last column's to this one's.
blocker next_blocker(uvec4 eight, int i, inout float boundary) {
    float before = boundary;
    boundary = float(int(eight[i & 3] >> (i < 4 ? 0 : 16) & 15u)) * (1.0 / WIDTH_STEPS);
    return blocker_of(level_in(eight, i), before, boundary);
}

// ---- A block is its tint. The cone's last 12 bits hold its blockers' lowest and highest band ----

struct block_record {
    float cone;
    vec3 pattern;
    int lowest, highest;
};

uvec4 packed_block(block_record b) {
    uint bands = uint((b.lowest + 1) << 6 | (b.highest + 1));
    return uvec4((floatBitsToUint(b.cone) + 0x800u) & ~0xfffu | bands, floatBitsToUint(b.pattern));
}

block_record block_at(int slice, int block) {
    uvec4 w = texelFetch(block_texels, folded(slice, block, BLOCKS), 0);
    return block_record(uintBitsToFloat(w.x & ~0xfffu), uintBitsToFloat(w.yzw),
                        int(w.x >> 6 & 63u) - 1, int(w.x & 63u) - 1);
}

// ---- Weights: a band's two edges at a node, and what they gain by the next. A node is BANDS wide ----

block_light light_of(block_record b, int slice, int band, int block, int channel) {
    float nodes = float(slice) / sampling.table.node_slices;
    // A device's division may fall just short of a whole number.
    int number = int(nodes + 0.001);
    vec4 w = texelFetch(weight_texels, folded(BANDS * number + band, block * CHANNELS + channel, BLOCKS * CHANNELS), 0);
    vec2 edges = (w.xy + w.zw * max(nodes - float(number), 0.0)) * b.cone;
    return block_light(edges.x, edges.y, b.pattern[channel]);
}

// ---- Sums are five floats of 19 bits, the range of the blockers, and their two moments in it ----

uvec4 packed_sums(band_sums s) {
    float lowest = BAND_STEPS - 1.0 - s.lowest, span = max(s.highest - lowest, 1.0);
    vec2 moments = vec2(s.angles, s.squares) / max(s.inside, 1e-35);
    float deviation = sqrt(max(moments.y - moments.x * moments.x, 0.0));
    uvec2 codes = uvec2(clamp(vec2(moments.x - lowest, 2.0 * deviation) / span, 0.0, 1.0) * 1023.0 + 0.5);
    uint first = (floatBitsToUint(s.inside) + 0x800u) >> 12 << 6 | uint(s.lowest);
    uint second = codes.x << 16 | codes.y << 6 | uint(s.highest);
    uvec4 light = floatBitsToUint(vec4(s.all_lower, s.all_upper, s.lit_lower, s.lit_upper));
    return (light + 0x800u) >> 12 << 13 | uvec4(first >> 13, first, second >> 13, second) & 0x1fffu;
}

band_sums unpacked_sums(uvec4 w) {
    uvec2 tails = (w.xz & 0x1fffu) << 13 | w.yw & 0x1fffu;
    vec4 light = uintBitsToFloat(w >> 13 << 12);
    float inside = uintBitsToFloat(tails.x >> 6 << 12);
    vec2 ends = vec2(ivec2(tails & 63u));
    float lowest = BAND_STEPS - 1.0 - ends.x, per_code = max(ends.y - lowest, 1.0) / 1023.0;
    float mean = lowest + float(int(tails.y >> 16)) * per_code;
    float deviation = 0.5 * float(int(tails.y >> 6 & 1023u)) * per_code;
    return band_sums(light.x, light.y, light.z, light.w, inside, inside * mean,
                     inside * (mean * mean + deviation * deviation), ends.x, ends.y);
}

// ---- Adding up blocks ----

struct channel_sums {
    band_sums of[ROOM(CHANNELS, 3)];
};

// Most bands lie above or below all of a block's blockers, and need not look at its columns.
void add_block(inout channel_sums sums, int slice, int band, int block) {
    block_record b = block_at(slice, block);
    column_counts counts = no_columns();
    float lit = band < b.lowest ? sampling.table.block_columns : 0.0;
    if (b.lowest <= band && band <= b.highest) {
        float boundary = 0.5;
        int texel = 0;
        do {
            uvec4 eight = eight_columns(slice, block, texel);
            for (int i = 0; i < 8; i++) {
                blocker one = next_blocker(eight, i, boundary);
                lit += lit_width(one, band);
                counts = with_column(counts, one, band);
            }
        } while (++texel < BLOCK_TEXELS);
    }
    for (int c = 0; c < CHANNELS; c++) {
        block_light light = light_of(b, slice, band, block, c);
        sums.of[c] = with_inside_columns(with_lit_columns(sums.of[c], light, sampling.table.block_columns, lit), light, counts);
    }
}

// ---- The hooks ----

direction2 column_at(resources bound, epipolar_constants e, integer slice, int column) {
    return sampled_column(e, slice, float(column));
}

void read_texels(resources bound, light_constants light, int map, int count, inout column_batch batch) {
    for (int i = 0; i < COLUMN_BATCH; i++)
        batch.texel[i] = shadow_texel(bound, light, map, batch.column[i], batch.row[i]);
}

#include "kernel/beams/rectify.h"
#include "kernel/beams/weights.h"
#include "kernel/beams/lookup.h"

// Starts from the last checkpoint. The first holds nothing, and is not stored.
void find_entries(int slice, int band, int block, inout slice_record record) {
    int chunk = block >> CHUNK_BITS;
    channel_sums sums;
    for (int c = 0; c < CHANNELS; c++) {
        sums.of[c] = no_sums();
        if (chunk > 0)
            sums.of[c] = unpacked_sums(texelFetch(checkpoint_texels, folded(slice, ((chunk - 1) * CHANNELS + c) * BANDS + band, CHECKPOINT_ROWS), 0));
    }
    int next = chunk << CHUNK_BITS;
    if (next < block)
        do add_block(sums, slice, band, next); while (++next < block);
    block_record last = block_at(slice, block);
    for (int c = 0; c < CHANNELS; c++)
        record.entries[c] = entry_of(sums.of[c], light_of(last, slice, band, block, c), sampling.table.block_columns);
}

float width_above(int slice, int block, int columns, int level) {
    float width = 0.0, boundary = 0.5;
    int texel = 0;
    do {
        uvec4 eight = eight_columns(slice, block, texel);
        for (int i = 0; i < 8; i++)
            width += only(8 * texel + i < columns && level_in(eight, i) > level, next_blocker(eight, i, boundary).width);
    } while (8 * ++texel < columns);
    return width;
}

// The flanks need only their earlier blocks.
table_reading reading_on(int side, table_point p) {
    int slice = slice_on_side(sampling.table, p, side);
    slice_record record;
    record.columns = columns_before(sampling.table, p, slice);
    record.lit = width_above(slice, p.block, side < 2 ? record.columns : 0, p.level);
    find_entries(slice, p.band, p.block, record);
    return read_slice(sampling, p, record);
}

// A loop that the compiler cannot write out keeps the shader small.
tabled_fraction read_table(table_point p, real3 open, bool is_lattice, out float shaft) {
    int side = is_lattice ? 3 : 1;
    table_reading first, second;
    vec2 flanks = vec2(0.0);
    first.earlier = second.earlier = 0.0;
    do {
        flanks = vec2(second.earlier, flanks.x);
        second = first;
        first = reading_on(side, p);
    } while (--side >= 0);
    shaft = is_lattice ? shaft_between(first, second, flanks.x, flanks.y) : 0.0;
    return between_slices(sampling, p, open, first, second);
}
