/* Preloaded into a test's process, this fills the disk under one folder at a chosen step.
 *
 * A step is any call that a full disk can fail: creating, writing, syncing or renaming. SQLite and
 * Python both go through here. full_disk_steps.py compiles it, and sets the variables. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>
#include <unistd.h>

char disk_folder[PATH_MAX]; /* empty while nothing is to fail */
long disk_steps, disk_first_failure, disk_last_failure;

static int path_fails(const char *path) {
    if (!disk_folder[0] || strncmp(path, disk_folder, strlen(disk_folder))) return 0;
    long step = __atomic_fetch_add(&disk_steps, 1, __ATOMIC_SEQ_CST);
    if (step < disk_first_failure || step > disk_last_failure) return 0;
    errno = ENOSPC;
    return 1;
}

static int file_fails(int file) {
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return disk_folder[0] && readlink(link, path, sizeof path - 1) > 0 && path_fails(path);
}

#define FAILING(type, name, parameters, arguments, fails)                  \
    type name parameters {                                                 \
        if (fails) return -1;                                              \
        return ((type(*) parameters)dlsym(RTLD_NEXT, #name)) arguments;    \
    }

FAILING(ssize_t, write, (int f, const void *b, size_t n), (f, b, n), file_fails(f))
FAILING(ssize_t, pwrite64, (int f, const void *b, size_t n, off64_t at), (f, b, n, at), file_fails(f))
FAILING(ssize_t, sendfile64, (int f, int from, off64_t *at, size_t n), (f, from, at, n), file_fails(f))
FAILING(int, mkdir, (const char *path, mode_t mode), (path, mode), access(path, F_OK) && path_fails(path))
FAILING(int, rename, (const char *from, const char *to), (from, to), path_fails(to))

/* Nothing here is ever unplugged, so a sync that succeeds need not wait for the disk. */
int fsync(int file) { return -file_fails(file); }
int fdatasync(int file) { return -file_fails(file); }

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    if (flags & O_CREAT && access(path, F_OK) && path_fails(path)) return -1;
    return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, "open64"))(path, flags, mode);
}
