/* Edited copies. The installed files are never written to, and a lesson's exercise must spoil
 * neither another lesson nor the game. So an edit of such a file goes to a copy in the user's data
 * folder, which is read in its place from then on. */
#ifndef GAME_FILES_COPIES_H
#define GAME_FILES_COPIES_H

#include "game/files/mounts.h"

/* Does nothing when the program runs from its source folder, where files are edited in place. */
void mount_installed_copies(Mounts *mounts);
void mount_lesson_copies(Mounts *mounts, const char *lesson_path, const char *title);
/* The mount of a lesson's copies, or NULL. */
const Mount *lesson_copies(const Mounts *mounts);
bool lesson_has_copies(const Mounts *mounts);
/* Moves a lesson's copies to a backup folder. Returns its path (caller frees), or NULL with errno
 * set. */
char *retire_lesson_copies(const Mounts *mounts);

/* Writes the file, or its copy if it must have one. Returns NULL; or why it failed (caller
 * frees). */
char *write_file_or_copy(const Mounts *mounts, const char *path, const char *text);
/* Makes the file's copy if there is none yet, with the schema that its `$schema` names, so that an
 * editor can open it. The file must be one that gets a copy. Returns NULL; or why not (caller
 * frees). */
char *prepare_copy(const Mounts *mounts, const char *path);

/* The edited copies that are read instead of any of `files`. */
Paths copies_in_use(const Mounts *mounts, const Paths *files);
/* A message about the first file whose original has changed since it was copied (caller frees), or
 * NULL. */
char *describe_outdated_copy(const Mounts *mounts, const Paths *files);

#endif
