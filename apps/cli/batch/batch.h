/* What `apply` and `render` both do: one picture, a sequence or a list. */
#ifndef BRUME_BATCH_H
#define BRUME_BATCH_H

#include "../command.h"

#define BATCH_OPTIONS                                                                              \
    (OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_SCENE) | OPTION_BIT(OPTION_FRAMES) |            \
     OPTION_BIT(OPTION_LOG) | OPTION_BIT(OPTION_SKIP) | OPTION_BIT(OPTION_SHARD))

/* With an input or a list, adds air to images. Otherwise draws the scene. */
cli_status batch_run(const cli_arguments *arguments, const scene *world, io_error *error);

#endif
