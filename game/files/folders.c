#include "game/files/folders.h"

#include "ai/base/file.h"
#include "ai/base/random.h"
#include "bestiary/inspect.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool file_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_same_file(const char *a, const char *b)
{
    struct stat one;
    struct stat other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

struct timespec file_time(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
#ifdef __APPLE__
    return (struct timespec){status.st_mtime, status.st_mtimensec};
#else
    return status.st_mtim;
#endif
}

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const struct timespec written = file_time(path);
    return bt_hash(bt_hash(status.st_ino, (uint64_t)status.st_size),
                   bt_hash((uint64_t)written.tv_sec, (uint64_t)written.tv_nsec));
}

uint64_t file_hash(const char *path)
{
    FILE *file = *bt_file_measure(path, BT_MAX_FILE_MEBIBYTES).problem ? NULL : fopen(path, "r");
    if (!file)
        return 0;
    uint64_t hash = 0;
    size_t size = 0;
    char piece[BUFSIZ];
    for (size_t length = 0; (length = fread(piece, 1, sizeof piece, file)) > 0; size += length)
        hash = bt_hash_piece(hash, piece, length);
    fclose(file);
    return bt_hash(hash, size);
}

uint64_t text_hash(const char *text)
{
    return bt_hash_bytes(0, text, strlen(text));
}

char *user_folder(const char *variable, const char *under_home)
{
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    if (chosen && *chosen == '/')
        return path_join(chosen, "bestiary");
    return bt_format("%s/%s/bestiary", home && *home ? home : ".", under_home);
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

void list_json_files(Paths *files, const char *folder, bool with_subfolders)
{
    struct dirent **entries = NULL;
    const int count = scandir(*folder ? folder : ".", &entries, NULL, by_name);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = path_join(folder, name);
        if (name[0] != '.' && is_folder(path)) {
            if (with_subfolders && !is_link(path)) // a link could lead in a circle
                list_json_files(files, path, true);
        } else if (name[0] != '.' && has_ending(name, ".json") &&
                   !has_ending(name, ".schema.json")) {
            paths_add(files, path);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}
