/* JSON on standard output. */
#ifndef BRUME_CLI_JSON_PRINT_H
#define BRUME_CLI_JSON_PRINT_H

#include <jansson.h>
#include <stdbool.h>

/* Prints a value with the 7 digits of a float, and frees it. False if it is null, as jansson leaves
 * a value that it could not build. An indent of 0 gives one line. */
static inline bool json_print(json_t *value, size_t indent) {
    if (!value)
        return false;
    json_dumpf(value, stdout, JSON_INDENT(indent) | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(value);
    return true;
}

#endif
