/* Where creatures are found: near a map, among the shipped files, and among the user's copies of
 * those. */
#ifndef GAME_FILES_SEARCH_PATHS_H
#define GAME_FILES_SEARCH_PATHS_H

#include "game/files/paths.h"

#define FIRST_LESSON "maps/lessons/01-the-stone.json"
#define AUTOPILOT_TREE "hero"

enum {
    MAX_MAP_MEBIBYTES = 8,
};

/* Where creatures are looked for: in `first`, beside the map, in the trees/ next to the map's
 * folder, and among the shipped ones. `map_path` may be NULL. */
Paths creature_folders(const Paths *first, const char *map_path);
/* NAME.json in that folder, with its ending in any letter case, unless it is a map; or NULL. To
 * free. */
char *find_named_file(const char *folder, const char *name);

/* A map may share its folder, and its name, with a creature that it shows. */
bool is_map_file(const char *path);

#endif
