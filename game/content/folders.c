#include "game/content/folders.h"

#include "ai/core/text.h"
#include "ai/load/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

void paths_add(Paths *paths, const char *path)
{
    *BT_PUSH(*paths) = bt_duplicate_text(path);
}

bool paths_contain(const Paths *paths, const char *path)
{
    for (int i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0)
            return true;
    }
    return false;
}

void paths_release(Paths *paths)
{
    for (int i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (Paths){0};
}

bool has_ending(const char *name, const char *ending)
{
    const size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

char *path_join(const char *folder, const char *name)
{
    return bt_format("%s%s%s", folder, !*folder || has_ending(folder, "/") ? "" : "/", name);
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *path_stem(const char *path)
{
    const char *name = bt_path_name(path);
    return bt_format("%.*s",
                     (int)(strlen(name) - (has_ending(name, ".json") ? strlen(".json") : 0)), name);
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
