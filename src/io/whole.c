#include "io/whole.h"

#include "io/plane.h"
#include "io/source.h"

#include <stdlib.h>
#include <string.h>

static bool ends_with(FILE *file, const char *mark) {
    char end[8];
    size_t size = strlen(mark);
    return fseek(file, -(long)size, SEEK_END) == 0 && fread(end, 1, size, file) == size &&
           memcmp(end, mark, size) == 0;
}

/* A part's channels are stored together, so one of them stands for all. */
static bool can_read_parts(const io_source *source, io_error *error) {
    bool ok = true;
    int done = -1;
    for (size_t i = 0; ok && i < source->channel_count; i++) {
        const io_stored_channel *channel = &source->channels[i];
        if (channel->part == done || channel->is_deep || channel->is_subsampled)
            continue;
        done = channel->part;
        io_request request = {channel, io_new_planes(channel->width, channel->height, 1, error),
                              false};
        ok = request.plane && io_source_read(source, &request, 1, error);
        free(request.plane);
    }
    return ok;
}

bool io_is_whole_image(const char *path) {
    io_source source;
    io_error ignored;
    bool ok = io_source_open(&source, path, IO_WITH_PIXELS, &ignored) &&
              (source.format != IO_EXR || can_read_parts(&source, &ignored)) &&
              (source.format != IO_PNG || ends_with(source.file, "IEND\xae\x42\x60\x82")) &&
              (source.format != IO_JPEG || ends_with(source.file, "\xff\xd9"));
    io_source_close(&source);
    return ok;
}
