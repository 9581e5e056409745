#include "game/content/folders.h"

#include "ai/core/text.h"
#include "ai/load/file.h"
#include "ai/load/json.h"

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

char *shipped_path(const char *name)
{
    return path_join(shipped_folder, name);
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

Paths creature_folders(const Paths *first, const char *map_path)
{
    Paths folders = {0};
    for (int i = 0; first && i < first->count; i++)
        paths_add(&folders, first->items[i]);
    if (map_path) {
        *BT_PUSH(folders) = bt_path_beside(map_path, "");
        *BT_PUSH(folders) = bt_path_beside(map_path, "../trees");
        *BT_PUSH(folders) =
            bt_path_beside(map_path, "../../trees"); // for maps/lessons/ and the like
    }
    *BT_PUSH(folders) = shipped_path("trees");
    return folders;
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

/* A map may share its name with the creature that it shows. */
static bool is_map_file(const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *document = bt_document_load(path, MAX_MAP_MEBIBYTES, ignored);
    const bool is_map = document && bt_json_field(document->root, "rows");
    bt_document_destroy(document);
    bt_diagnostics_destroy(ignored);
    return is_map;
}

/* NAME.json in that folder, with its ending in any letter case; or NULL. */
static char *find_in_folder(const char *folder, const char *name)
{
    char ending[] = "json";
    for (unsigned capitals = 0; capitals < 1U << strlen(ending); capitals++) {
        for (size_t i = 0; ending[i]; i++)
            ending[i] = (capitals >> i & 1 ? "JSON" : "json")[i];
        char *file = bt_format("%s.%s", name, ending);
        char *path = path_join(folder, file);
        free(file);
        struct stat status;
        if (lstat(path, &status) == 0 && !is_folder(path) && !is_map_file(path))
            return path;
        free(path);
    }
    return NULL;
}

char *find_creature_file(const Paths *folders, const char *name)
{
    // A name cannot reach into other folders, or mean a file that a listing would pass over.
    if (!*name || *name == '.' || strchr(name, '/') || has_ending(name, ".schema"))
        return NULL;
    char *found = NULL;
    for (int i = 0; i < folders->count && !found; i++)
        found = find_in_folder(folders->items[i], name);
    return found;
}
