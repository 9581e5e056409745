#include "game/content/loading.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/creature.h"
#include "game/content/tree_files.h"
#include "game/files/folders.h"

#include <stdlib.h>
#include <string.h>

/* One load of one creature or thing. */
typedef struct {
    ContentStore *content;
    SavedFiles *saved; // NULL unless it comes from a save
    bool is_mind_only; // a tree for the player changes the mind alone, so that no hero can cheat
    BtDiagnostics *diagnostics;
    Species *species; // once it has been read
} Loading;

/* The loader asks for files in the order in which they were saved, though their folders may have
 * moved. So it takes the first of that name that has yet to be asked for. */
static void stand_in_from_save(const Loading *loading, const char *path)
{
    for (int i = 0; i < loading->saved->count; i++) {
        SavedFile *file = &loading->saved->items[i];
        if (file->loaded_as || strcmp(bt_path_name(file->path), bt_path_name(path)) != 0)
            continue;
        file->loaded_as = bt_arena_text(&loading->content->arena, path);
        content_stand_in(loading->content, path, file->text, text_hash(file->text));
        return;
    }
}

static const char *provide(void *context, const char *path)
{
    const Loading *loading = context;
    ContentStore *content = loading->content;
    if (loading->saved)
        stand_in_from_save(loading, path);
    const StandIn *stand_in = content_find_stand_in(content, path);
    if (stand_in)
        return stand_in->text;
    char *copy = own_copy_path(&content->copies, path);
    char *text = copy ? bt_file_read(copy, BT_MAX_FILE_MEBIBYTES).bytes : NULL;
    free(copy);
    return text ? bt_arena_adopt(&content->arena, text) : NULL;
}

/* Whether the save, if any, has a file that lay beside `from`. */
static bool was_beside(const SavedFiles *saved, const char *from, const char *name)
{
    char *path = NULL;
    for (int i = 0; saved && i < saved->count && !path; i++) {
        if (saved->items[i].loaded_as && strcmp(saved->items[i].loaded_as, from) == 0)
            path = bt_path_beside(saved->items[i].path, name);
    }
    bool was_there = false;
    for (int i = 0; path && i < saved->count; i++)
        was_there |= strcmp(saved->items[i].path, path) == 0;
    free(path);
    return was_there;
}

static bool is_beside(const Loading *loading, const char *from, const char *name)
{
    char *beside = bt_path_beside(from, name);
    const bool is_known =
        was_beside(loading->saved, from, name) || content_find_stand_in(loading->content, beside);
    free(beside);
    return is_known ? !is_own_name(from, name) : lies_beside(from, name);
}

/* The saved file of that name that is next to be asked for; or else the last that was. */
static const SavedFile *saved_file_named(const SavedFiles *saved, const char *name)
{
    const SavedFile *found = NULL;
    for (int i = 1; saved && i < saved->count && (!found || found->loaded_as); i++) {
        if (strcmp(bt_path_name(saved->items[i].path), bt_path_name(name)) == 0)
            found = &saved->items[i];
    }
    return found;
}

/* Where a save has said that the file lies, or NULL. */
static const char *far_file(const Loading *loading, const char *from, const char *name)
{
    ContentStore *content = loading->content;
    for (int i = 0; i < content->far_files.count; i++) {
        const FarFile *file = &content->far_files.items[i];
        if (strcmp(file->from, from) == 0 && strcmp(file->name, name) == 0)
            return file->path;
    }
    const SavedFile *saved = saved_file_named(loading->saved, name);
    if (!saved)
        return NULL;
    const char *path = saved->loaded_as ? saved->loaded_as : saved->found_at;
    *BT_PUSH(content->far_files) =
        (FarFile){bt_arena_text(&content->arena, from), bt_arena_text(&content->arena, name), path};
    return path;
}

static const char *locate(void *context, const char *from, const char *name)
{
    const Loading *loading = context;
    if (is_beside(loading, from, name))
        return NULL;
    const char *far = far_file(loading, from, name);
    return far ? far
               : bt_arena_adopt(&loading->content->arena,
                                find_in_folders(&loading->content->folders, from, name));
}

static void note_opening(void *context, const char *path)
{
    ContentStore *content = ((const Loading *)context)->content;
    if (!paths_contain(&content->opened, path))
        paths_add(&content->opened, path);
}

static void read_body(void *context, struct BtLoader *loader, const BtTree *tree)
{
    Loading *loading = context;
    ContentStore *content = loading->content;
    const SpeciesReader reader = {content->registry, &content->arena, loading->diagnostics, loader,
                                  tree};
    loading->species = loading->is_mind_only ? creature_player(content->registry, &content->arena)
                                             : species_read(&reader, bt_tree_json(tree));
    loading->species->tree = tree;
    if (loading->is_mind_only)
        mention_items(&reader, loading->species);
}

/* A file too broken to have a tree may have mistakes in its body too, and one load reports all. */
static void check_body_alone(ContentStore *content, const char *path, BtDiagnostics *diagnostics)
{
    if (provide(&(Loading){.content = content}, path))
        return;
    BtDocument *file = bt_document_load(path, BT_MAX_FILE_MEBIBYTES, diagnostics);
    BtArena arena = {0};
    if (file)
        species_read(&(SpeciesReader){content->registry, &arena, .diagnostics = diagnostics},
                     file->root);
    bt_arena_release(&arena);
    bt_document_destroy(file);
}

const Species *load_species(ContentStore *content, SavedFiles *saved, int number, const char *path,
                            BtDiagnostics *diagnostics)
{
    const bool is_player = number == PLAYER_SPECIES;
    Loading loading = {content, saved, is_player && !content->player_is_worn,
                       .diagnostics = diagnostics};
    const BtLoadOptions options = {.provide = provide,
                                   .opening = note_opening,
                                   .context = &loading,
                                   .locate = locate,
                                   .host_fields = &kind_names[KIND_OBJECT],
                                   .read_host_fields = read_body};
    BtTree *tree = bt_tree_load_with(content->registry, path, &options, diagnostics);
    if (!tree && !loading.species)
        check_body_alone(content, path, diagnostics);
    if (!tree)
        return NULL;
    *BT_PUSH(content->trees) = tree;
    const bool is_known = number >= 0 && number < content->latest.count;
    if (is_known && content->latest.items[number]->kind != loading.species->kind) {
        bt_error(diagnostics, bt_tree_json(tree)->at,
                 "in this game it is a \"%s\", and cannot become another kind; start a new game",
                 kind_names[content->latest.items[number]->kind]);
        return NULL;
    }
    if (is_player && content->player_is_worn)
        creature_wear(loading.species);
    return loading.species;
}
