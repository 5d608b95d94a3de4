#include "files.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch[] = "/tmp/brume-io-XXXXXX";

int enter_scratch(void **state) {
    (void)state;
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

int leave_scratch(void **state) {
    (void)state;
    DIR *folder = opendir(scratch);
    if (!folder)
        return -1;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    return rmdir(scratch);
}

void save(const char *path, const char *header, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(header, file);
    fwrite(bytes, 1, size, file);
    assert_int_equal(fclose(file), 0);
}

size_t load(const char *path, void *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, room, file);
    fclose(file);
    assert_true(size < room);
    return size;
}

void save_npy(const char *path, const char *dictionary, const void *bytes, size_t size) {
    char file[512] = "\x93NUMPY\x01\x00\x76\x00";
    snprintf(file + 10, 119, "%-117s\n", dictionary);
    memcpy(file + 128, bytes, size);
    save(path, "", file, 128 + size);
}

io_image image_from(const char *path) {
    io_image image;
    io_error error;
    if (!io_read_image(path, &image, &error))
        fail_msg("%s", error.text);
    return image;
}

io_depth depth_from(const char *path, const char *channel) {
    io_depth depth;
    io_error error;
    if (!io_read_depth(path, channel, &depth, &error))
        fail_msg("%s", error.text);
    return depth;
}

void image_to(const char *path, const io_image *image, const io_depth *depth) {
    io_error error;
    if (!io_write_image(path, image, depth, &error))
        fail_msg("%s", error.text);
}

io_image test_card(uint32_t width, uint32_t height, uint32_t channels) {
    io_image image;
    io_error error;
    assert_true(io_image_create(&image, width, height, channels, &error));
    for (uint32_t i = 0; i < width * height * channels; i++)
        image.pixels[i] = (float)((i * 2654435761U >> 12) % 999 + 1) / 1000;
    return image;
}

float pixel_of(const io_image *image, uint32_t channel, uint32_t x, uint32_t y) {
    return image->pixels[((size_t)channel * image->height + y) * image->width + x];
}

double light_of(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}
