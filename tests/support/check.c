#include "check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line) {
    if (fabs(got - want) <= tolerance)
        return;
    print_error("%s is %.9g, not %.9g within %.3g\n", what, got, want, tolerance);
    _fail(file, line);
}

void check_near_relative(double got, double want, double share, const char *what, const char *file,
                         int line) {
    check_near(got, want, share * fabs(want), what, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}

test_path sample_file(const char *name) {
    test_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", BRUME_TEST_DATA, name);
    if (access(path.text, R_OK) != 0)
        skip();
    return path;
}
