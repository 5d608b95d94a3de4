/* What `brume info` says of the files that are not images. */
#ifndef BRUME_CLI_INFO_H
#define BRUME_CLI_INFO_H

#include "io/error.h"

bool info_ies(const char *path, bool as_json, io_error *error);
bool info_model(const char *path, bool as_json, io_error *error);

#endif
