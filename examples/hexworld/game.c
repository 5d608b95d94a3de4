#include "game.h"

bool open_game(game *g, int width, int height) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    g->window = SDL_CreateWindow("Hexworld", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                 height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    g->context = g->window ? SDL_GL_CreateContext(g->window) : NULL;
    return g->context && open_renderer(&g->renderer) && open_air(&g->air);
}

bool draw_game(game *g) {
    int width, height;
    SDL_GL_GetDrawableSize(g->window, &width, &height);
    draw_world(&g->renderer, &g->world, &g->player, g->hour, width, height);
    if (!add_air(&g->air, &g->renderer.frame, g->look))
        return false;
    draw_film(&g->renderer);
    return true;
}

void close_game(game *g) {
    close_air(&g->air);
    drop_chunks(&g->world);
    SDL_GL_DeleteContext(g->context);
    SDL_Quit();
}

SDL_Surface *take_screenshot(const game *g) {
    const frame *f = &g->renderer.frame;
    SDL_Surface *shot =
        SDL_CreateRGBSurfaceWithFormat(0, f->width, f->height, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; shot && y < f->height; y++)
        glReadPixels(0, f->height - 1 - y, f->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)shot->pixels + (ptrdiff_t)y * shot->pitch);
    return shot;
}
