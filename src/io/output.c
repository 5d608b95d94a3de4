#include "io/output.h"

#include "io/temporary.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct destination {
    char path[PATH_MAX]; /* with links followed, even to a file that is not there yet */
    bool exists;
    struct stat status;
} destination;

bool io_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

/* With its final slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool fail_with(int code, io_error *error) { return io_fail(error, "%s", strerror(code)); }

static bool follow_links(const char *path, char resolved[PATH_MAX], io_error *error) {
    char next[PATH_MAX];
    size_t length = strlen(path), kept = 0;
    for (int hops = 0; hops < 40; hops++) {
        if (kept + length >= PATH_MAX)
            return fail_with(ENAMETOOLONG, error);
        memcpy(resolved + kept, path, length);
        resolved[kept + length] = '\0';
        ssize_t found = readlink(resolved, next, sizeof next);
        if (found <= 0)
            return true;
        path = next;
        length = (size_t)found;
        kept = next[0] == '/' ? 0 : (size_t)folder_length(resolved);
    }
    return fail_with(ELOOP, error);
}

static bool find_destination(const char *path, destination *to, io_error *error) {
    if (!follow_links(path, to->path, error))
        return false;
    to->exists = stat(to->path, &to->status) == 0;
    if (!to->exists && (errno != ENOENT || !path[0]))
        return fail_with(errno, error);
    if (to->exists && S_ISDIR(to->status.st_mode))
        return fail_with(EISDIR, error);
    if (to->exists && !S_ISREG(to->status.st_mode))
        return io_fail(error, "this is a pipe or device, not a file");
    if (to->exists && access(to->path, W_OK) != 0)
        return fail_with(errno, error);
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(to->path), to->path);
    if (access(folder, W_OK | X_OK) != 0)
        return errno == ENOENT ? io_fail(error, "its directory does not exist")
                               : fail_with(errno, error);
    return true;
}

bool io_check_output(const char *path, io_error *error) {
    destination to = {0};
    return find_destination(path, &to, error) || io_fail_in(error, "%s: cannot write", path);
}

static bool find_folder(const char *path, struct stat *status) {
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    return stat(folder, status) == 0;
}

bool io_is_same_file(const char *a, const char *b) {
    char first[PATH_MAX], second[PATH_MAX];
    struct stat here, there;
    io_error ignored;
    return follow_links(a, first, &ignored) && follow_links(b, second, &ignored) &&
           strcmp(first + folder_length(first), second + folder_length(second)) == 0 &&
           find_folder(first, &here) && find_folder(second, &there) &&
           here.st_dev == there.st_dev && here.st_ino == there.st_ino;
}

bool io_prepare_folder(const char *path, io_error *error) {
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return io_fail(error, "%s: cannot make this folder: %s", folder, strerror(errno));
    }
    io_temporary_sweep(folder);
    return true;
}

static bool write_and_close(FILE *file, io_writer *writer, const void *content, io_error *error) {
    errno = 0;
    bool ok = writer(file, content, error);
    /* The system's reason is clearer than a library's "write error". */
    bool is_full = errno == ENOSPC || errno == EFBIG || errno == EDQUOT;
    if (ferror(file) || (!ok && is_full))
        ok = fail_with(errno ? errno : EIO, error);
    if (fclose(file) != 0 && ok)
        ok = fail_with(errno, error);
    return ok;
}

static bool replace(destination *to, io_writer *writer, const void *content, io_error *error) {
    io_temporary temporary;
    FILE *file = io_temporary_create(&temporary, to->path, folder_length(to->path));
    if (!file)
        return fail_with(errno, error);
    if (to->exists)
        fchmod(fileno(file), to->status.st_mode & 0777);
    bool is_written = write_and_close(file, writer, content, error);
    return io_temporary_finish(&temporary, is_written ? to->path : NULL) ||
           (is_written && fail_with(errno, error));
}

bool io_write_file(const char *path, io_writer *writer, const void *content, io_error *error) {
    destination to = {0};
    return (find_destination(path, &to, error) && replace(&to, writer, content, error)) ||
           io_fail_in(error, "%s: cannot write", path);
}
