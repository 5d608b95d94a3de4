#include "io/codecs.h"

#include <stb_image.h>
#include <string.h>

typedef struct hdr_stream {
    FILE *file;
    bool is_overrun;
} hdr_stream;

/* stb does not notice the end of a file: it reads zeros, which are runs of no length, for ever.
 * Bytes of 255 are long runs, and bring it to a stop. It asks for 128 bytes to fill its buffer,
 * which may come short, and for at most one pixel's 4 when it needs them all. */
static int read_bytes(void *user, char *bytes, int size) {
    hdr_stream *stream = user;
    int found = (int)fread(bytes, 1, (size_t)size, stream->file);
    if (found == size || (found > 0 && size > 4))
        return found;
    stream->is_overrun = true;
    memset(bytes, 255, (size_t)size);
    return size;
}

static void skip_bytes(void *user, int count) {
    fseek(((hdr_stream *)user)->file, count, SEEK_CUR);
}

static int is_at_end(void *user) { return ((hdr_stream *)user)->is_overrun; }

bool io_decode_hdr(FILE *file, io_extent extent, io_raster *raster, io_error *error) {
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_file(file, &width, &height, &channels))
        return io_fail_damaged(error, IO_HDR, "its header must give RGBE pixels in -Y +X order");
    if (!io_raster_init(raster, width, height, 3, IO_FLOAT32, error))
        return false;
    if (extent == IO_HEADER_ONLY)
        return true;
    /* At best, four runs of two bytes give 127 pixels. stb would make up all that are missing. */
    if (io_bytes_left(file) < (size_t)width * height / 16)
        return io_fail_truncated(error);
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    hdr_stream stream = {file, false};
    rewind(file);
    raster->samples = stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 3);
    if (stream.is_overrun)
        return io_fail_truncated(error);
    return raster->samples || io_fail_damaged(error, IO_HDR, stbi_failure_reason());
}
