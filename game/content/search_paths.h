/* Where creatures are found: near a map, among the shipped files, and among the user's copies of
 * those. */
#ifndef GAME_CONTENT_SEARCH_PATHS_H
#define GAME_CONTENT_SEARCH_PATHS_H

#include "game/content/folders.h"

#define FIRST_LESSON "maps/lessons/01-the-stone.json"
#define AUTOPILOT_TREE "hero"

enum {
    MAX_MAP_MEBIBYTES = 8,
};

/* Where creatures are looked for: in `first`, beside the map, in the trees/ next to the map's
 * folder, and among the shipped ones. `map_path` may be NULL. */
Paths creature_folders(const Paths *first, const char *map_path);
/* The first NAME.json in those folders, or NULL. To free. */
char *find_creature_file(const Paths *folders, const char *name);

/* A map may share its folder, and its name, with a creature that it shows. */
bool is_map_file(const char *path);

// shipped.c

/* Where the shipped trees and maps were when it was built, and whether that is an installed copy
 * rather than the source. The Makefile writes these, in a home.c. */
extern const char shipped_folder[];
extern const bool is_installed;

/* The path of a shipped file or folder, such as "maps/keep.json". To free. */
char *shipped_path(const char *name);
/* Where the user's copy of an installed file or folder belongs, whether or not it has been made. To
 * free; NULL for one that is not installed. */
char *users_copy_of(const char *path);

/* Whether the path lies among the user's copies of installed files. */
bool is_users_copy(const char *path);

typedef struct {
    int written, kept;
    char *problem; // the first, to free; or NULL
} Copying;

/* Copies the shipped trees and schemas into a folder, and perhaps the maps. It overwrites nothing.
 */
Copying copy_shipped(const char *folder, bool with_maps);
/* The same, into the folder where users_copy_of looks. */
Copying make_users_copies(void);

#endif
