/* OpenGL 3.3, linked directly. */
#ifndef HEXWORLD_OPENGL_H
#define HEXWORLD_OPENGL_H

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#endif
