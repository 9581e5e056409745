/* Writing files so that a failure costs nothing that was there before. */
#include "ai/core/text.h"
#include "ai/load/file.h"
#include "game/content/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *user_folder(const char *variable, const char *under_home)
{
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    if (chosen && *chosen == '/')
        return path_join(chosen, "bestiary");
    return bt_format("%s/%s/bestiary", home && *home ? home : ".", under_home);
}

static void make_folders_for(const char *path)
{
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        char *folder = bt_format("%.*s", (int)(slash - path), path);
        mkdir(folder, 0777); // if this fails, so does the write, with the reason
        free(folder);
    }
}

/* Closes the descriptor. Gives 0, or the error's number. */
static int write_all(int descriptor, const char *text)
{
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return errno;
    const bool is_written = fputs(text, file) >= 0 && fflush(file) == 0 && fsync(descriptor) == 0;
    const int error = is_written ? 0 : errno;
    return fclose(file) != 0 && error == 0 ? errno : error;
}

static char *problem_with(const char *path, int error)
{
    return error == 0 ? NULL : bt_format("cannot write %s: %s", path, strerror(error));
}

char *create_file(const char *path, const char *text)
{
    make_folders_for(path);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const int error = write_all(descriptor, text);
    if (error != 0 && descriptor >= 0)
        unlink(path);
    return problem_with(path, error);
}

char *replace_file(const char *path, const char *text)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return bt_format("cannot write %s: it is not a plain file", path);
    make_folders_for(path);
    char *temporary = bt_format("%s.XXXXXX", path);
    int error = write_all(mkstemp(temporary), text);
    if (error == 0 && rename(temporary, path) != 0)
        error = errno;
    if (error != 0)
        unlink(temporary);
    free(temporary);

    char *folder = bt_path_beside(path, "."); // so that the rename itself survives a power cut
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
    return problem_with(path, error);
}
