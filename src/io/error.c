#include "io/error.h"

#include <stdarg.h>
#include <stdio.h>

bool io_fail(io_error *error, const char *format, ...) {
    io_error fresh; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

bool io_fail_in(io_error *error, const char *format, ...) {
    io_error where;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(where.text, sizeof where.text, format, arguments);
    va_end(arguments);
    return io_fail(error, "%s: %s", where.text, error->text);
}
