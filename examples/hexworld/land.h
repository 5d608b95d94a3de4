/* The endless land: a grid of hexagons, each with a height and a kind of ground. */
#ifndef HEXWORLD_LAND_H
#define HEXWORLD_LAND_H

#include "maths.h"

#include <stdint.h>

/* A hexagon's corners are 1 from its centre. The sea is at height 0. */
#define COLUMN_SPACING 1.7320508f
#define ROW_SPACING 1.5f

typedef enum ground { WATER, SAND, GRASS, ROCK, SNOW } ground;

typedef struct cell {
    vec3 top; /* the middle of its upper face */
    ground ground;
    float water_depth;
    float woods;   /* 0 in open country, to 1 in a forest */
    uint32_t seed; /* for next_random */
} cell;

cell cell_of(int column, int row);
cell cell_under(vec3 point);

/* From 0 to 1. */
float next_random(uint32_t *seed);

#endif
