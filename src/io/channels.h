/* Which of a file's channels are colour, and which is depth. Private to this layer. */
#ifndef BRUME_IO_CHANNELS_H
#define BRUME_IO_CHANNELS_H

#include "io/source.h"

typedef struct io_color_choice {
    const io_stored_channel *rgb[3]; /* all null if there is none, and all the same if grey */
    const io_stored_channel *alpha;  /* or null */
} io_color_choice;

io_color_choice io_choose_color(const io_source *source);

/* Such as "ViewLayer.Combined.RGBA", or "" for no colour. */
void io_name_color(const io_color_choice *color, char name[IO_NAME_SIZE]);

/* The channel whose name says that it is the depth of this colour, or null. */
const io_stored_channel *io_choose_depth(const io_source *source, const io_color_choice *color);

/* Where in the world each pixel of this colour lies, in `rgb`. All null if no pass says so. */
io_color_choice io_choose_position(const io_source *source, const io_color_choice *color);

/* The channel that a person means by `name`, or null with a message. */
const io_stored_channel *io_find_channel(const io_source *source, const io_color_choice *color,
                                         const char *name, io_error *error);

/* Adds the file's channels to the message. Returns false. */
bool io_fail_listing(const io_source *source, io_error *error);

#endif
