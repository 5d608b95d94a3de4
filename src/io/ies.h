/* IES light profiles, by the name of their file. */
#ifndef BRUME_IO_IES_H
#define BRUME_IO_IES_H

#include "io/error.h"

#include <brume/brume.h>

/* Whether the name ends in .ies, in either case. */
bool io_is_ies_path(const char *path);

/* Free the profile with brume_ies_destroy. On failure *ies is null, and the message names the
 * file and the line. */
bool io_read_ies(const char *path, brume_ies **ies, io_error *error);

#endif
