/* What a host may lend the library: threads and an allocator. */
#ifndef BRUME_TESTS_HOST_H
#define BRUME_TESTS_HOST_H

#include "rig.h"

#include <stdatomic.h>

enum { MOST_WORKERS = 7 };

typedef struct crew {
    uint32_t workers, count;
    brume_task *task;
    void *work;
    atomic_uint next_index, next_worker;
} crew;

/* A brume_parallel_for whose user is a crew. It takes tasks from the last to the first. */
void run_crew(void *user, uint32_t count, brume_task *task, void *work);
brume_context *air_with_crew(crew *team);

/* Grants blocks until `granted` reaches `limit`. */
typedef struct ledger {
    int granted, released, limit;
} ledger;

/* Blocks come dirty, and aligned no better than malloc must. */
void *grant(void *user, size_t bytes);
void take_back(void *user, void *block);
brume_status create_with(ledger *book, brume_context **air);

#endif
