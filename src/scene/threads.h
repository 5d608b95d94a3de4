/* OpenMP's threads, for the core and the sky. */
#ifndef BRUME_SCENE_THREADS_H
#define BRUME_SCENE_THREADS_H

#include <brume/brume.h>

/* One a core, or as OMP_NUM_THREADS or omp_set_num_threads says. */
int scene_threads_available(void);

/* Runs on as many threads as are available now, and keeps that number in *count, which it borrows.
 */
brume_config scene_threads_config(int *count);

#endif
