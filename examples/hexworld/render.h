/* The renderer: shadow maps, sky and land into textures, and then those onto the screen. */
#ifndef HEXWORLD_RENDER_H
#define HEXWORLD_RENDER_H

#include "chunks.h"
#include "frame.h"
#include "player.h"
#include "shaders.h"

#include <stdbool.h>

/* Its GL objects last as long as the context. */
typedef struct renderer {
    frame frame;
    GLuint programs[SHADER_COUNT];
    GLuint framebuffer, no_vertices;
} renderer;

/* On failure, the reason is in SDL_GetError. */
bool open_renderer(renderer *r);

/* Fills r->frame. */
void draw_world(renderer *r, const chunks *world, const player *p, float hour, int width,
                int height);

/* Tone-maps r->frame.color into the window. */
void draw_film(const renderer *r);

#endif
