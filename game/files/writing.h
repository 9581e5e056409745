/* Safe file writing: a failure never damages an existing file. Each writing function creates any
 * missing folders, and returns NULL or why it failed (caller frees). */
#ifndef GAME_FILES_WRITING_H
#define GAME_FILES_WRITING_H

#include <stdbool.h>
#include <stdio.h>

/* Writes a new file. Fails if the file already exists. */
char *create_file(const char *path, const char *text);
/* Replaces a file atomically: writes a temporary file, syncs it and renames it. If renaming would
 * split hard links or change the owner, the temporary file is copied over the old file instead.
 * Symbolic links are followed, and only a writable regular file is replaced. */
char *replace_file(const char *path, const char *text);
/* Like replace_file, for streamed text. `write` fills the stream, or returns false to cancel. */
typedef bool WriteContent(FILE *stream, const void *content);
char *replace_file_by(const char *path, WriteContent *write, const void *content);
/* Copies a file to a path that is not in use. */
char *copy_file(const char *source_path, const char *path);

/* These two return 0, or an errno value. A failure leaves no part of what was being written. */
int write_new_file(const char *path, WriteContent *write, const void *content);
int append_to_file(const char *path, const char *text);

void make_folders_for(const char *path);
/* The first unused path among STEM + ENDING, STEM-2 + ENDING, and so on. Caller frees. */
char *unused_path(const char *stem, const char *ending);

#endif
