#include "game/session/reloader.h"

#include "ai/base/file.h"
#include "ai/load/loader.h"

#include <string.h>

static uint64_t hash_on_disk(const Library *library, const char *path)
{
    char *source = file_in_force(&library->copies, path);
    const uint64_t hash = file_hash(source, BT_MAX_FILE_MEBIBYTES);
    free(source);
    return hash;
}

static WatchedFile *find_file(const Reloader *reloader, const char *path)
{
    for (int i = 0; i < reloader->files.count; i++) {
        if (strcmp(reloader->files.items[i].path, path) == 0)
            return &reloader->files.items[i];
    }
    return NULL;
}

static void watch(Reloader *reloader, const char *path, uint64_t hash)
{
    *BT_PUSH(reloader->files) =
        (WatchedFile){.path = bt_duplicate_text(path), .loaded = hash, .seen = hash};
}

/* A tree's own copy of a file is the measure, so that an edit made before the first poll, or since
 * a save, still counts. */
static void watch_new_files(Reloader *reloader, const Library *library)
{
    while (reloader->is_broken.count < library->latest.count)
        *BT_PUSH(reloader->is_broken) = false;
    if (reloader->known_files == library->opened.count)
        return;
    reloader->known_files = library->opened.count;
    for (int i = 0; i < library->latest.count; i++) {
        const BtTree *tree = library->latest.items[i]->tree;
        for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
            const char *text = bt_tree_file_text(tree, file);
            if (!find_file(reloader, bt_tree_file_path(tree, file)))
                watch(reloader, bt_tree_file_path(tree, file), text_hash(text));
        }
    }
    for (int i = 0; i < library->opened.count; i++) {
        if (!find_file(reloader, library->opened.items[i]))
            watch(reloader, library->opened.items[i],
                  hash_on_disk(library, library->opened.items[i]));
    }
}

static bool uses_changed_file(const Reloader *reloader, const BtTree *tree)
{
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        const WatchedFile *watched = find_file(reloader, bt_tree_file_path(tree, file));
        if (watched && watched->has_changed)
            return true;
    }
    return false;
}

static void reload_changed(Reloader *reloader, Library *library)
{
    bt_diagnostics_destroy(reloader->problems);
    reloader->problems = bt_diagnostics_create();
    for (int i = 0; i < reloader->is_broken.count; i++) {
        const BtTree *tree = library->latest.items[i]->tree;
        if (!tree || !(reloader->is_broken.items[i] || uses_changed_file(reloader, tree)))
            continue;
        reloader->is_broken.items[i] =
            library_load(library, i, bt_tree_file_path(tree, 0), reloader->problems) == NO_SPECIES;
        if (!reloader->is_broken.items[i])
            library_review(library, library->latest.items[i], reloader->problems);
    }
    for (int i = 0; i < reloader->files.count; i++)
        reloader->files.items[i].has_changed = false;
    watch_new_files(reloader, library);
}

char *reloader_poll(Reloader *reloader, Library *library)
{
    watch_new_files(reloader, library);
    BtText names = {0};
    for (int i = 0; i < reloader->files.count; i++) {
        WatchedFile *file = &reloader->files.items[i];
        const uint64_t hash = hash_on_disk(library, file->path);
        // A save's copy of a file that is gone is all that there is, and no cause for alarm.
        const bool is_only_copy = hash == 0 && library_stand_in_for(library, file->path);
        if (hash != file->loaded && hash == file->seen && !is_only_copy) {
            file->has_changed = true;
            file->loaded = hash;
            library_stand_in(library, file->path, NULL);
        }
        file->seen = hash;
        if (!file->has_changed)
            continue;
        bt_text_separate(&names, ", ");
        bt_text_add(&names, bt_path_name(file->path));
    }
    if (names.length == 0)
        return NULL;
    reload_changed(reloader, library);
    return bt_text_take(&names);
}

void reloader_mark_changed(Reloader *reloader, const char *path)
{
    WatchedFile *file = find_file(reloader, path);
    if (file)
        file->has_changed = true;
}

void reloader_touch(Reloader *reloader, Library *library, const char *path)
{
    watch_new_files(reloader, library);
    reloader_mark_changed(reloader, path);
    reload_changed(reloader, library);
}

void reloader_move(Reloader *reloader, Library *library, int species, const char *path)
{
    if (!reloader->problems)
        reloader->problems = bt_diagnostics_create();
    library_load(library, species, path, reloader->problems);
    watch_new_files(reloader, library);
}

bool reloader_last_loaded(const Reloader *reloader, const char *path, uint64_t *hash)
{
    const WatchedFile *file = find_file(reloader, path);
    if (file)
        *hash = file->loaded;
    return file != NULL;
}

void reloader_assume_loaded(Reloader *reloader, const char *path, uint64_t hash)
{
    if (!find_file(reloader, path))
        watch(reloader, path, hash);
}

void reloader_release(Reloader *reloader)
{
    for (int i = 0; i < reloader->files.count; i++)
        free(reloader->files.items[i].path);
    free(reloader->files.items);
    free(reloader->is_broken.items);
    bt_diagnostics_destroy(reloader->problems);
    *reloader = (Reloader){0};
}
