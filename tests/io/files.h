/* A scratch directory, and reading and writing that fail the test when they fail. */
#ifndef BRUME_TESTS_IO_FILES_H
#define BRUME_TESTS_IO_FILES_H

#include "io/image.h"
#include "support/check.h"

/* A group's set-up and tear-down: the scratch directory is the working one in between. */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Writes a text header, which may be empty, and then bytes. */
void save(const char *path, const char *header, const void *bytes, size_t size);

/* Returns the file's size, which must be below `room`. */
size_t load(const char *path, void *bytes, size_t room);

void save_npy(const char *path, const char *dictionary, const void *bytes, size_t size);

io_image image_from(const char *path);
io_depth depth_from(const char *path, const char *channel);
void image_to(const char *path, const io_image *image, const io_depth *depth);

/* Values between 0 and 1 that differ by pixel and by channel. */
io_image test_card(uint32_t width, uint32_t height, uint32_t channels);

float pixel_of(const io_image *image, uint32_t channel, uint32_t x, uint32_t y);

/* IEC 61966-2-1, written apart from the library's. */
double light_of(double encoded);

#endif
