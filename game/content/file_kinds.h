/* Telling what a file is by its top level, and finding one by its kind and its name. */
#ifndef GAME_CONTENT_FILE_KINDS_H
#define GAME_CONTENT_FILE_KINDS_H

#include "game/files/paths.h"
#include "game/sim/world/species.h"

#define THINGS_FOLDER "things"

/* Whether the file, or one that it extends, has that kind's field. One that cannot be read may be
 * of any kind. `folders` are where bases are looked for. */
bool file_describes(const Paths *folders, const char *path, Kind kind);
/* Whether it describes a creature, an object or any other thing; or cannot be read. */
bool file_has_body(const Paths *folders, const char *path);

/* The first NAME.json of that kind, in those folders or, for a thing, in their things/. Any file
 * that is no map and no thing serves as a creature. To free; NULL if there is none. */
char *find_file_of_kind(const Paths *folders, Kind kind, const char *name);
/* The same, in the folder of another file. */
char *find_file_beside(const char *path, Kind kind, const char *name);
/* The JSON files in the places where that kind is looked for, whatever they are. */
Paths files_where_kind_lives(const Paths *folders, Kind kind);

/* The items in the things/ of those folders whose files have `starts`. */
Paths names_of_starting_items(const Paths *folders);

#endif
