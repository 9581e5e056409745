#include "game/files/search_paths.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/files/folders.h"
#include "game/files/shipped.h"

#include <stdlib.h>
#include <string.h>

/* Takes over `folder`. The user's copy of an installed folder comes before it. */
static void add_folder(Paths *folders, char *folder)
{
    char *copy = users_copy_of(*folder ? folder : ".");
    if (copy)
        *BT_PUSH(*folders) = copy;
    *BT_PUSH(*folders) = folder;
}

Paths creature_folders(const Paths *first, const char *map_path)
{
    Paths folders = {0};
    for (int i = 0; first && i < first->count; i++)
        paths_add(&folders, first->items[i]);
    if (map_path) {
        add_folder(&folders, bt_path_beside(map_path, ""));
        add_folder(&folders, bt_path_beside(map_path, "../trees"));
        add_folder(&folders,
                   bt_path_beside(map_path, "../../trees")); // for maps/lessons/ and the like
    }
    add_folder(&folders, shipped_path("trees"));
    return folders;
}

bool is_map_file(const char *path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *document = bt_document_load(path, MAX_MAP_MEBIBYTES, ignored);
    const bool is_map = document && (bt_json_field(document->root, "rows") ||
                                     bt_json_field(document->root, "levels"));
    bt_document_destroy(document);
    bt_diagnostics_destroy(ignored);
    return is_map;
}

char *find_named_file(const char *folder, const char *name)
{
    // A name cannot reach into other folders, or mean a file that a listing would pass over.
    if (!*name || *name == '.' || strchr(name, '/') || has_ending(name, ".schema"))
        return NULL;
    char ending[] = "json";
    for (unsigned capitals = 0; capitals < 1U << strlen(ending); capitals++) {
        for (size_t i = 0; ending[i]; i++)
            ending[i] = (capitals >> i & 1 ? "JSON" : "json")[i];
        char *file = bt_format("%s.%s", name, ending);
        char *path = path_join(folder, file);
        free(file);
        if (file_exists(path) && !is_map_file(path))
            return path;
        free(path);
    }
    return NULL;
}
