/* Every tree file is found and read through one ordered list of mounts, like Quake's search path.
 *
 * Buffers and copies decide what text a path has. The other mounts decide which path a name
 * means. */
#ifndef GAME_FILES_MOUNTS_H
#define GAME_FILES_MOUNTS_H

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/files/paths.h"

#include <stdint.h>

/* The kinds of mount, in search order. */
typedef enum {
    MOUNT_BUFFER,   // one file's text in memory: an unsaved edit, or a file of a save
    MOUNT_COPIES,   // the folder of edited copies: a lesson's, or the installed files'
    MOUNT_OVERRIDE, // --against or --trees: its files replace others of the same name
    MOUNT_FILE,     // one file that a map lists in `creatures`
    MOUNT_FOLDER,   // a folder near the map
    MOUNT_SHIPPED,  // the trees that come with the game
} MountKind;

typedef struct {
    MountKind kind;
    char *path;      // as the user would write it
    char *full_path; // absolute; a folder's path ends in a slash

    char *text;         // for a buffer: the file's text
    uint64_t disk_hash; // a buffer is dropped when the file on disk no longer has this hash
    bool is_map;        // for a buffer: it holds a map, so the search for trees skips it
    char *lesson;       // for copies: the lesson's file, or NULL for the installed files
} Mount;

/* Records that the file `from` extends or includes `name`, which resolved to `path`. */
typedef struct {
    char *from, *name, *path;
} Link;

typedef BT_LIST(Link) Links;

/* Zero-initialize this struct before use. */
typedef struct {
    BT_LIST(Mount) list;
    // For a loaded save: which file each name stood for. Its folder may not be mounted now.
    Links saved_links;
} Mounts;

#define EACH_MOUNT(mount, mounts)                   \
    for (const Mount *mount = (mounts)->list.items; \
         mount && mount < (mounts)->list.items + (mounts)->list.count; mount++)

/* Mounts the override folders, the map's folder, the trees/ folders near the map, and the shipped
 * trees. Either argument may be NULL. */
Mounts mounts_for_map(const Paths *overrides, const char *map_path);
/* The mounts for a tree file that is read without a map. They cover the folders in which a map
 * would find the files that the tree extends or includes. */
Mounts mounts_for_tree(const Paths *overrides, const char *path);
/* Adds a copy of each mount in `more`. */
void mounts_add_all(Mounts *mounts, const Mounts *more);
Mounts mounts_duplicate(const Mounts *mounts);
void mounts_release(Mounts *mounts);

/* Adds a mount after the others of its kind. The pointer is valid until the list next changes. */
Mount *mounts_add(Mounts *mounts, MountKind kind, const char *path);
void mounts_add_overrides(Mounts *mounts, const Paths *overrides);
/* The first mount of that kind, or NULL. */
const Mount *mounts_first(const Mounts *mounts, MountKind kind);
/* Whether the mount is a folder that is searched for files by name. */
bool mount_is_searched(const Mount *mount);

/* Replaces any link with the same `from` and `name`. */
void links_set(Links *links, const char *from, const char *name, const char *path);
/* Returns the path that `name` resolved to in the file `from`, or NULL. */
const char *links_find(const Links *links, const char *from, const char *name);
void links_release(Links *links);

/* --- Buffers */

/* The pointer is valid until the list next changes. */
Mount *mounts_set_buffer(Mounts *mounts, const char *path, const char *text, uint64_t disk_hash);
void mounts_drop_buffer(Mounts *mounts, const char *path);
/* The file's buffer, or NULL. */
const Mount *mounts_buffer(const Mounts *mounts, const char *path);

/* --- Reading. The caller frees each returned path. */

/* The path for the file's edited copy, whether or not it exists. NULL if the file is edited in
 * place. */
char *mounts_copy_path(const Mounts *mounts, const char *path);
/* The file on disk that is read for `path`: the edited copy if there is one, or else `path`. */
char *mounts_source(const Mounts *mounts, const char *path);
/* Reads the file's buffer if it has one, or else the file that mounts_source names. */
BtFileContent mounts_read(const Mounts *mounts, const char *path);
/* Reads the file as mounts_read does, and parses it. Returns NULL, and reports nothing, if the file
 * is missing or is not JSON. */
BtDocument *mounts_parse(const Mounts *mounts, const char *path);
/* Like bt_document_load, but prefers the file's buffer. */
BtDocument *mounts_load_document(const Mounts *mounts, const char *path, int most_mebibytes,
                                 BtDiagnostics *diagnostics);
/* Whether the file exists and is not a map. A map may have the same name as a creature. */
bool mounts_has_tree(const Mounts *mounts, const char *path);
/* Adds a folder's JSON files, including any that exist only as edited copies. */
void mounts_list_folder(const Mounts *mounts, const char *folder, Paths *files);

/* --- Which file a tree means when it extends or includes another.
 *
 * A file's logical name is its path within the mounted folder that holds it, such as
 * "lib/fight.json". Files with the same logical name are namesakes. */

#define THINGS_FOLDER "things"

/* The subfolder of the user's data folder for edits of files that were loaded from a save. */
#define FROM_SAVES_FOLDER "from-saves/"

/* Returns the path of the file that `from` extends or includes as `name` (caller frees). Looks
 * beside `from`, then in the mounted folders, and falls back to the path beside `from`. If a file
 * names itself, the result is the next file with that logical name in search order. A file in an
 * override folder replaces the result, unless the optional `trail` of links followed so far shows
 * that the override itself extends or includes `from`. */
char *lookup_file(const Mounts *mounts, const Links *trail, const char *from, const char *name);

/* Whether an override folder has a file that replaces this one. */
bool is_overridden(const Mounts *mounts, const char *path);
/* The tree files in the override folders that are not in `opened`. A file with the same text as the
 * file that it would replace could change nothing, and is left out. */
Paths unused_overrides(const Mounts *mounts, const Paths *opened);

/* Adds the files in that subfolder of each mounted folder. */
void mounts_list_subfolder(const Mounts *mounts, const char *subfolder, Paths *files);
/* The names of the subtrees in each mounted folder's lib/, such as "lib/fight.json". */
Paths library_names(const Mounts *mounts);
/* The `about` text of a library subtree. Caller frees. */
char *library_about(const Mounts *mounts, const char *name);

/* One load of a tree through the mounts. Set the fields up to `diagnostics`, and zero the rest. */
typedef struct {
    const Mounts *mounts;
    BtDiagnostics *diagnostics;
    Paths *opened; // optional: collects every file that the load tries to read
    Links links;   // the file that each name resolved to
    BtArena texts;
} TreeLoad;

/* Returns options that make the tree loader find files through `load`, which is their `context`. */
BtLoadOptions tree_load_options(TreeLoad *load);
/* After a failed load, adds a note for each overridden file, as the override may be the cause. */
void tree_load_note_overrides(const TreeLoad *load);
void tree_load_release(TreeLoad *load);

/* Loads a tree without the game's creature data. Of `options`, it uses only `without_params` and
 * `host_fields`. */
BtTree *load_through_mounts(BtRegistry *registry, const Mounts *mounts, const char *path,
                            BtLoadOptions options, BtDiagnostics *diagnostics);

#endif
