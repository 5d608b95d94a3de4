#include "gpu/beams/epipolar.h"

#include "brm_gpu_beam_blocks.h"
#include "brm_gpu_beam_checkpoints.h"
#include "brm_gpu_beam_columns.h"
#include "brm_gpu_beam_totals.h"
#include "brm_gpu_beam_weights.h"

#include <string.h>

/* As in epipolar.glsl. Every device has textures twice as wide as a fold. */
enum { FOLD = 1024, TEXEL_COLUMNS = 8 };

/* Chunks of 8 blocks grow longer only to keep the checkpoints within this, which is 128 MB. */
enum { MIN_CHUNK_BITS = 3, MAX_CHECKPOINT_ROWS = 8192 };

enum { WEIGHTS, COLUMNS, BLOCKS, TOTALS, CHECKPOINTS, STAGES };
_Static_assert(sizeof((brume_gpu){0}.table_rows) == STAGES * sizeof(int), "one for each stage");

#define SHADER(name, text, fixed, ...)                                                             \
    const brume_gpu_shader brm_##name##_shader = {                                                 \
        #name, text, {__VA_ARGS__}, {BRM_GPU_LIGHT_BLOCKS}, .defines = (fixed)}
#define TOTALS_INPUTS "column_texels", "block_texels", "weight_texels"

SHADER(beam_weights, brm_gpu_beam_weights, NULL, NULL);
SHADER(beam_columns, brm_gpu_beam_columns, NULL, BRM_GPU_LIGHT_INPUTS);
SHADER(beam_blocks, brm_gpu_beam_blocks, NULL, "column_texels", BRM_GPU_LIGHT_INPUTS);
SHADER(grey_totals, brm_gpu_beam_totals, NULL, TOTALS_INPUTS);
SHADER(color_totals, brm_gpu_beam_totals, "#define HAS_COLOR\n", TOTALS_INPUTS);
SHADER(beam_checkpoints, brm_gpu_beam_checkpoints, NULL, "red_totals", "green_totals",
       "blue_totals");

static const struct {
    const brume_gpu_shader *shader;
    unsigned uses;
} stages[STAGES] = {{&brm_beam_weights_shader, BRM_GPU_USES_KIND | BRM_GPU_USES_CHANNELS},
                    {&brm_beam_columns_shader, BRM_GPU_USES_KIND | BRM_GPU_USES_MAPS},
                    {&brm_beam_blocks_shader, BRM_GPU_USES_PATTERNS},
                    {&brm_color_totals_shader, BRM_GPU_USES_CHANNELS},
                    {&brm_beam_checkpoints_shader, BRM_GPU_USES_CHANNELS}};

static brume_gpu_format format_of(int stage) {
    return stage == WEIGHTS ? BRUME_GPU_RGBA32F : BRUME_GPU_RGBA32UI;
}

static int smaller(int a, int b) { return a < b ? a : b; }

/* ---- Sizes ---- */

typedef struct layout {
    int widths[STAGES], rows[STAGES]; /* before folding */
    int chunk_bits;
} layout;

static int height_of(const layout *l, int stage) {
    return l->rows[stage] * (stage == TOTALS ? 1 : (l->widths[stage] - 1) / FOLD + 1);
}

/* `growth` scales all three axes. */
static layout layout_with(const sampling_constants *s, int chunk_bits, float growth) {
    const epipolar_constants *e = &s->table;
    const int slices = (int)(e->slices.count * growth) + 1,
              blocks = (int)(e->blocks.count * growth);
    const int nodes = (slices - 1) / (int)e->node_slices + 1, channels = (int)s->channels;
    const int totals = ((blocks - 1) >> chunk_bits) * (int)(e->bands.count * growth);
    return (layout){{nodes * (int)(e->bands.count * growth), slices, slices, slices, slices},
                    {blocks * channels, blocks * (int)e->block_columns / TEXEL_COLUMNS, blocks,
                     totals, totals * channels},
                    chunk_bits};
}

static layout layout_of(const brume_gpu *gpu, const sampling_constants *s) {
    const int limit = smaller((int)gpu->device.caps.max_texture_size, MAX_CHECKPOINT_ROWS);
    layout l = layout_with(s, MIN_CHUNK_BITS, 1);
    while (height_of(&l, CHECKPOINTS) > limit)
        l = layout_with(s, l.chunk_bits + 1, 1);
    return l;
}

/* A table changes size as the camera moves, so a texture that must grow takes more than it needs.
 */
