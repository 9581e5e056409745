#include "game/content/file_kinds.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/tree_files.h"
#include "game/files/folders.h"
#include "game/files/search_paths.h"

#include <stdlib.h>

enum {
    MOST_BASES = 16,
    ANY_KIND = (1 << KIND_COUNT) - 1,
    ANY_THING = ANY_KIND & ~(1 << KIND_CREATURE),
};

/* A bit for each Kind that it may be. */
static unsigned kinds_of_file(const Paths *folders, const char *path, int depth)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *file =
        path && depth <= MOST_BASES ? bt_document_load(path, BT_MAX_FILE_MEBIBYTES, ignored) : NULL;
    bt_diagnostics_destroy(ignored);
    if (!file)
        return ANY_KIND;
    unsigned kinds = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        kinds |= bt_json_field(file->root, kind_names[kind]) ? 1U << kind : 0;
    const char *base = bt_json_text(file->root, "extends");
    if (kinds == 0 && *base) {
        char *found = lies_beside(path, base) ? bt_path_beside(path, base)
                                              : find_in_folders(folders, path, base);
        kinds = kinds_of_file(folders, found, depth + 1);
        free(found);
    }
    bt_document_destroy(file);
    return kinds;
}

bool file_describes(const Paths *folders, const char *path, Kind kind)
{
    return kinds_of_file(folders, path, 0) >> kind & 1;
}

bool file_has_body(const Paths *folders, const char *path)
{
    return kinds_of_file(folders, path, 0) != 0;
}

/* Each folder, and for a thing its things/ before it. */
static Paths places_for(const Paths *folders, Kind kind)
{
    Paths places = {0};
    for (int i = 0; i < folders->count; i++) {
        if (kind != KIND_CREATURE)
            *BT_PUSH(places) = path_join(folders->items[i], THINGS_FOLDER);
        paths_add(&places, folders->items[i]);
    }
    return places;
}

char *find_file_of_kind(const Paths *folders, Kind kind, const char *name)
{
    Paths places = places_for(folders, kind);
    char *found = NULL;
    for (int i = 0; i < places.count && !found; i++) {
        char *path = find_named_file(places.items[i], name);
        const unsigned kinds = path ? kinds_of_file(folders, path, 0) : 0;
        if (path && (kinds >> kind & 1 || (kind == KIND_CREATURE && !(kinds & ANY_THING))))
            found = path;
        else
            free(path);
    }
    paths_release(&places);
    return found;
}

char *find_file_beside(const char *path, Kind kind, const char *name)
{
    char *folder = bt_path_beside(path, ".");
    char *found = find_file_of_kind(&(Paths){&folder, 1, 1}, kind, name);
    free(folder);
    return found;
}

Paths files_where_kind_lives(const Paths *folders, Kind kind)
{
    Paths places = places_for(folders, kind);
    Paths files = {0};
    for (int i = 0; i < places.count; i++)
        list_json_files(&files, places.items[i], false);
    paths_release(&places);
    return files;
}

Paths names_of_starting_items(const Paths *folders)
{
    Paths files = {0};
    for (int i = 0; i < folders->count; i++) {
        char *things = path_join(folders->items[i], THINGS_FOLDER);
        list_json_files(&files, things, false);
        free(things);
    }
    Paths names = {0};
    BtDiagnostics *ignored = bt_diagnostics_create();
    for (int i = 0; i < files.count; i++) {
        BtDocument *file = bt_document_load(files.items[i], BT_MAX_FILE_MEBIBYTES, ignored);
        if (file && bt_json_field(bt_json_field(file->root, "item"), "starts"))
            *BT_PUSH(names) = path_stem(files.items[i]);
        bt_document_destroy(file);
    }
    bt_diagnostics_destroy(ignored);
    paths_release(&files);
    return names;
}
