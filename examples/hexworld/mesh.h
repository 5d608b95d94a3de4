/* Turns a cell into triangles: its column, and whatever grows on it. */
#ifndef HEXWORLD_MESH_H
#define HEXWORLD_MESH_H

#include "land.h"

enum { MAX_CELL_VERTICES = 256 };

/* No triangle reaches further than this from the middle of its cell, on the level. */
#define CELL_REACH 2.0f

typedef struct vertex {
    vec3 position, normal, color;
    float rim;   /* 0 in the middle of a column's top, to 1 at its edge */
    float gloss; /* 1 for water */
} vertex;

/* Writes at `out`, and returns the end of what it wrote. */
vertex *mesh_cell(vertex *out, cell c);

#endif
