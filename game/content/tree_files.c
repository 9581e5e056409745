#include "game/content/tree_files.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/file_kinds.h"
#include "game/files/folders.h"
#include "game/files/search_paths.h"

#include <stdlib.h>
#include <string.h>

bool is_own_name(const char *from, const char *name)
{
    char *beside = bt_path_beside(from, name);
    const bool is_own = strcmp(beside, from) == 0 || is_same_file(beside, from);
    free(beside);
    return is_own;
}

bool lies_beside(const char *from, const char *name)
{
    char *beside = bt_path_beside(from, name);
    const bool is_there = file_exists(beside) && !is_map_file(beside);
    free(beside);
    return is_there && !is_own_name(from, name);
}

static char *path_in(const char *folder, bool among_things, const char *name)
{
    char *inside = path_join(folder, among_things ? THINGS_FOLDER "/file" : "file");
    char *path = bt_path_beside(inside, name);
    free(inside);
    return path;
}

char *find_in_folders(const Paths *folders, const char *from, const char *name)
{
    char *found = NULL;
    bool has_passed_it = false;
    for (int i = 0; i < 2 * folders->count; i++) {
        char *path = path_in(folders->items[i / 2], i % 2 == 1, name);
        const bool is_from = is_same_file(path, from);
        if (is_from && !has_passed_it) { // any earlier one may be what extends this
            has_passed_it = true;
            free(found);
            found = NULL;
        } else if (!found && !is_from && file_exists(path) && !is_map_file(path)) {
            found = bt_duplicate_text(path);
        }
        free(path);
    }
    return found;
}

typedef struct {
    const Paths *folders;
    BtArena paths;
} LoneLoad;

static const char *locate(void *context, const char *from, const char *name)
{
    LoneLoad *load = context;
    if (lies_beside(from, name))
        return NULL;
    return bt_arena_adopt(&load->paths, find_in_folders(load->folders, from, name));
}

Paths library_names(const Paths *folders)
{
    Paths files = {0};
    for (int i = 0; i < folders->count; i++) {
        char *library = path_join(folders->items[i], "lib");
        list_json_files(&files, library, false);
        free(library);
    }
    Paths names = {0};
    for (int i = 0; i < files.count; i++) {
        char *name = path_join("lib", bt_path_name(files.items[i]));
        if (!paths_contain(&names, name))
            paths_add(&names, name);
        free(name);
    }
    paths_release(&files);
    return names;
}

char *library_about(const Paths *folders, const char *name)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *file = NULL;
    for (int i = 0; i < folders->count && !file; i++) {
        char *path = path_join(folders->items[i], name);
        file = bt_document_load(path, BT_MAX_FILE_MEBIBYTES, ignored);
        free(path);
    }
    char *about = bt_duplicate_text(bt_json_text(file ? file->root : NULL, "about"));
    bt_document_destroy(file);
    bt_diagnostics_destroy(ignored);
    return about;
}

BtTree *load_lone_tree(BtRegistry *registry, const Paths *folders, const char *path,
                       bool without_params, BtDiagnostics *diagnostics)
{
    Paths usual = creature_folders(NULL, path);
    LoneLoad load = {.folders = folders ? folders : &usual};
    const BtLoadOptions options = {.context = &load,
                                   .without_params = without_params,
                                   .locate = locate,
                                   .host_fields = &kind_names[KIND_OBJECT]};
    BtTree *tree = bt_tree_load_with(registry, path, &options, diagnostics);
    bt_arena_release(&load.paths);
    paths_release(&usual);
    return tree;
}
