#include "chunks.h"

#include "mesh.h"

#include <stdbool.h>
#include <stddef.h>

enum { CELLS = 16 }; /* along each side of a chunk */

/* Half the size of a box that holds a chunk. */
static const vec3 EXTENT = {CELLS * COLUMN_SPACING / 2 + CELL_REACH, 20,
                            CELLS *ROW_SPACING / 2 + CELL_REACH};

static vec3 middle_of(int i, int j) {
    return (vec3){((float)i + 0.5f) * CELLS * COLUMN_SPACING, EXTENT.y,
                  ((float)j + 0.5f) * CELLS * ROW_SPACING};
}

static bool is_within(int i, int j, vec3 eye, float reach) {
    vec3 offset = minus(middle_of(i, j), eye);
    return hypotf(fmaxf(0, fabsf(offset.x) - EXTENT.x), fmaxf(0, fabsf(offset.z) - EXTENT.z)) <
           reach;
}

static void attribute(GLuint location, GLint size, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offset);
}

static chunk load_chunk(int i, int j) {
    static vertex vertices[CELLS * CELLS * MAX_CELL_VERTICES];
    vertex *end = vertices;
    for (int k = 0; k < CELLS * CELLS; k++)
        end = mesh_cell(end, cell_of(i * CELLS + k % CELLS, j * CELLS + k / CELLS));

    chunk c = {i, j, .vertex_count = (GLsizei)(end - vertices)};
    glGenVertexArrays(1, &c.array);
    glGenBuffers(1, &c.buffer);
    glBindVertexArray(c.array);
    glBindBuffer(GL_ARRAY_BUFFER, c.buffer);
    glBufferData(GL_ARRAY_BUFFER, c.vertex_count * (GLsizeiptr)sizeof *end, vertices,
                 GL_STATIC_DRAW);
    attribute(0, 3, offsetof(vertex, position));
    attribute(1, 3, offsetof(vertex, normal));
    attribute(2, 3, offsetof(vertex, color));
    attribute(3, 2, offsetof(vertex, rim));
    return c;
}

static void drop_chunk(chunk *c) {
    glDeleteVertexArrays(1, &c->array);
    glDeleteBuffers(1, &c->buffer);
    *c = (chunk){0};
}

/* The slots wrap around: this is the one chunk index near `middle` that belongs in `slot`. */
static int index_for(int slot, float middle) {
    return slot + CHUNK_SLOTS * (int)lroundf((middle - 0.5f - (float)slot) / CHUNK_SLOTS);
}

int stream_chunks(chunks *world, vec3 eye, float reach) {
    int count = 0;
    for (int k = 0; k < CHUNK_SLOTS * CHUNK_SLOTS; k++) {
        chunk *c = &world->slots[k];
        int i = index_for(k % CHUNK_SLOTS, eye.x / (CELLS * COLUMN_SPACING));
        int j = index_for(k / CHUNK_SLOTS, eye.z / (CELLS * ROW_SPACING));
        bool is_wanted = is_within(i, j, eye, reach);
        if (c->array && (!is_wanted || c->i != i || c->j != j))
            drop_chunk(c);
        if (is_wanted && !c->array)
            *c = load_chunk(i, j);
        count += is_wanted;
    }
    return count;
}

void drop_chunks(chunks *world) { stream_chunks(world, (vec3){0, 0, 0}, 0); }

/* Whether any of a chunk's box has w + side * x above 0. */
static bool is_inside(const chunk *c, const float m[16], float side) {
    vec3 normal = {m[3] + side * m[0], m[7] + side * m[4], m[11] + side * m[8]};
    vec3 slack = {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)};
    return dot(normal, middle_of(c->i, c->j)) + m[15] + side * m[12] + dot(slack, EXTENT) > 0;
}

void draw_chunks(const chunks *world, const mat4 *to_clip) {
    for (int k = 0; k < CHUNK_SLOTS * CHUNK_SLOTS; k++) {
        const chunk *c = &world->slots[k];
        if (c->array && is_inside(c, to_clip->m, -1) && is_inside(c, to_clip->m, 1)) {
            glBindVertexArray(c->array);
            glDrawArrays(GL_TRIANGLES, 0, c->vertex_count);
        }
    }
}
