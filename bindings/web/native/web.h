/* What src/core.ts calls. An instance of the module holds one scene, one context and one device.
 * A function that returns false or null leaves its reason in web_message. */
#ifndef BRUME_WEB_H
#define BRUME_WEB_H

#include "config/scene.h"

#include <brume/gpu.h>

#ifdef __wasm__
#define EXPORT(type, name, ...)                                                                    \
    __attribute__((export_name(#name))) type web_##name(__VA_ARGS__);                              \
    type web_##name(__VA_ARGS__)
#define IMPORT(type, name, ...)                                                                    \
    __attribute__((import_module("device"), import_name(#name))) type js_##name(__VA_ARGS__)
#else /* for the linter */
#define EXPORT(type, name, ...)                                                                    \
    type web_##name(__VA_ARGS__);                                                                  \
    type web_##name(__VA_ARGS__)
#define IMPORT(type, name, ...) type js_##name(__VA_ARGS__)
#endif

enum { WEB_NUMBERS = 32 };

/* The images and the depths that the next call takes. A shadow map has the depth of its number. */
enum { WEB_COLOR, WEB_RESULT, WEB_COOKIE, WEB_IMAGES };
enum { WEB_PICTURE_DEPTH = BRUME_MAX_SHADOW_MAPS, WEB_DEPTHS };

typedef struct web_state {
    io_error error;
    scene world;
    render_air_volume *given_volumes, *volumes; /* as the options say, and as this frame has them */
    brume_context *air;
    brume_gpu *gpu;
    double numbers[WEB_NUMBERS]; /* the vectors and matrices among a call's arguments */
    brume_image images[WEB_IMAGES];
    brume_depth depths[WEB_DEPTHS];
} web_state;

extern web_state web;

/* Turns the status of a call on the context into a result. */
bool web_check(brume_status status);

#endif
