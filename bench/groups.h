/* The benchmark's groups of races. */
#ifndef BRUME_BENCH_GROUPS_H
#define BRUME_BENCH_GROUPS_H

#include "report.h"

/* Fog, aerial perspective and ramps. */
void bench_closed_forms(report *out);

/* Shadowed beams against marches, each in a scene of its own. */
void bench_sun(report *out);
void bench_foliage(report *out);
void bench_spots(report *out);

/* Threads, pixels, lights and memory. */
void bench_scaling(report *out);

/* The change of error under a slowly moving camera. */
void bench_crawl(report *out);

#endif
