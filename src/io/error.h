/* Why something failed, in words for the person who ran the program. */
#ifndef BRUME_IO_ERROR_H
#define BRUME_IO_ERROR_H

#include <stdbool.h>

#ifdef __GNUC__
#define IO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define IO_PRINTF(text, first)
#endif

typedef struct io_error {
    char text[2048]; /* one line, with no final full stop or newline */
} io_error;

/* Sets the message. Returns false, so that a caller can `return io_fail(...)`. */
bool io_fail(io_error *error, const char *format, ...) IO_PRINTF(2, 3);

/* Puts "WHERE: " before the message that is already there. Returns false too. */
bool io_fail_in(io_error *error, const char *format, ...) IO_PRINTF(2, 3);

#endif
