/* Path handling. The caller frees any returned string. */
#ifndef GAME_FILES_PATHS_H
#define GAME_FILES_PATHS_H

#include "ai/base/memory.h"
#include "ai/base/text.h"

/* A list that owns its strings. */
typedef BT_LIST(char *) Paths;

void paths_add(Paths *paths, const char *path);
bool paths_contain(const Paths *paths, const char *path);
/* Adds the path unless it is in the list already. */
void paths_add_new(Paths *paths, const char *path);
void paths_release(Paths *paths);

/* Sorts an array of strings by their bytes. */
void sort_texts(void *texts, int count);

char *path_join(const char *folder, const char *name);
/* Whether the name ends in `ending`, in any letter case. */
bool has_ending(const char *name, const char *ending);
/* A file's name, without its folder or .json. */
char *path_stem(const char *path);
/* Makes a path absolute. The file need not exist. */
char *path_absolute(const char *path);
/* The absolute path of a file's folder, with links resolved, and ending in a slash. */
char *path_folder(const char *path);
/* The absolute path, with links resolved in the part that exists. */
char *path_real(const char *path);
/* A pointer to the part of `path` after `folder`, or NULL if `path` is outside that folder.
 * `folder` must end in a slash. */
const char *path_within(const char *path, const char *folder);
/* The length of the common folder prefix of two absolute paths, including its last slash. */
int path_shared_length(const char *a, const char *b);
/* `path` relative to `folder`. Both are absolute, and the folder ends in a slash. */
char *path_relative(const char *folder, const char *path);
/* Expands a leading ~ to the home folder, as a shell does. */
char *path_expand_home(const char *typed);
/* Turns a title into part of a file name: "1. The stone" becomes "1-the-stone". Non-ASCII letters
 * are kept. */
char *path_slug(const char *title);
/* Appends a space and then `word`, quoted for the shell if necessary. */
void add_shell_word(BtText *command, const char *word);
/* The same for a path, which is shortened first. */
void add_shell_path(BtText *command, const char *path);
/* A path for the screen: relative if it is in the current folder, or else with ~ for home. */
char *path_shorten(const char *path);

#endif
