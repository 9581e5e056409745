/* Safe file writing: a failure never damages an existing file. Each writing function creates any
 * missing folders, and returns NULL or why it failed (caller frees). */
#ifndef GAME_FILES_WRITING_H
#define GAME_FILES_WRITING_H

#include <stdbool.h>
#include <stdio.h>

/* Refuses to touch a file that exists. */
char *create_file(const char *path, const char *text);
/* All or nothing: through a temporary file, which is synced and then renamed. If renaming would
 * split hard links or change the owner, the temporary file is copied over the old one instead. It
 * writes through a symbolic link, and replaces only a plain file that may be written to. */
char *replace_file(const char *path, const char *text);
/* Like replace_file, for streamed text. `write` fills the stream, or returns false to cancel. */
typedef bool WriteContent(FILE *stream, const void *content);
char *replace_file_by(const char *path, WriteContent *write, const void *content);
void make_folders_for(const char *path);
/* STEM.json, or else the first of STEM-2.json and so on that does not exist. Caller frees. */
char *unused_path(const char *stem, const char *ending);

#endif
