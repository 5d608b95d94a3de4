/* The benchmark's groups of races. */
#ifndef BRUME_BENCH_GROUPS_H
#define BRUME_BENCH_GROUPS_H

#include "report.h"

/* Fog, aerial perspective and ramps. */
void bench_closed_forms(report *out);

#endif