bool brm_gpu_make_table_room(brume_gpu *gpu, const sampling_constants *sampling) {
    const int limit = (int)gpu->device.caps.max_texture_size;
    const layout needed = layout_of(gpu, sampling);
    const layout roomy = layout_with(sampling, needed.chunk_bits, 1.125f);
    for (int stage = 0; stage < STAGES; stage++)
        if (limit < FOLD || needed.rows[stage] == 0 || height_of(&needed, stage) > limit)
            return false;
    for (int stage = 0; stage < STAGES; stage++)
        if (gpu->table_rows[stage] < height_of(&needed, stage))
            gpu->table_rows[stage] = smaller(height_of(&roomy, stage), limit);
    return true;
}

static brume_gpu_texture_id add_texture(brume_gpu *gpu, int stage) {
    return brm_gpu_transient(gpu, stages[stage].shader->name, format_of(stage), FOLD,
                             gpu->table_rows[stage]);
}

static void add_textures(brume_gpu *gpu, int channels, brm_gpu_epipolar *table) {
    if (!table->weights) {
        table->weights = add_texture(gpu, WEIGHTS);
        table->columns = add_texture(gpu, COLUMNS);
        table->blocks = add_texture(gpu, BLOCKS);
        table->checkpoints = add_texture(gpu, CHECKPOINTS);
    }
    for (int c = 0; c < channels; c++)
        table->totals[c] = table->totals[c] ? table->totals[c] : add_texture(gpu, TOTALS);
}

/* ---- Passes ---- */

static brume_gpu_pass stage_pass(const brm_gpu_light *light, int stage) {
    const bool is_grey = stage == TOTALS && light->channels == 1;
    return brm_gpu_light_pass(light, is_grey ? &brm_grey_totals_shader : stages[stage].shader,
                              stages[stage].uses);
}

void brm_gpu_expect_table(const brm_gpu_light *light) {
    for (int stage = 0; stage < STAGES; stage++)
        brm_gpu_expect(light->frame->gpu, stage_pass(light, stage), format_of(stage),
                       stage == TOTALS ? light->channels : 1);
}

static void draw_fold(brume_gpu *gpu, const layout *l, brume_gpu_pass *pass, int stage, int fold) {
    pass->constants[0][0] = (float)fold;
    pass->constants[0][1] = (float)l->chunk_bits;
    brm_gpu_draw(gpu, pass,
                 (brume_gpu_rect){0, stage == TOTALS ? 0 : fold * l->rows[stage],
                                  smaller(l->widths[stage] - fold * FOLD, FOLD), l->rows[stage]});
}

void brm_gpu_build_table(const brm_gpu_light *light, const sampling_constants *sampling,
                         brm_gpu_epipolar *table) {
    brume_gpu *gpu = light->frame->gpu;
    const layout l = layout_of(gpu, sampling);
    add_textures(gpu, (int)sampling->channels, table);
    table->chunk_bits = l.chunk_bits;
    brume_gpu_pass passes[STAGES];
    for (int stage = 0; stage < STAGES; stage++)
        passes[stage] = stage_pass(light, stage);
    passes[WEIGHTS].targets[0] = passes[TOTALS].inputs[2] = table->weights;
    passes[COLUMNS].targets[0] = passes[BLOCKS].inputs[0] = table->columns;
    passes[TOTALS].inputs[0] = table->columns;
    passes[BLOCKS].targets[0] = passes[TOTALS].inputs[1] = table->blocks;
    for (int c = 0; c < (int)sampling->channels; c++)
        passes[TOTALS].targets[c] = passes[CHECKPOINTS].inputs[c] = table->totals[c];
    passes[CHECKPOINTS].targets[0] = table->checkpoints;

    for (int stage = 0; stage < TOTALS; stage++)
        for (int fold = 0; fold * FOLD < l.widths[stage]; fold++)
            draw_fold(gpu, &l, &passes[stage], stage, fold);
    for (int fold = 0; fold * FOLD < l.widths[TOTALS]; fold++)
        for (int stage = TOTALS; stage < STAGES; stage++)
            draw_fold(gpu, &l, &passes[stage], stage, fold);
}

void brm_gpu_bind_table(const brm_gpu_epipolar *table, brume_gpu_pass *pass) {
    const brume_gpu_texture_id inputs[] = {table->weights, table->columns, table->blocks,
                                           table->checkpoints};
    memcpy(pass->inputs + 2, inputs, sizeof inputs);
    pass->constants[0][1] = (float)table->chunk_bits;
}
