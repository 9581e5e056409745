/* Edited copies. The installed files are never written to, and an edit in a lesson must not affect
 * other lessons or the main game. So an edit of an installed file or a lesson's file goes to a copy
 * in the user's data folder. From then on, the copy is read instead of the original. */
#ifndef GAME_FILES_COPIES_H
#define GAME_FILES_COPIES_H

#include "game/files/mounts.h"

/* Makes edits of installed files go to copies. Does nothing when the program runs from its source
 * folder, where files are edited in place. */
void mount_installed_copies(Mounts *mounts);
void mount_lesson_copies(Mounts *mounts, const char *lesson_path, const char *title);
/* The mount of a lesson's copies, or NULL. */
const Mount *lesson_copies(const Mounts *mounts);
bool lesson_has_copies(const Mounts *mounts);
/* Moves a lesson's copies to a backup folder. Returns its path (caller frees), or NULL with errno
 * set. */
char *retire_lesson_copies(const Mounts *mounts);

/* Moves aside the edited copies that the lesson no longer uses, because a release has changed the
 * lesson. Returns their new folder, shortened for the screen (caller frees), or NULL if there were
 * none. */
char *set_aside_unfit_copies(const Mounts *mounts, const Paths *copies_used);

/* Writes the file, or its copy if the file may not be edited in place. Returns NULL on success, or
 * an error message (caller frees). */
char *write_file_or_copy(const Mounts *mounts, const char *path, const char *text);
/* Prepares a file for a text editor. If it is edited through a copy, this creates the copy and the
 * schema that its `$schema` names. A file that exists only in a save is written out. Returns NULL
 * on success, or an error message (caller frees). */
char *prepare_for_editor(const Mounts *mounts, const char *path);

/* The edited copies that are read instead of any of `files`. */
Paths copies_in_use(const Mounts *mounts, const Paths *files);
/* A message about the first file whose original has changed since it was copied (caller frees), or
 * NULL. */
char *describe_outdated_copy(const Mounts *mounts, const Paths *files);

/* The file that `path` is an edited copy of (caller frees), or NULL if it is no such copy. */
char *original_of_copy(const char *path);

#endif
