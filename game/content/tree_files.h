/* Finding the files that a tree extends or includes, when they are not beside it. */
#ifndef GAME_CONTENT_TREE_FILES_H
#define GAME_CONTENT_TREE_FILES_H

#include "game/files/paths.h"

#include <bestiary/ai.h>

/* The file that `from` means by `name`, among those folders. For its own name, that is the next one
 * after its own folder. To free; NULL if there is none. */
char *find_in_folders(const Paths *folders, const char *from, const char *name);
/* Whether `name` means `from` itself. */
bool is_own_name(const char *from, const char *name);
/* Whether it means another tree file that is beside `from`. */
bool lies_beside(const char *from, const char *name);

/* The subtrees in the lib folders of those folders, as a tree would name them. */
Paths library_names(const Paths *folders);
/* What one of them says that it is for. To free. */
char *library_about(const Paths *folders, const char *name);

/* Loads a tree straight from the disk, outside any game. With no `folders`, it looks where a map
 * beside it would. Gives NULL after reporting. */
BtTree *load_lone_tree(BtRegistry *registry, const Paths *folders, const char *path,
                       bool without_params, BtDiagnostics *diagnostics);

#endif
