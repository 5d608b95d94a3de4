/* The host's allocator, or the heap, for the libraries that keep a brume_config as it was given. */
#ifndef BRUME_CORE_MEMORY_H
#define BRUME_CORE_MEMORY_H

#include <brume/brume.h>
#include <stdlib.h>

static inline void *brm_allocate(const brume_config *config, size_t bytes) {
    return config->allocate ? config->allocate(config->user, bytes) : malloc(bytes);
}

static inline void brm_release(const brume_config *config, void *block) {
    if (!config->release)
        free(block);
    else if (block)
        config->release(config->user, block);
}

#endif
