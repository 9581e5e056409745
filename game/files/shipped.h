/* The files that come with the game, and copies of them. Installed ones are never written to. */
#ifndef GAME_FILES_SHIPPED_H
#define GAME_FILES_SHIPPED_H

#include <stdbool.h>

/* Where the shipped trees and maps were when it was built, and whether that is an installed copy
 * rather than the source. The Makefile writes these, in a home.c. */
extern const char shipped_folder[];
extern const bool is_installed;

typedef struct {
    int written, kept;
    char *problem; // the first, to free; or NULL
} Copying;

/* The path of a shipped file or folder, such as "maps/keep.json". To free. */
char *shipped_path(const char *name);
/* Where the user's copy of an installed file or folder belongs, whether or not it has been made. To
 * free; NULL for one that is not installed. */
char *users_copy_of(const char *path);

/* Whether the path lies among the user's copies of installed files. */
bool is_users_copy(const char *path);

/* Copies the shipped trees and schemas into a folder, and perhaps the maps. It overwrites nothing.
 */
Copying copy_shipped(const char *folder, bool with_maps);

#endif
