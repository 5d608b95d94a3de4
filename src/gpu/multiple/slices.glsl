// Fills the table of slices, a fragment for each node. Reading the field is nearly all of a walk's
// cost, so the first pass reads it for each node's own step, and the second adds up those steps.
#include "table.glsl"

#define READS_FIELD is_on(pass[0].z)

layout(location = 0) out vec4 result;

int ray_number, step_index;
real3 step_point, step_half;
real step_extinction;

// What the walk calls in place of diffuse_source, once in each step.
real3 stored_source(resources bound, light_constants sky, diffuse_ray aimed, real3 p, real3 half_step, real extinction) {
    step_point = p;
    step_half = half_step;
    step_extinction = extinction;
    return from_vector(READS_FIELD ? vec3(0.0) : slice_texel(ray_number, step_index).rgb);
}

#define diffuse_source stored_source
#include "kernel/multiple/slices.h"
#undef diffuse_source

void main() {
    start_light();
    int at = (int(gl_FragCoord.y) << TABLE_BITS) + int(gl_FragCoord.x);
    ray_number = at / DIFFUSE_NODES;
    ivec2 pixel = within_picture(ivec2(ray_number % COLUMNS, ray_number / COLUMNS) * CELL);
    table_walk table = start_table_walk(BOUND, ray_at(centred(pixel), visible_z_at(pixel)));
    diffuse_ray aimed;
    aim_diffuse_ray(BOUND, table.walk.along.direction, aimed);
    for (step_index = 1; step_index <= max(at % DIFFUSE_NODES, 1); step_index++)
        table = table_walk_to(BOUND, source, aimed, table, step_index);
    slice_node own = node_of(BOUND, table);
    result = vec4(to_vector(own.weighted), own.weight);
    if (READS_FIELD)
        result.rgb = to_vector(diffuse_source(BOUND, source, aimed, step_point, step_half, step_extinction));
}
