#include "game/files/folders.h"

#include "ai/base/file.h"
#include "game/files/writing.h"

#include <stdlib.h>
#include <string.h>

/* The source folder that contains this program (caller frees). The folder may have moved since the
 * build. Returns NULL if there is no such folder, or if the program's path is unknown. */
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

char *shipped_name(const char *path)
{
    char *top = shipped_path("");
    char *root = path_folder(top);
    char *folder = path_folder(path);
    const char *part = path_within(folder, root);
    const bool is_shipped = part && (path_within(part, "trees/") || path_within(part, "maps/"));
    char *name = is_shipped ? path_join(part, bt_path_name(path)) : NULL;
    free(folder);
    free(root);
    free(top);
    return name;
}

static void copy_shipped_file(const char *source, const char *target, Copying *copying)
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
    static const char *const parts[][2] = {{"trees", TREE_SCHEMA}, {"maps", "map.schema.json"}};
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
            copy_shipped_file(files.items[i], target, &copying);
        free(target);
    }
    free(root);
    paths_release(&files);
    return copying;
}
