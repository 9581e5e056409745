#include "game/session/reloader.h"

#include "ai/base/file.h"
#include "game/content/lint.h"
#include "game/files/folders.h"

#include <bestiary/tools.h>
#include <stdlib.h>
#include <string.h>

static uint64_t hash_on_disk(const ContentStore *content, const char *path)
{
    char *source = mounts_source(&content->mounts, path);
    const uint64_t hash = file_hash(source);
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

/* Starts watching a file for differences from `text`, the version that was loaded. This catches
 * edits made before the first poll, or since the game was saved. If a saved game holds an edited
 * text that is not loaded yet, the file is marked as changed. */
static void watch_loaded(Reloader *reloader, const ContentStore *content, const char *path,
                         const char *text)
{
    const Mount *buffer = mounts_buffer(&content->mounts, path);
    watch(reloader, path, buffer ? buffer->disk_hash : text_hash(text));
    find_file(reloader, path)->has_changed = buffer && strcmp(buffer->text, text) != 0;
}
static void watch_new_files(Reloader *reloader, const ContentStore *content)
{
    while (reloader->is_broken.count < content->latest.count)
        *BT_PUSH(reloader->is_broken) = false;
    if (reloader->known_files == content->opened.count)
        return;
    reloader->known_files = content->opened.count;
    for (int i = 0; i < content->latest.count; i++) {
        const BtTree *tree = content->latest.items[i]->tree;
        for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
            if (!find_file(reloader, bt_tree_file_path(tree, file)))
                watch_loaded(reloader, content, bt_tree_file_path(tree, file),
                             bt_tree_file_text(tree, file));
        }
    }
    for (int i = 0; i < content->opened.count; i++) {
        if (!find_file(reloader, content->opened.items[i]))
            watch(reloader, content->opened.items[i],
                  hash_on_disk(content, content->opened.items[i]));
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

static void reload_changed(Reloader *reloader, ContentStore *content)
{
    bt_diagnostics_destroy(reloader->problems);
    reloader->problems = bt_diagnostics_create();
    for (int i = 0; i < reloader->is_broken.count; i++) {
        const BtTree *tree = content->latest.items[i]->tree;
        if (!tree || !(reloader->is_broken.items[i] || uses_changed_file(reloader, tree)))
            continue;
        reloader->is_broken.items[i] =
            content_load(content, i, bt_tree_file_path(tree, 0), reloader->problems) == NO_SPECIES;
        if (!reloader->is_broken.items[i])
            content_lint(content, content->latest.items[i], NULL, reloader->problems);
    }
    for (int i = 0; i < reloader->files.count; i++)
        reloader->files.items[i].has_changed = false;
    watch_new_files(reloader, content);
}

char *reloader_poll(Reloader *reloader, ContentStore *content)
{
    watch_new_files(reloader, content);
    BtText names = {0};
    for (int i = 0; i < reloader->files.count; i++) {
        WatchedFile *file = &reloader->files.items[i];
        const uint64_t hash = hash_on_disk(content, file->path);
        // A file that exists only in the save is not an error.
        const bool is_only_copy = hash == 0 && mounts_buffer(&content->mounts, file->path);
        if (hash != file->loaded && hash == file->seen && !is_only_copy) {
            file->has_changed = true;
            file->loaded = hash;
            mounts_drop_buffer(&content->mounts, file->path);
        }
        file->seen = hash;
        if (!file->has_changed)
            continue;
        bt_text_separate(&names, ", ");
        bt_text_add(&names, bt_path_name(file->path));
    }
    if (!names.chars)
        return NULL;
    reload_changed(reloader, content);
    return bt_text_take(&names);
}

void reloader_load_again(Reloader *reloader, ContentStore *content, const char *path,
                         const char *text)
{
    watch_new_files(reloader, content);
    WatchedFile *file = find_file(reloader, path);
    if (!file)
        return;
    if (text)
        mounts_set_buffer(&content->mounts, path, text, file->loaded);
    file->has_changed = true;
    reload_changed(reloader, content);
}

void reloader_take_file(Reloader *reloader, ContentStore *content, const char *path)
{
    watch_new_files(reloader, content);
    WatchedFile *file = find_file(reloader, path);
    if (file)
        file->loaded = file->seen = hash_on_disk(content, path);
    mounts_drop_buffer(&content->mounts, path);
    reloader_load_again(reloader, content, path, NULL);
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
