#include "game/files/folders.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/random.h"
#include <bestiary/tools.h>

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
    return strcmp(a, b) == 0 || (stat(a, &one) == 0 && stat(b, &other) == 0 &&
                                 one.st_dev == other.st_dev && one.st_ino == other.st_ino);
}

bool paths_contain_file(const Paths *paths, const char *path)
{
    bool contains = paths_contain(paths, path); // usually enough, and it needs no system call
    for (int i = 0; i < paths->count && !contains; i++)
        contains = is_same_file(paths->items[i], path);
    return contains;
}

bool is_map_file(const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *file = bt_document_load(path, MAX_MAP_MEBIBYTES, ignored);
    const bool is_map =
        file && (bt_json_field(file->root, "rows") || bt_json_field(file->root, "levels"));
    bt_document_destroy(file);
    bt_diagnostics_destroy(ignored);
    return is_map;
}

struct timespec file_time(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
#ifdef __APPLE__
    return status.st_mtimespec;
#else
    return status.st_mtim;
#endif
}

bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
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

char *user_path(UserFolder folder, const char *name)
{
    const char *chosen = getenv(folder == USER_DATA ? "XDG_DATA_HOME" : "XDG_STATE_HOME");
    if (chosen && *chosen == '/')
        return bt_format("%s%sbestiary/%s", chosen, has_ending(chosen, "/") ? "" : "/", name);
    const char *home = getenv("HOME");
    return bt_format("%s/.local/%s/bestiary/%s", home && *home ? home : ".",
                     folder == USER_DATA ? "share" : "state", name);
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

/* The folder's entries, sorted by name, without hidden ones. */
static Paths list_entries(const char *folder)
{
    Paths paths = {0};
    struct dirent **entries = NULL;
    const int count = scandir(*folder ? folder : ".", &entries, NULL, by_name);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            *BT_PUSH(paths) = path_join(folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

void list_json_files(Paths *files, const char *folder, bool with_subfolders)
{
    Paths entries = list_entries(folder);
    for (int i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        if (is_folder(path)) {
            if (with_subfolders && !is_link(path)) // a symbolic link could form a loop
                list_json_files(files, path, true);
        } else if (has_ending(path, ".json") && !has_ending(path, ".schema.json")) {
            paths_add(files, path);
        }
    }
    paths_release(&entries);
}

Paths list_subfolders(const char *folder)
{
    Paths entries = list_entries(folder);
    Paths folders = {0};
    for (int i = 0; i < entries.count; i++) {
        if (is_folder(entries.items[i]))
            paths_add(&folders, entries.items[i]);
    }
    paths_release(&entries);
    return folders;
}
