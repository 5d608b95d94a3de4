/* Whole files in memory. Private to this layer; messages name no file. */
#ifndef BRUME_IO_BYTES_H
#define BRUME_IO_BYTES_H

#include "io/error.h"

#include <stdio.h>

typedef struct io_bytes {
    char *data; /* followed by a 0, and with room for IO_SPARE_BYTES more */
    size_t size;
} io_bytes;

enum { IO_SPARE_BYTES = 2 };

/* Opens a regular file that is not empty, or returns null. */
FILE *io_open_file(const char *path, io_error *error);

/* The caller frees bytes->data, which is null after a failure. */
bool io_load_file(const char *path, size_t most_megabytes, io_bytes *bytes, io_error *error);

/* As calloc, with a message when it fails; a count of 0 does not fail. */
void *io_allocate(size_t count, size_t size, io_error *error);

#endif
