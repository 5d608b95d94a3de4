/* Runs the brume program in a scratch folder, which is also the test's working directory. */
#ifndef BRUME_TESTS_CLI_PROGRAM_H
#define BRUME_TESTS_CLI_PROGRAM_H

#include "support/check.h"

typedef struct outcome {
    int status;
    char out[32768], err[4096];
} outcome;

/* A cmocka group's set-up and tear-down. */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Arguments are parted by spaces. The outcome lasts until the next run. */
const outcome *run_brume(int expected_status, const char *arguments);

/* The same with standard output sent to a file, and not read back. */
const outcome *run_brume_into(const char *out, int expected_status, const char *arguments);

void write_text(const char *path, const char *text);

/* Returns the length. */
size_t read_text(const char *path, char *text, size_t size);

size_t count_files(void);

/* Links a sample file into the scratch folder under its own name, or skips the test. */
void link_sample(const char *name);

#endif
