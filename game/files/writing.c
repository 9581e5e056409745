#include "game/files/writing.h"

#include "ai/base/file.h"
#include "game/files/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
};

char *unused_path(const char *stem, const char *ending)
{
    char *path = bt_format("%s%s", stem, ending);
    for (int number = 2; file_exists(path); number++) {
        free(path);
        path = bt_format("%s-%d%s", stem, number, ending);
    }
    return path;
}

/* The XDG specification says that its folders should be private to the user. */
static mode_t mode_for_folders_of(const char *path)
{
    char *data = user_path(USER_DATA, "");
    char *state = user_path(USER_STATE, "");
    const bool is_private = path_within(path, data) || path_within(path, state);
    free(state);
    free(data);
    return is_private ? 0700 : 0777;
}

void make_folders_for(const char *path)
{
    const mode_t mode = mode_for_folders_of(path);
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        char *folder = bt_format("%.*s", (int)(slash - path), path);
        mkdir(folder, mode); // a failure here is reported by the write that follows
        free(folder);
    }
}

static bool write_text(FILE *stream, const void *text)
{
    fputs(text, stream);
    return true;
}

/* Writes the content, syncs the file and closes the descriptor. Returns 0, or an errno value. */
static int write_all(int descriptor, WriteContent *write, const void *content)
{
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return errno;
    if (!write(file, content)) {
        fclose(file);
        return ECANCELED;
    }
    const bool is_written = fflush(file) == 0 && !ferror(file) && fsync(descriptor) == 0;
    const int error = is_written ? 0 : errno ? errno : EIO;
    return fclose(file) != 0 && error == 0 ? errno : error;
}

static char *problem_with(const char *path, int error)
{
    if (error == ECANCELED)
        return bt_format("you stopped it, and no file was changed");
    return error == 0 ? NULL : bt_format("cannot write %s: %s", path, strerror(error));
}

int write_new_file(const char *path, WriteContent *write, const void *content)
{
    make_folders_for(path);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const int error = write_all(descriptor, write, content);
    if (error != 0 && descriptor >= 0)
        unlink(path);
    return error;
}

char *create_file(const char *path, const char *text)
{
    return problem_with(path, write_new_file(path, write_text, text));
}

/* Does not sync the file, because that can be slow. The text still survives a crash of the
 * program. */
int append_to_file(const char *path, const char *text)
{
    const int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const off_t old_size = lseek(descriptor, 0, SEEK_END);
    int error = dprintf(descriptor, "%s", text) < 0 ? errno : 0;
    if (error != 0 && ftruncate(descriptor, old_size) != 0)
        error = errno;
    close(descriptor);
    return error;
}

/* Follows symbolic links to the final path, which need not exist. Caller frees. */
static char *link_target(const char *path)
{
    char *target = bt_duplicate_text(path);
    char next[PATH_MAX];
    ssize_t length = 0;
    for (int links = 0; links < MOST_LINKS && (length = readlink(target, next, sizeof next)) > 0;
         links++) {
        const int folder_length = next[0] == '/' ? 0 : (int)(bt_path_name(target) - target);
        char *further = bt_format("%.*s%.*s", folder_length, target, (int)length, next);
        free(target);
        target = further;
    }
    return target;
}

/* Syncs the folder, so that a rename survives a power cut. */
static void sync_folder_of(const char *path)
{
    char *folder = path_folder(path);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

static const char *volatile unfinished_file;

static void remove_unfinished_and_die(int number)
{
    unlink(unfinished_file);
    signal(number, SIG_DFL);
    raise(number);
}

/* Installs `fresh` for each terminating signal whose current handler is `old`. */
static void swap_handlers(void (*old)(int), void (*fresh)(int))
{
    static const int endings[] = {SIGHUP, SIGTERM, SIGINT, SIGQUIT};
    for (int i = 0; i < BT_COUNT(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler == old)
            sigaction(endings[i], &(struct sigaction){.sa_handler = fresh}, NULL);
    }
}

/* Gives the temporary file the old file's permissions and owner. Returns false if a rename must not
 * be used, because the owner cannot be set or the old file has hard links. */
static bool match_old_file(int descriptor, const struct stat *old)
{
    if (!old) {
        const mode_t mask = umask(0);
        umask(mask);
        fchmod(descriptor, 0666 & ~mask);
        return true;
    }
    fchmod(descriptor, old->st_mode & 0777);
    return old->st_nlink == 1 && fchown(descriptor, old->st_uid, old->st_gid) == 0;
}

static bool copy_stream(FILE *stream, const void *source)
{
    char piece[BUFSIZ];
    for (size_t length = 0; (length = fread(piece, 1, sizeof piece, (FILE *)source)) > 0;)
        fwrite(piece, 1, length, stream);
    return !ferror((FILE *)source);
}

char *copy_file(const char *source_path, const char *path)
{
    FILE *source = fopen(source_path, "r");
    if (!source)
        return bt_format("cannot read %s: %s", source_path, strerror(errno));
    const int error = write_new_file(path, copy_stream, source);
    fclose(source);
    return problem_with(path, error);
}

/* Overwrites `path` with the contents of `source_path`. Returns 0, or an errno value. */
static int copy_in_place(const char *source_path, const char *path)
{
    FILE *source = fopen(source_path, "r");
    if (!source)
        return errno;
    const int error = write_all(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC), copy_stream, source);
    fclose(source);
    return error;
}

/* `target` is `path` after following symbolic links. `old` is the existing file's stat, or NULL. */
static char *write_through_temporary(const char *path, const char *target, WriteContent *write,
                                     const void *content, const struct stat *old)
{
    make_folders_for(target);
    char *temporary = bt_format("%s.XXXXXX", target);
    const int descriptor = mkstemp(temporary);
    unfinished_file = temporary;
    swap_handlers(SIG_DFL, remove_unfinished_and_die);
    const bool can_rename = descriptor >= 0 && match_old_file(descriptor, old);
    int error = write_all(descriptor, write, content);
    swap_handlers(remove_unfinished_and_die, SIG_DFL);

    const bool copies = error == 0 && !can_rename;
    if (copies)
        error = copy_in_place(temporary, target);
    else if (error == 0 && rename(temporary, target) != 0)
        error = errno;

    char *problem = NULL;
    if (copies && error != 0) {
        problem = bt_format("cannot write %s: %s; the new text is in %s", path, strerror(error),
                            temporary);
    } else {
        problem = problem_with(path, error);
        if (descriptor >= 0)
            unlink(temporary); // does nothing if it has been renamed
    }
    free(temporary);
    sync_folder_of(target);
    return problem;
}

char *replace_file(const char *path, const char *text)
{
    return replace_file_by(path, write_text, text);
}

char *replace_file_by(const char *path, WriteContent *write, const void *content)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return bt_format("cannot write %s: it is not a plain file", path);
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return problem_with(path, errno);
    char *target = link_target(path);
    char *problem = write_through_temporary(path, target, write, content, exists ? &old : NULL);
    free(target);
    return problem;
}
