/* Where whole pictures get their air: on the CPU, or with --backend gl on a headless GL device. */
#ifndef BRUME_CLI_BACKEND_H
#define BRUME_CLI_BACKEND_H

#include "command.h"
#include "remarks.h"
#include "scene/render/air.h"

/* Leaves *backend null for the CPU. Says which renderer was found. */
bool backend_open(const cli_arguments *arguments, render_backend **backend, remark *assumed,
                  io_error *error);
void backend_close(render_backend *backend);

#endif
