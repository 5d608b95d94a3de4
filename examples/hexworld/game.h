/* The window, and all that is in it. */
#ifndef HEXWORLD_GAME_H
#define HEXWORLD_GAME_H

#include "air.h"
#include "render.h"

typedef struct game {
    player player;
    float hour;
    look look;

    SDL_Window *window;
    SDL_GLContext context;
    chunks world;
    renderer renderer;
    air air;
} game;

/* On failure these leave the reason in SDL_GetError. Call close_game in any case. */
bool open_game(game *g, int width, int height);
bool draw_game(game *g);
void close_game(game *g);

/* A copy of what draw_game has drawn, or null. */
SDL_Surface *take_screenshot(const game *g);

#endif
