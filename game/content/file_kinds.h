/* Finds out what kind of thing a file describes, and finds a file by its kind and name. */
#ifndef GAME_CONTENT_FILE_KINDS_H
#define GAME_CONTENT_FILE_KINDS_H

#include "game/files/mounts.h"
#include "game/sim/world/species.h"

/* Whether the file, or a file that it extends, has the top-level section for `kind`. An unreadable
 * file counts as every kind. */
bool file_describes(const Mounts *mounts, const char *path, Kind kind);
/* Whether the file describes a creature or a thing. Also true if it cannot be read. */
bool file_has_body(const Mounts *mounts, const char *path);

/* The first NAME.json of that kind in the mounts (caller frees), or NULL. A thing may also be in a
 * things/ subfolder. Any file that is neither a map nor a thing counts as a creature. */
char *find_file_of_kind(const Mounts *mounts, Kind kind, const char *name);
/* Like find_file_of_kind, in one folder. */
char *find_file_in_folder(const Mounts *mounts, const char *folder, Kind kind, const char *name);
/* All JSON files in the folders that are searched for files of that kind. */
Paths files_where_kind_lives(const Mounts *mounts, Kind kind);
/* The sorted names of all files of that kind. */
Paths names_of_kind(const Mounts *mounts, Kind kind);
/* The names of the player's starting items, which are those whose files have a `starts` field. */
Paths names_of_starting_items(const Mounts *mounts);

#endif
