/* The player, who walks over anything. */
#ifndef HEXWORLD_PLAYER_H
#define HEXWORLD_PLAYER_H

#include "maths.h"

typedef struct player {
    vec3 eye;
    float heading, pitch; /* degrees: clockwise from north, and up from level */
} player;

player player_at(float x, float z, float heading, float pitch);

/* Follows the keys and the mouse. */
void move_player(player *p, float seconds);

vec3 line_of_sight(const player *p);

#endif
