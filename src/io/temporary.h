/* The file that an output is until it is whole. Private to this layer. */
#ifndef BRUME_IO_TEMPORARY_H
#define BRUME_IO_TEMPORARY_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct io_temporary {
    struct io_temporary *next;
    char path[PATH_MAX + 64];
    int lock; /* held to the end, which tells other processes that it is not stale */
} io_temporary;

/* The folder's length counts its final slash. Null, with errno set, on failure. */
FILE *io_temporary_create(io_temporary *t, const char *folder, int length);

/* Renames the closed file or, for null or if that fails, removes it. Returns whether it was kept.
 */
bool io_temporary_finish(io_temporary *t, const char *path);

/* Removes those in a folder that no process is writing. */
void io_temporary_sweep(const char *folder);

#endif
