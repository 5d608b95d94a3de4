#include "report.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void race(entrant *entrants, int count, double seconds) {
    for (int i = 0; i < count; i++)
        entrants[i].ms = INFINITY;
    double deadline = omp_get_wtime() + seconds;
    for (int round = 0; round < 2 || omp_get_wtime() < deadline; round++) {
        for (int i = 0; i < count; i++) {
            /* A quick entrant runs a few times, so that each meets a cache that it has warmed. */
            double turn = omp_get_wtime(), end;
            do {
                double start = omp_get_wtime();
                entrants[i].run(entrants[i].work);
                end = omp_get_wtime();
                entrants[i].ms = fmin(entrants[i].ms, (end - start) * 1e3);
            } while (end - turn < 0.02);
        }
    }
}

void report_race(const report *out, const char *title, const entrant *entrants, int count) {
    if (out->is_json)
        return;
    printf("\n%-48s %9s %10s %9s\n", title, "ms", "error", "speed-up");
    for (int i = 0; i < count; i++) {
        char error[16] = "-";
        if (!isnan(entrants[i].error))
            snprintf(error, sizeof error, entrants[i].error < 1e-4 ? "%.1e" : "%.2f %%",
                     entrants[i].error * (entrants[i].error < 1e-4 ? 1 : 100));
        printf("  %-46s %9.2f %10s %9.2f\n", entrants[i].name, entrants[i].ms, error,
               entrants[0].ms / entrants[i].ms);
    }
    fflush(stdout);
}

void report_figure(report *out, const char *key, double value) {
    if (out->figure_count == sizeof out->figures / sizeof *out->figures)
        abort();
    snprintf(out->figures[out->figure_count].key, sizeof out->figures->key, "%s", key);
    out->figures[out->figure_count++].value = value;
}

void report_finish(const report *out, const char *isa) {
    printf(out->is_json ? "{\"isa\": \"%s\"" : "\nFigures on %s\n", isa);
    for (int i = 0; i < out->figure_count; i++)
        printf(out->is_json ? ", \"%s\": %.4g" : "  %-46s %9.4g\n", out->figures[i].key,
               out->figures[i].value);
    if (out->is_json)
        puts("}");
}

void *allocate(size_t count, size_t size) {
    size_t bytes = (count * size + 63) / 64 * 64;
    void *block = aligned_alloc(64, bytes);
    if (!block)
        require(NULL, BRUME_ERROR_MEMORY);
    return memset(block, 0, bytes); /* NOLINT(clang-analyzer-core.NonNullParamChecker) */
}

brume_context *create_air(const brume_config *config) {
    brume_context *air;
    require(NULL, brume_create(config, &air));
    return air;
}

void require(const brume_context *air, brume_status status) {
    if (status == BRUME_OK)
        return;
    fprintf(stderr, "brume-bench: %s\n",
            air && *brume_message(air) ? brume_message(air) : brume_status_text(status));
    exit(1);
}
