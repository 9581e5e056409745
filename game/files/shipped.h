/* The files that come with the game. */
#ifndef GAME_FILES_SHIPPED_H
#define GAME_FILES_SHIPPED_H

#include <stdbool.h>

#define FIRST_LESSON "maps/lessons/01-the-stone.json"
#define AUTOPILOT_TREE "hero"
#define TREE_SCHEMA "tree.schema.json"

/* The folder of the shipped trees and maps at build time, and whether it is an installed copy. The
 * Makefile generates these in home.c. */
extern const char shipped_folder[];
extern const bool is_installed;

typedef struct {
    int written, kept;
    char *problem; // the first (caller frees); or NULL
} Copying;

/* The path of a shipped file or folder, such as "maps/keep.json". Caller frees. */
char *shipped_path(const char *name);
/* The reverse, for a file in the shipped trees or maps. Caller frees. NULL for any other. */
char *shipped_name(const char *path);

/* Copies the shipped trees and schemas into a folder, and perhaps the maps. It overwrites nothing.
 */
Copying copy_shipped(const char *folder, bool with_maps);

#endif
