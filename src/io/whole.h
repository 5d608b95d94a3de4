/* Telling a finished image from what a crash or a copy left of one. */
#ifndef BRUME_IO_WHOLE_H
#define BRUME_IO_WHOLE_H

#include <stdbool.h>

/* Whether the file is there, decodes to its last pixel, and ends as its format must. */
bool io_is_whole_image(const char *path);

#endif
