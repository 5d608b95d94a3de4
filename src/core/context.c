#include "core/context.h"

#include <stdlib.h>
#include <string.h>

#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *brume_version(void) {
    return VERSION(BRUME_VERSION_MAJOR, BRUME_VERSION_MINOR, BRUME_VERSION_PATCH);
}

const char *brume_status_text(brume_status status) {
    switch (status) {
    case BRUME_OK:
        return "no error";
    case BRUME_ERROR_INVALID:
        return "a pointer is null, or a field is outside its range";
    case BRUME_ERROR_ORDER:
        return "the frame has not been begun, or not been prepared";
    case BRUME_ERROR_MEMORY:
        return "out of memory";
    case BRUME_ERROR_LIMIT:
        return "past a limit of the library";
    case BRUME_ERROR_ISA:
        return "BRUME_ISA or config.isa must be one of scalar, sse2, avx2, avx512 and neon that "
               "this processor can run";
    case BRUME_ERROR_FILE:
        return "a file could not be read or written";
    case BRUME_ERROR_DEVICE:
        return "the graphics device lacks a feature, or its driver failed";
    case BRUME_ERROR_HANDLE:
        return "the CPU cannot read an image, shadow map, cookie or backdrop that is a texture "
               "handle";
    }
    return "unknown status";
}

const char *brume_isa_name(brume_isa isa) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"};
    return (size_t)isa < sizeof names / sizeof *names ? names[isa] : NULL;
}

/* Later sets are better. An unknown name gives BRUME_ISA_AUTO, which has no kernels. */
static brume_isa chosen_isa(void) {
    const char *asked = getenv("BRUME_ISA");
    bool is_free = !asked || !*asked || strcmp(asked, "auto") == 0;
    brume_isa isa = BRUME_ISA_WASM;
    while (isa != BRUME_ISA_AUTO &&
           (is_free ? !brm_unit_for(isa).air : strcmp(asked, brume_isa_name(isa)) != 0))
        isa = (brume_isa)(isa - 1);
    return isa;
}

static void *allocate_from_heap(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void release_to_heap(void *user, void *block) {
    (void)user;
    free(block);
}

void brume_config_init(brume_config *config, size_t size) {
    brume_config ours = {sizeof ours, .workers = 1};
    brm_hand_out(config, size, &ours, sizeof ours);
}

brume_status brume_create(const brume_config *config, brume_context **air) {
    if (!air)
        return BRUME_ERROR_INVALID;
    *air = NULL;
    brume_config ours = brume_config_default();
    if (config)
        BRM_TRY(brm_take_in(&ours, sizeof ours, config, "config", NULL));
    if (!ours.allocate != !ours.release || ours.workers == 0)
        return BRUME_ERROR_INVALID;
    if (ours.workers > BRUME_MAX_WORKERS)
        return BRUME_ERROR_LIMIT;
    if (!ours.allocate) {
        ours.allocate = allocate_from_heap;
        ours.release = release_to_heap;
    }
    if (ours.isa == BRUME_ISA_AUTO)
        ours.isa = chosen_isa();
    if (!brm_unit_for(ours.isa).air)
        return BRUME_ERROR_ISA;

    brume_context *made = ours.allocate(ours.user, sizeof *made);
    if (!made)
        return BRUME_ERROR_MEMORY;
    memset(made, 0, sizeof *made);
    made->config = ours;
    made->unit = brm_unit_for(ours.isa);
    made->quality = brume_quality_of(BRUME_TIER_DEFAULT);
    brm_codes_fill(&made->codes);
    *air = made;
    return BRUME_OK;
}

static void release(const brume_context *air, void *block) {
    if (block)
        air->config.release(air->config.user, block);
}

void brume_destroy(brume_context *air) {
    if (!air)
        return;
    release(air, air->shadows.block);
    release(air, air->given_volumes.block);
    release(air, air->prepared_volumes.block);
    release(air, air->deep_maps.block);
    release(air, air->deep_nodes.block);
    release(air, air->key_ranges.block);
    release(air, air->field_nodes.block);
    release(air, air->solver.block);
    release(air, air->multiple_planes.block);
    release(air, air->scratch.block);
    release(air, air->reduced.block);
    release(air, air->plans.block);
    release(air, air->lattice.block);
    release(air, air->tables.block);
    release(air, air);
}

brume_status brm_reserve(brume_context *air, brm_store *store, size_t bytes, size_t kept) {
    if (bytes <= store->bytes)
        return BRUME_OK;
    char *block = air->config.allocate(air->config.user, bytes + 63);
    if (!block)
        return brm_fail(&air->message, BRUME_ERROR_MEMORY, "out of memory: beams need %llu bytes",
                        (unsigned long long)bytes);
    brm_store grown = {block, block + (64 - (uintptr_t)block % 64) % 64, bytes};
    if (kept > 0)
        memcpy(grown.start, store->start, kept);
    release(air, store->block);
    *store = grown;
    return BRUME_OK;
}

brume_status brm_reserve_scratch(brume_context *air, uint32_t tasks, size_t bytes,
                                 brm_scratch *scratch) {
    const uint32_t workers = air->config.parallel_for ? (uint32_t)air->config.workers : 1;
    BRM_TRY(brm_reserve(air, &air->scratch, (tasks < workers ? tasks : workers) * bytes, 0));
    *scratch = (brm_scratch){air->scratch.start, bytes, tasks < workers};
    return BRUME_OK;
}

const char *brume_message(const brume_context *air) {
    return air ? air->message.text : "the context is null";
}

brume_isa brume_get_isa(const brume_context *air) { return air ? air->config.isa : BRUME_ISA_AUTO; }

brume_status brm_enter_frame(brume_context *air) {
    if (!air)
        return BRUME_ERROR_INVALID;
    air->message.text[0] = '\0';
    if (air->stage != BRM_NO_FRAME)
        return BRUME_OK;
    return brm_fail(&air->message, BRUME_ERROR_ORDER, "there is no frame: call brume_begin first");
}

void brm_run_tasks(const brume_context *air, uint32_t count, brume_task *task, void *work) {
    if (air->config.parallel_for && count > 1)
        air->config.parallel_for(air->config.user, count, task, work);
    else
        for (uint32_t i = 0; i < count; i++)
            task(work, i, 0);
}
