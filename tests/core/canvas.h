/* Images of any format, read and written one number at a time without the library's help. */
#ifndef BRUME_TESTS_CANVAS_H
#define BRUME_TESTS_CANVAS_H

#include "rig.h"

enum { COLOR_FORMATS = 3, LAYOUTS = 5 };

size_t format_bytes(brume_format format);

/* One number. Integers stand for 0 to 1; storing rounds to nearest, and fills stencil bits. */
void store_number(void *at, brume_format format, double value);
double load_number(const void *at, brume_format format);

typedef struct canvas_style {
    brume_format format;
    brume_layout layout;
    brume_encoding encoding;
    brume_row_order row_order;
    uint32_t row_padding; /* numbers */
} canvas_style;

/* Linear or sRGB, either way up, padded or not. */
canvas_style random_style(truth_random *random, uint32_t format, uint32_t layout);

typedef struct canvas {
    brume_image image;
    uint32_t channels;
    size_t size;
    uint8_t *bytes; /* every row and plane, with marked padding between them */
} canvas;

/* Holds random colours from 0 to 1. */
canvas canvas_make(uint32_t width, uint32_t height, canvas_style style, truth_random *random);

/* Checks that the padding is as it was made. */
void canvas_free(canvas *picture);

/* Pixels count along rows from the top left. Channels are R, G, B, A; a missing alpha is 1. */
void *canvas_at(const canvas *picture, uint32_t pixel, uint32_t channel);
double canvas_get(const canvas *picture, uint32_t pixel, uint32_t channel);

#endif
