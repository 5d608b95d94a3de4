/* The command line. */
#ifndef HEXWORLD_OPTIONS_H
#define HEXWORLD_OPTIONS_H

#include "air.h"

typedef struct options {
    float size[2], hour, at[2], facing[2];
    look look;
    const char *screenshot;
} options;

extern const char USAGE[];
extern const char *const LOOK_NAMES[LOOK_COUNT];

/* On failure, the reason is in SDL_GetError. */
bool read_options(options *o, char **arguments);

#endif
