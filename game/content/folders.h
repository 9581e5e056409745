/* Paths, folders, and writing files. */
#ifndef GAME_CONTENT_FOLDERS_H
#define GAME_CONTENT_FOLDERS_H

#include "ai/core/memory.h"

#include <stdbool.h>

/* A list of strings that owns them. */
typedef BT_LIST(char *) Paths;

void paths_add(Paths *paths, const char *path);
bool paths_contain(const Paths *paths, const char *path);
void paths_release(Paths *paths);

/* To free. */
char *path_join(const char *folder, const char *name);
bool is_folder(const char *path);
/* Whether the name ends in `ending`, in any letter case. */
bool has_ending(const char *name, const char *ending);
/* A file's name, without its folder or .json. To free. */
char *path_stem(const char *path);

/* Adds the JSON files in a folder, other than schemas and hidden files, in order of name. */
void list_json_files(Paths *files, const char *folder, bool with_subfolders);

// writing.c. Each makes any folders that it needs, and gives NULL; or why it failed, to free.
/* Refuses to touch a file that exists. */
char *create_file(const char *path, const char *text);
/* All or nothing: through a temporary file, which is synced and then renamed. */
char *replace_file(const char *path, const char *text);
/* Bestiary's folder under an XDG variable, or else under that path in the home folder. To free. */
char *user_folder(const char *variable, const char *under_home);

#endif
