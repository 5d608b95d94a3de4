/* The game's own shaders. None of them knows of the air. */
#ifndef HEXWORLD_SHADERS_H
#define HEXWORLD_SHADERS_H

#include "opengl.h"

typedef enum shader { SHADER_CASTERS, SHADER_SKY, SHADER_LAND, SHADER_FILM, SHADER_COUNT } shader;

/* Returns 0 on failure, with the driver's log in SDL_GetError. */
GLuint build_shader(shader which);

#endif
