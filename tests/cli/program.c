#include "program.h"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char scratch[] = "scratch-XXXXXX";

int enter_scratch(void **state) {
    (void)state;
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static size_t visit_files(int (*visit)(const char *)) {
    DIR *folder = opendir(".");
    size_t count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder)); count++)
        if (visit)
            visit(entry->d_name);
    if (folder)
        closedir(folder);
    return count;
}

size_t count_files(void) { return visit_files(NULL); }

int leave_scratch(void **state) {
    (void)state;
    if (strstr(scratch, "XXXXXX"))
        return -1;
    visit_files(unlink);
    return chdir("..") == 0 ? rmdir(scratch) : -1;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

size_t read_text(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t length = fread(text, 1, size - 1, file);
    text[length] = '\0';
    fclose(file);
    return length;
}

void link_sample(const char *name) {
    test_path path = sample_file(name);
    const char *own_name = strrchr(name, '/') + 1;
    unlink(own_name);
    assert_int_equal(symlink(path.text, own_name), 0);
}

static int spawn(const char *out, const char *arguments) {
    char line[1024], program[] = BRUME_PROGRAM, *argv[64] = {program};
    snprintf(line, sizeof line, "%s", arguments);
    size_t count = 1;
    for (char *word = strtok(line, " "); word && count + 1 < COUNT(argv); word = strtok(NULL, " "))
        argv[count++] = word;

    const int mode = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, mode, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", mode, 0600);
    pid_t child = 0;
    int status = posix_spawn(&child, program, &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(status, 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static outcome latest;

const outcome *run_brume_into(const char *out, int expected_status, const char *arguments) {
    latest.status = spawn(out, arguments);
    latest.out[0] = '\0';
    read_text("stderr", latest.err, sizeof latest.err);
    /* A sanitizer exits with 1, as bad input does. */
    if (latest.status != expected_status || strstr(latest.err, "Sanitizer") ||
        strstr(latest.err, "runtime error"))
        fail_msg("brume %s\nexited with %d, not %d:\n%s", arguments, latest.status, expected_status,
                 latest.err);
    return &latest;
}

const outcome *run_brume(int expected_status, const char *arguments) {
    run_brume_into("stdout", expected_status, arguments);
    read_text("stdout", latest.out, sizeof latest.out);
    return &latest;
}
