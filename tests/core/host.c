#include "host.h"

#include <pthread.h>
#include <stdlib.h>

static void *labour(void *user) {
    crew *team = user;
    const uint32_t worker = atomic_fetch_add(&team->next_worker, 1);
    for (uint32_t i; (i = atomic_fetch_add(&team->next_index, 1)) < team->count;)
        team->task(team->work, team->count - 1 - i, worker);
    return NULL;
}

void run_crew(void *user, uint32_t count, brume_task *task, void *work) {
    crew *team = user;
    const uint32_t workers = team->workers;
    *team = (crew){.workers = workers, .count = count, .task = task, .work = work};
    pthread_t threads[MOST_WORKERS];
    for (uint32_t i = 0; i < workers; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, labour, team), 0);
    for (uint32_t i = 0; i < workers; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

brume_context *air_with_crew(crew *team) {
    brume_config config = config_under_test();
    config.parallel_for = run_crew;
    config.user = team;
    config.workers = team->workers;
    brume_context *air = NULL;
    assert_int_equal(brume_create(&config, &air), BRUME_OK);
    return air;
}

void *grant(void *user, size_t bytes) {
    ledger *book = user;
    if (book->granted == book->limit)
        return NULL;
    book->granted++;
    void *block = NULL;
    assert_int_equal(posix_memalign(&block, 64, bytes + 16), 0);
    memset(block, 0xff, bytes + 16);
    return (char *)block + 16;
}

void take_back(void *user, void *block) {
    ((ledger *)user)->released++;
    free((char *)block - 16);
}

brume_status create_with(ledger *book, brume_context **air) {
    brume_config config = config_under_test();
    config.allocate = grant;
    config.release = take_back;
    config.user = book;
    return brume_create(&config, air);
}
