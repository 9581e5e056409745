/* How a save locates its files. A save holds no absolute path, which would reveal the user's name
 * and break when a folder moves. It holds each file's path relative to a few known folders. */
#include "game/save/parts.h"

#include "ai/base/file.h"
#include "ai/base/json_writer.h"
#include "ai/base/random.h"
#include "game/files/folders.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The known folders, in search order. The save's own folder is first, so that a copy of a project
 * uses its own files. */
typedef enum {
    ANCHOR_SAVE,
    ANCHOR_HOME,
    ANCHOR_WORKING,
    ANCHOR_SHIPPED,
    ANCHOR_COUNT,
} Anchor;

enum {
    ORIGINS = 1000000, // the range of save_origin, kept small so that it cannot reveal a path
};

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

/* Returns the path (caller frees) that the saved location `place` gives relative to the folder
 * `anchor`, or NULL. Versions 1 and 2 stored the file's absolute path, and the known folders' paths
 * in "folders". */
static char *path_from(Anchor anchor, const BtDocument *save, const BtJson *place)
{
    if (!place->text) {
        const char *way = bt_json_text(place, anchor_names[anchor]);
        return *way ? follow_way(anchor, save, way) : NULL;
    }
    if (anchor == ANCHOR_HOME)
        return bt_duplicate_text(place->text);
    const char *start = bt_json_text(bt_json_field(save->root, "folders"), anchor_names[anchor]);
    char *way = path_relative(start, place->text);
    char *path = *start ? follow_way(anchor, save, way) : NULL;
    free(way);
    return path;
}

/* Like save_find_place, but looks only relative to the known folders that come before `end`. */
static char *find_place(const BtDocument *save, const BtJson *place, const Paths *taken, Anchor end)
{
    for (Anchor anchor = 0; place && anchor < end; anchor++) {
        char *path = path_from(anchor, save, place);
        if (path && file_exists(path) && !paths_contain_file(taken, path))
            return path;
        free(path);
    }
    return NULL;
}

char *save_find_place(const BtDocument *save, const BtJson *place, const Paths *taken)
{
    return find_place(save, place, taken, ANCHOR_COUNT);
}

int32_t save_origin(void)
{
    char *data = user_path(USER_DATA, "");
    struct stat shipped = {0};
    stat(shipped_folder, &shipped);
    const uint64_t hash = bt_hash(text_hash(data), shipped.st_ino);
    free(data);
    return (int32_t)(hash % ORIGINS) + 1;
}

typedef enum {
    MADE_HERE,
    MADE_ELSEWHERE, // or edited by hand
    MADE_BY_OLD_RELEASE,
} Origin;

static Origin origin_of(const BtDocument *save)
{
    const BtJson *origin = bt_json_field(save->root, "origin");
    if (!origin)
        return MADE_BY_OLD_RELEASE;
    return origin->number == save_origin() && bt_json_field(save->root, "checksum")
               ? MADE_HERE
               : MADE_ELSEWHERE;
}

static bool differ_only_in_numbers(const char *one, const char *other)
{
    static const char in_numbers[] = "0123456789.-";
    for (;; one++, other++) {
        one += strspn(one, in_numbers);
        other += strspn(other, in_numbers);
        if (*one != *other || !*one)
            return *one == *other;
    }
}

/* Whether the game may treat the user's file at `path` as the save's `file`. */
static bool may_use(const BtDocument *save, const Mounts *mounts, const BtJson *file,
                    const char *text, const char *path)
{
    const Origin origin = origin_of(save);
    char *source = mounts_source(mounts, path);
    char *on_disk = bt_file_read(source, BT_MAX_FILE_MEBIBYTES).bytes;
    char *beside_save = find_place(save, bt_json_field(file, "path"), &(Paths){0}, ANCHOR_SAVE + 1);
    const bool is_same = on_disk && strcmp(on_disk, text) == 0;
    // A file whose text differs from the save's is assumed to have been edited since, and is used.
    // For a save made elsewhere, this holds only if the file is found relative to the save.
    bool may =
        is_same || (has_ending(path, ".json") &&
                    (origin != MADE_ELSEWHERE || (beside_save && is_same_file(beside_save, path))));
    // The save may hold an unsaved edit of this file, which one key press would write into the
    // user's file. So be stricter with a save that this copy of the game did not make.
    if (bt_json_field(file, "on_disk") && origin != MADE_HERE) {
        const char *changed =
            bt_json_field(file, "on_trial") ? bt_json_text(file, "on_trial") : text;
        const bool is_edited =
            !on_disk || strtoull(bt_json_text(file, "on_disk"), NULL, 16) != text_hash(on_disk);
        may = may && (is_edited ||
                      (origin == MADE_BY_OLD_RELEASE && differ_only_in_numbers(changed, on_disk)));
    }
    free(beside_save);
    free(on_disk);
    free(source);
    return may;
}

/* Returns a path in the user's data folder for a file from the save (caller frees). It keeps the
 * file's name, and its lib/ or things/ subfolder. */
static char *path_among_own_copies(const BtDocument *save, const BtJson *place, const Paths *taken)
{
    const char *old = place->text                          ? place->text
                      : place->first && place->first->text ? place->first->text
                                                           : "";
    char *folder = bt_path_beside(old, "");
    char *padded = bt_format("/%s", folder);
    const char *subfolder = has_ending(padded, "/lib/")                 ? "lib/"
                            : has_ending(padded, "/" THINGS_FOLDER "/") ? THINGS_FOLDER "/"
                                                                        : "";
    folder[strlen(folder) - strlen(subfolder)] = '\0';
    const char *name = strspn(bt_path_name(old), ".") == strlen(bt_path_name(old))
                           ? "unnamed.json"
                           : bt_path_name(old);
    const BtJson *world = bt_json_field(save->root, "world");
    uint64_t number = bt_hash(text_hash(folder), text_hash(bt_json_text(world, "seed")));
    char *path = NULL;
    do {
        char *within =
            bt_format(FROM_SAVES_FOLDER "%08" PRIx32 "/%s%s", (uint32_t)number++, subfolder, name);
        free(path);
        path = user_path(USER_DATA, within);
        free(within);
    } while (paths_contain(taken, path));
    free(padded);
    free(folder);
    return path;
}

char *save_path_of_file(const BtDocument *save, const Mounts *mounts, const BtJson *file,
                        const char *text, const Paths *taken)
{
    const BtJson *place = bt_json_field(file, "path");
    char *path = save_find_place(save, place, taken);
    if (path && may_use(save, mounts, file, text, path))
        return path;
    free(path);
    return path_among_own_copies(save, place, taken);
}
