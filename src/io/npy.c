/* NumPy's array file: a Python dictionary of descr, fortran_order and shape, then the values. */
#include "io/codecs.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_HEADER = 10000 /* NumPy's own limit */, MAX_AXES = 8 };

static bool read_dictionary(FILE *file, char text[MAX_HEADER + 1], io_error *error) {
    unsigned char start[12] = {0}; /* magic, version, and a length of 2 bytes or, later, 4 */
    if (fread(start, 10, 1, file) != 1 || (start[6] > 1 && fread(start + 10, 2, 1, file) != 1))
        return io_fail_truncated(error);
    size_t length = start[8] + 256U * start[9];
    if (length > MAX_HEADER || start[10] || start[11])
        return io_fail_damaged(error, IO_NPY, "its header is too long");
    return fread(text, 1, length, file) == length || io_fail_truncated(error);
}

/* The text that follows a key, past any quote or parenthesis; "" if the key is absent. */
static const char *value_of(const char *dictionary, const char *key) {
    const char *found = strstr(dictionary, key);
    if (!found)
        return "";
    found += strlen(key);
    return found + strspn(found, "'\": (");
}

static bool parse_type(const char *type, io_sample *sample, io_error *error) {
    static const char *const codes[] = {"f4", "f2", "f8", "u1", "u2", "u4",
                                        "u8", "i1", "i2", "i4", "i8"};
    int length = (int)strcspn(type, "'\"");
    for (*sample = IO_FLOAT32; length == 3 && *sample <= IO_INT64; ++*sample)
        if (strncmp(type + 1, codes[*sample], 2) == 0)
            return true;
    return io_fail(error, "the array's type is '%.*s', but depth must be floats or integers",
                   length < 8 ? length : 8, type);
}

/* Gives rows, columns and channels. Networks wrap depth in axes of length 1, which are dropped. */
static bool parse_shape(const char *text, int64_t shape[3], io_error *error) {
    int64_t axes[MAX_AXES];
    int count = 0, first = 0;
    const char *next = text;
    for (char *end = NULL; count < MAX_AXES && *next >= '0' && *next <= '9'; count++) {
        axes[count] = strtoll(next, &end, 10);
        next = end + strspn(end, "L, ");
    }
    while (count - first > 2 && axes[count - 1] == 1)
        count--;
    while (count - first > 2 && axes[first] == 1)
        first++;
    shape[2] = count - first == 3 ? axes[first + 2] : 1;
    if (*next != ')' || count - first < 2 || count - first > 3 || shape[2] > 4)
        return io_fail(error, "the array's shape is (%.*s), but depth must be (height, width)",
                       (int)strspn(text, "0123456789L, "), text);
    shape[0] = axes[first];
    shape[1] = axes[first + 1];
    return true;
}

bool io_decode_npy(FILE *file, io_extent extent, io_raster *raster, io_error *error) {
    char dictionary[MAX_HEADER + 1] = {0};
    if (!read_dictionary(file, dictionary, error))
        return false;
    const char *type = value_of(dictionary, "descr");
    io_sample sample = IO_FLOAT32;
    int64_t shape[3] = {0};
    if (!parse_type(type, &sample, error) ||
        !parse_shape(value_of(dictionary, "shape"), shape, error) ||
        !io_raster_init(raster, shape[1], shape[0], shape[2], sample, error))
        return false;
    if (value_of(dictionary, "fortran_order")[0] == 'T') {
        raster->y_step = 1;
        raster->x_step = raster->height;
        raster->channel_step = raster->x_step * raster->width;
    }
    return extent == IO_HEADER_ONLY || io_raster_load(raster, file, type[0] != '>', error);
}
