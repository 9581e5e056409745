/* Finds out what kind of thing a file describes, and finds a file by its kind and name. */
#ifndef GAME_CONTENT_FILE_KINDS_H
#define GAME_CONTENT_FILE_KINDS_H

#include "game/files/mounts.h"
#include "game/sim/world/species.h"

/* Whether the file, or one that it extends, has that kind's field. One that cannot be read may be
 * of any kind. */
bool file_describes(const Mounts *mounts, const char *path, Kind kind);
/* Whether the file describes a creature or a thing. Also true if it cannot be read. */
bool file_has_body(const Mounts *mounts, const char *path);

/* The first NAME.json of that kind in the mounts; a thing may also be in a folder's things/. Any
 * file that is no map and no thing serves as a creature. Caller frees. NULL if there is none. */
char *find_file_of_kind(const Mounts *mounts, Kind kind, const char *name);
/* Like find_file_of_kind, in one folder. */
char *find_file_in_folder(const Mounts *mounts, const char *folder, Kind kind, const char *name);
/* All JSON files in the folders where that kind is looked for. */
Paths files_where_kind_lives(const Mounts *mounts, Kind kind);
/* The names of the items whose files have `starts`. */
Paths names_of_starting_items(const Mounts *mounts);

#endif
