/* The part of the land that is loaded, in chunks that come and go as the player walks. */
#ifndef HEXWORLD_CHUNKS_H
#define HEXWORLD_CHUNKS_H

#include "maths.h"
#include "opengl.h"

/* All the land that is this near to the eye, on the level, is loaded. */
#define WORLD_EDGE 130.0f

enum { CHUNK_SLOTS = 16 }; /* along each side; enough for a reach of 160 */

typedef struct chunk {
    int i, j;
    GLuint array, buffer; /* 0 for an empty slot */
    GLsizei vertex_count;
} chunk;

typedef struct chunks {
    chunk slots[CHUNK_SLOTS * CHUNK_SLOTS];
} chunks;

/* Loads each chunk of which any part may be within `reach`, drops the others, and returns how many
 * there are. */
int stream_chunks(chunks *world, vec3 eye, float reach);
void drop_chunks(chunks *world);

/* Draws those that may lie between the left and right sides of a clip volume. */
void draw_chunks(const chunks *world, const mat4 *to_clip);

#endif
