#include "io/temporary.h"

#include "io/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static io_temporary *unfinished;

static bool is_named(int file, int folder, const char *name) {
    struct stat held, named;
    return fstat(file, &held) == 0 && fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) == 0 &&
           held.st_ino == named.st_ino;
}

/* Unlike mkstemp, this gives a new file the permissions that the umask allows. Where there are no
 * locks the file does without, since nothing can sweep it there either. */
static FILE *create(io_temporary *t, const char *folder, int length) {
    for (int attempt = 0; attempt < 10000; attempt++) {
        snprintf(t->path, sizeof t->path, "%.*s.brume-%ld-%d.tmp", length, folder, (long)getpid(),
                 attempt);
        t->lock = open(t->path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (t->lock < 0 && errno == EEXIST)
            continue;
        if (t->lock < 0)
            return NULL;
        flock(t->lock, LOCK_EX);
        if (!is_named(t->lock, AT_FDCWD, t->path)) { /* swept before it was locked */
            close(t->lock);
            continue;
        }
        FILE *file = fdopen(dup(t->lock), "wb+");
        if (!file) {
            unlink(t->path);
            close(t->lock);
            errno = EMFILE;
        }
        return file;
    }
    return NULL;
}

FILE *io_temporary_create(io_temporary *t, const char *folder, int length) {
    pthread_mutex_lock(&guard);
    FILE *file = create(t, folder, length);
    if (file) {
        t->next = unfinished;
        unfinished = t;
    }
    pthread_mutex_unlock(&guard);
    return file;
}

bool io_temporary_finish(io_temporary *t, const char *path) {
    pthread_mutex_lock(&guard);
    bool is_kept = path && rename(t->path, path) == 0;
    int reason = errno;
    if (!is_kept)
        unlink(t->path);
    close(t->lock);
    io_temporary **link = &unfinished;
    while (*link != t)
        link = &(*link)->next;
    *link = t->next;
    pthread_mutex_unlock(&guard);
    errno = reason;
    return is_kept;
}

void io_temporary_sweep(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (fnmatch(".brume-[0-9]*-[0-9]*.tmp", entry->d_name, 0) != 0)
            continue;
        int file = openat(dirfd(listing), entry->d_name, O_RDWR | O_NOFOLLOW | O_NONBLOCK);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0 && is_named(file, dirfd(listing), entry->d_name))
            unlinkat(dirfd(listing), entry->d_name, 0);
        close(file);
    }
    closedir(listing);
}

/* It keeps the guard, so that no other file is begun before the signal ends the process. */
static void *await_signal(void *signals) {
    int number;
    if (sigwait(signals, &number) != 0)
        return NULL;
    pthread_mutex_lock(&guard);
    for (const io_temporary *t = unfinished; t; t = t->next)
        unlink(t->path);
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(number);
    _exit(128 + number); /* a container's first process is not ended by its own signal */
}

void io_clean_up_on_signals(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    static sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, endings[i]);
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    if (pthread_create(&thread, NULL, await_signal, &signals) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
