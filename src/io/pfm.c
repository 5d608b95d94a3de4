#include "io/codecs.h"

#include <math.h>
#include <stdlib.h>

static bool read_number(FILE *file, double *number) {
    char word[64], *end = NULL;
    if (fscanf(file, "%63s", word) != 1)
        return false;
    *number = strtod(word, &end);
    return *end == '\0' && fabs(*number) < 1e18;
}

/* One white-space byte ends the header, but a writer in text mode makes it CR LF. The pixels may
 * themselves start with LF, so only the file's length can tell. */
static void skip_separator(FILE *file, const io_raster *raster) {
    if (fgetc(file) == '\r' && io_bytes_left(file) > (size_t)4 * raster->y_step * raster->height)
        fgetc(file);
}

bool io_decode_pfm(FILE *file, io_extent extent, io_raster *raster, io_error *error) {
    char kind = 0;
    double width = 0, height = 0, scale = 0;
    if (fscanf(file, "P%c", &kind) != 1 || !read_number(file, &width) ||
        !read_number(file, &height) || !read_number(file, &scale) || scale == 0 ||
        width != floor(width) || height != floor(height))
        return feof(file) ? io_fail_truncated(error)
                          : io_fail_damaged(error, IO_PFM, "expected a width, height and scale");
    if (!io_raster_init(raster, (int64_t)width, (int64_t)height, kind == 'F' ? 3 : 1, IO_FLOAT32,
                        error))
        return false;
    skip_separator(file, raster);
    raster->origin = raster->y_step * (ptrdiff_t)(raster->height - 1); /* the bottom row is first */
    raster->y_step = -raster->y_step;
    return extent == IO_HEADER_ONLY || io_raster_load(raster, file, scale < 0, error);
}

bool io_encode_pfm(FILE *file, const void *content, io_error *error) {
    const io_raster *raster = content;
    size_t count = (size_t)raster->width * raster->channels;
    float *row = malloc(count * sizeof *row);
    if (!row)
        return io_fail(error, "not enough memory");
    fprintf(file, "P%c\n%u %u\n%s\n", raster->is_grey ? 'f' : 'F', raster->width, raster->height,
            io_is_little_endian() ? "-1.0" : "1.0");
    for (uint32_t y = raster->height; y-- > 0;) {
        io_raster_pack_row(raster, y, row);
        fwrite(row, sizeof *row, count, file);
    }
    free(row);
    return true;
}
