/* Prints each scene's air as a function, copied_air_1 and so on. */
#include "document/document.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        io_error error;
        document *doc = document_open(&(document_source){.scene = argv[i]}, &error);
        char *code = doc ? document_air_as_c(doc) : NULL;
        if (!code)
            return 1;
        printf("static void copied_air_%d(scene *air) {\n%s}\n", i, code);
        free(code);
        document_close(doc);
    }
    return 0;
}
