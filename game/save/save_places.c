/* How a save locates its files. A save holds no absolute path, which would reveal the user's name
 * and break when a folder moves. It holds each file's path relative to a few known folders. */
#include "game/save/save.h"

#include "ai/base/file.h"
#include "ai/base/json_writer.h"
#include "game/files/folders.h"

#include <stdlib.h>

/* The known folders, in search order. The save's own folder is first, so that a copy of a project
 * uses its own files. */
typedef enum {
    ANCHOR_SAVE,
    ANCHOR_HOME,
    ANCHOR_WORKING,
    ANCHOR_SHIPPED,
    ANCHOR_COUNT,
} Anchor;

static const char *const anchor_names[ANCHOR_COUNT] = {"save", "home", "working", "shipped"};

/* The anchor's absolute path, ending in a slash. Caller frees. */
static char *anchor_folder(Anchor anchor, const char *save_path)
{
    char *file = anchor == ANCHOR_SAVE      ? bt_duplicate_text(save_path)
                 : anchor == ANCHOR_HOME    ? path_expand_home("~/")
                 : anchor == ANCHOR_SHIPPED ? shipped_path("")
                                            : bt_duplicate_text("");
    char *folder = path_folder(file);
    free(file);
    return folder;
}

static void write_ways(BtText *save, const char *path, const char *save_path)
{
    char *folder = path_folder(path);
    char *real = path_join(folder, bt_path_name(path));
    char *home = anchor_folder(ANCHOR_HOME, save_path);
    const bool is_at_home = path_within(real, home);
    for (Anchor anchor = 0; anchor < ANCHOR_SHIPPED; anchor++) {
        char *start = anchor_folder(anchor, save_path);
        char *way = path_relative(start, real);
        // A relative path into the home folder from outside would reveal the user's name.
        if (is_at_home ? path_within(start, home) != NULL : anchor != ANCHOR_HOME)
            bt_put_text(save, anchor_names[anchor], way);
        free(way);
        free(start);
    }
    free(home);
    free(real);
    free(folder);
}

void save_write_place(BtText *save, const char *field, const char *path, const char *save_path)
{
    bt_put_open(save, field, '{');
    char *shipped = shipped_name(path);
    if (shipped)
        bt_put_text(save, anchor_names[ANCHOR_SHIPPED], shipped);
    else
        write_ways(save, path, save_path);
    free(shipped);
    bt_put_close(save, '}');
}

static char *follow_way(Anchor anchor, const BtDocument *save, const char *way)
{
    char *start = anchor_folder(anchor, save->path);
    char *path = bt_path_beside(start, way);
    free(start);
    return path;
}

static Paths possible_paths(const BtDocument *save, const BtJson *place)
{
    Paths paths = {0};
    for (Anchor anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        const char *way = bt_json_text(place, anchor_names[anchor]);
        if (*way)
            *BT_PUSH(paths) = follow_way(anchor, save, way);
    }
    return paths;
}

/* Versions 1 and 2 stored the file's absolute path, and the known folders' paths in "folders". */
static Paths possible_paths_in_old_save(const BtDocument *save, const char *path)
{
    Paths paths = {0};
    for (Anchor anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        const char *start =
            bt_json_text(bt_json_field(save->root, "folders"), anchor_names[anchor]);
        char *way = path_relative(start, path);
        if (anchor == ANCHOR_HOME)
            paths_add(&paths, path);
        else if (*start)
            *BT_PUSH(paths) = follow_way(anchor, save, way);
        free(way);
    }
    return paths;
}

char *save_read_place(const BtDocument *save, const BtJson *place, const Paths *taken)
{
    const char *old_path = place ? place->text : NULL;
    Paths paths =
        old_path ? possible_paths_in_old_save(save, old_path) : possible_paths(save, place);
    const char *chosen = old_path ? old_path : paths.count > 0 ? paths.items[0] : NULL;
    for (int i = paths.count - 1; i >= 0; i--) {
        if (file_exists(paths.items[i]) && !paths_contain_file(taken, paths.items[i]))
            chosen = paths.items[i];
    }
    // Two files of one creature must keep distinct paths, even if both now resolve to the same one.
    char *path = !chosen ? NULL
                 : paths_contain_file(taken, chosen)
                     ? bt_format("lost-%d/%s", taken->count, bt_path_name(chosen))
                     : bt_duplicate_text(chosen);
    paths_release(&paths);
    return path;
}
