#include "workers.h"

#include <omp.h>
#include <stdlib.h>

int workers_available(void) {
    int threads = omp_get_max_threads();
    return threads < BRUME_MAX_WORKERS ? threads : BRUME_MAX_WORKERS;
}

static void parallel_for(void *user, uint32_t count, brume_task *task, void *work) {
    (void)user;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (uint32_t i = 0; i < count; i++)
        task(work, i, (uint32_t)omp_get_thread_num());
}

brume_context *workers_create_air(int threads, io_error *error) {
    omp_set_num_threads(threads);
    brume_config config = brume_config_default();
    config.parallel_for = parallel_for;
    config.workers = (uint64_t)threads;
    brume_context *air = NULL;
    brume_status status = brume_create(&config, &air);
    if (status == BRUME_ERROR_ISA)
        io_fail(error, "BRUME_ISA=%s: %s", getenv("BRUME_ISA"), brume_status_text(status));
    else
        air_check_query(status, error);
    return air;
}

bool air_check_query(brume_status status, io_error *error) {
    return status == BRUME_OK || io_fail(error, "%s", brume_status_text(status));
}
