/* Which file a tree means when it extends or includes another.
 *
 * A file's logical name is its path within the mounted folder that holds it, such as
 * "lib/fight.json". Files with the same logical name are namesakes. */
#ifndef GAME_FILES_LOOKUP_H
#define GAME_FILES_LOOKUP_H

#include "game/files/mounts.h"

#define THINGS_FOLDER "things"

/* Resolves `name` as written in `from`: first beside `from`, then in the mounted folders. A file's
 * own name means its next namesake. An override replaces the result, unless `trail` (optional)
 * shows that it led to `from`. If nothing is found, returns the path beside `from`. Caller
 * frees. */
char *lookup_file(const Mounts *mounts, const Links *trail, const char *from, const char *name);

/* Whether an override has a namesake that would replace this file. */
bool is_overridden(const Mounts *mounts, const char *path);
/* The overrides' tree files that are not among `opened`. One that has the same text as the file it
 * would replace could change nothing, and is left out. */
Paths unused_overrides(const Mounts *mounts, const Paths *opened);

/* Adds the files in that subfolder of each mounted folder. */
void mounts_list_subfolder(const Mounts *mounts, const char *subfolder, Paths *files);
/* The subtrees in the lib/ of the mounted folders, as a tree would name them. */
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

/* The options' `context` is `load`. */
BtLoadOptions tree_load_options(TreeLoad *load);
/* After a failure: adds a note on each file that an override replaced, as that may be the cause. */
void tree_load_note_overrides(const TreeLoad *load);
void tree_load_release(TreeLoad *load);

#endif
