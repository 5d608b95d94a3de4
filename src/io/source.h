/* An open image file of any format, seen as a list of named channels. Private to this layer. */
#ifndef BRUME_IO_SOURCE_H
#define BRUME_IO_SOURCE_H

#include "io/codecs.h"

enum { IO_MAX_CHANNELS = 4096 };

typedef struct io_stored_channel {
    char name[IO_NAME_SIZE]; /* unique in the file, if need be with its part's name in front */
    char view[64];           /* a stereo part's eye, or "" */
    const char *exr_name;    /* as its part spells it */
    int part;
    io_sample sample;
    uint32_t width, height; /* upright */
    io_windows windows;
    bool is_deep, is_subsampled, has_levels;
} io_stored_channel;

typedef struct io_source {
    FILE *file;
    io_format format;
    size_t channel_count;
    io_stored_channel *channels;
    struct io_exr *exr; /* this, or the raster */
    io_raster raster;
} io_source;

/* A channel, and a plane of its own size to read it into. */
typedef struct io_request {
    const io_stored_channel *channel;
    float *plane;
    bool is_thinned; /* whether it takes only the rows that a Position pass keeps; for EXR alone */
} io_request;

/* Close the source whether or not this succeeds. Messages name no file. */
bool io_source_open(io_source *source, const char *path, io_extent extent, io_error *error);
void io_source_close(io_source *source);

/* Gives raw values. Ask for all that is wanted at once, so that an EXR is decompressed once. */
bool io_source_read(const io_source *source, const io_request *requests, size_t count,
                    io_error *error);

#endif
