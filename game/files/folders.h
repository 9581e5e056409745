/* Looking at files and folders. */
#ifndef GAME_FILES_FOLDERS_H
#define GAME_FILES_FOLDERS_H

#include "game/files/paths.h"

#include <stdint.h>
#include <time.h>

/* Whether anything has that name, even a link that leads nowhere. */
bool file_exists(const char *path);
bool is_folder(const char *path);
bool is_same_file(const char *a, const char *b);
/* When it was last written. */
struct timespec file_time(const char *path);
/* It changes when the file is written or replaced, and takes no reading; 0 if there is none. */
uint64_t file_stamp(const char *path);
/* Of its content; 0 if it cannot be read, or is too large for a tree. */
uint64_t file_hash(const char *path);
/* What file_hash gives for a file with that text. */
uint64_t text_hash(const char *text);
/* Adds the JSON files in a folder, other than schemas and hidden files, in order of name. */
void list_json_files(Paths *files, const char *folder, bool with_subfolders);
/* Bestiary's folder under an XDG variable, or else under that path in the home folder. To free. */
char *user_folder(const char *variable, const char *under_home);

#endif
