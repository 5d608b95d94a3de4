/* cmocka, with the few checks that it lacks. */
#ifndef BRUME_TESTS_CHECK_H
#define BRUME_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Unlike cmocka's assert_float_equal, these fail on NaN. */
#define assert_near(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_near_relative(got, want, share)                                                     \
    check_near_relative(got, want, share, #got, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line);
void check_near_relative(double got, double want, double share, const char *what, const char *file,
                         int line);
void check_contains(const char *text, const char *part, const char *file, int line);

typedef struct test_path {
    char text[1024];
} test_path;

/* The path of a third-party sample file. Skips the running test when the file is absent. */
test_path sample_file(const char *name);

#endif
