/* Succeeds when two files of raw floats agree within 1e-5, which is relative for values above 1. */
#include <math.h>
#include <stdio.h>

static int compare(FILE *first, FILE *second) {
    for (long index = 0;; index++) {
        float a = 0, b = 0;
        size_t found = fread(&a, sizeof a, 1, first) + fread(&b, sizeof b, 1, second);
        if (found == 0 && index > 0)
            return 0;
        if (found != 2) {
            fprintf(stderr, "A file ends early, after %ld floats\n", index);
            return 1;
        }
        if (!(fabsf(a - b) <= 1e-5f * fmaxf(1, fabsf(b)))) {
            fprintf(stderr, "Float %ld is %.9g, not %.9g\n", index, a, b);
            return 1;
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    FILE *first = fopen(argv[1], "rb"), *second = fopen(argv[2], "rb");
    int status = first && second ? compare(first, second) : 2;
    if (first)
        fclose(first);
    if (second)
        fclose(second);
    return status;
}
