#include "game/files/shipped.h"

#include "ai/base/file.h"
#include "game/files/folders.h"
#include "game/files/search_paths.h"
#include "game/files/writing.h"

#include <stdlib.h>
#include <string.h>

/* The source folder in which this program lies, since that may have been moved or copied since it
 * was built. To free; NULL if it lies in none, or the system does not say. */
static char *source_around_program(void)
{
    char *folder = realpath("/proc/self/exe", NULL);
    for (char *slash; folder && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        char *landmark = bt_format("%s/game/main.c", folder);
        const bool is_source = file_exists(landmark);
        free(landmark);
        if (is_source)
            return folder;
    }
    free(folder);
    return NULL;
}

char *shipped_path(const char *name)
{
    char *source = is_installed ? NULL : source_around_program();
    char *path = path_join(source ? source : shipped_folder, name);
    free(source);
    return path;
}

/* What follows `folder` in `path`, from the slash on; or NULL if it does not lie there. */
static const char *part_within(const char *path, const char *folder)
{
    const bool is_within =
        strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
    return is_within ? path + strlen(folder) : NULL;
}

/* With PREFIX=~/.local the usual place for the copies is where the originals are, and the next
 * install would overwrite them. So they have a folder of their own within it. */
static char *edited_folder(void)
{
    char *data = user_folder("XDG_DATA_HOME", ".local/share");
    char *folder = path_join(data, "edited");
    free(data);
    return folder;
}

bool is_users_copy(const char *path)
{
    char *folder = edited_folder();
    const bool is_copy = part_within(path, folder) != NULL;
    free(folder);
    return is_copy;
}

char *users_copy_of(const char *path)
{
    char *root = is_installed ? realpath(shipped_folder, NULL) : NULL;
    char *real = root ? realpath(path, NULL) : NULL;
    const char *part = real ? part_within(real, root) : NULL;
    char *copy = NULL;
    if (part && (strncmp(part, "/trees", strlen("/trees")) == 0 ||
                 strncmp(part, "/maps", strlen("/maps")) == 0)) {
        char *folder = edited_folder();
        copy = bt_format("%s%s", folder, part);
        free(folder);
    }
    free(real);
    free(root);
    return copy;
}

static void copy_file(const char *source, const char *target, Copying *copying)
{
    if (file_exists(target)) {
        copying->kept++;
        return;
    }
    const BtFileContent content = bt_file_read(source, MAX_MAP_MEBIBYTES);
    copying->problem = content.bytes ? create_file(target, content.bytes)
                                     : bt_format("cannot read %s: %s", source, content.problem);
    copying->written += !copying->problem;
    free(content.bytes);
}

Copying copy_shipped(const char *folder, bool with_maps)
{
    static const char *const parts[][2] = {{"trees", "tree.schema.json"},
                                           {"maps", "map.schema.json"}};
    Paths files = {0};
    for (int i = 0; i < BT_COUNT(parts); i++) {
        char *part = shipped_path(parts[i][0]);
        list_json_files(&files, part, true);
        *BT_PUSH(files) = path_join(part, parts[i][1]);
        free(part);
    }
    *BT_PUSH(files) = shipped_path("maps/dungeon.schema.json");
    char *root = shipped_path("");
    Copying copying = {0};
    for (int i = 0; i < files.count && !copying.problem; i++) {
        char *target = bt_format("%s/%s", folder, files.items[i] + strlen(root));
        if (with_maps || !is_map_file(files.items[i]))
            copy_file(files.items[i], target, &copying);
        free(target);
    }
    free(root);
    paths_release(&files);
    return copying;
}
