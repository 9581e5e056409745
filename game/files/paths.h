/* The names of files. Each function that gives a string gives one to free. */
#ifndef GAME_FILES_PATHS_H
#define GAME_FILES_PATHS_H

#include "ai/base/memory.h"
#include "ai/base/text.h"

/* A list of strings that owns them. */
typedef BT_LIST(char *) Paths;

void paths_add(Paths *paths, const char *path);
bool paths_contain(const Paths *paths, const char *path);
/* Unless it is there already. */
void paths_add_new(Paths *paths, const char *path);
void paths_release(Paths *paths);

/* Any array of strings, by their bytes. */
void sort_texts(void *texts, int count);

char *path_join(const char *folder, const char *name);
/* Whether the name ends in `ending`, in any letter case. */
bool has_ending(const char *name, const char *ending);
/* A file's name, without its folder or .json. */
char *path_stem(const char *path);
/* From the root. The file need not exist. */
char *path_absolute(const char *path);
/* The folder that holds a file: from the root, without links if it exists, and ending in a slash.
 */
char *path_folder(const char *path);
/* From the root, and without links as far as the file exists. */
char *path_real(const char *path);
/* The rest of `path` after `folder`, which ends in a slash; NULL if it lies elsewhere. Not to free.
 */
const char *path_within(const char *path, const char *folder);
/* How many letters two absolute paths share, up to and with a slash. */
int path_shared_length(const char *a, const char *b);
/* The way to `path` from `folder`. Both are absolute, and the folder ends in a slash. */
char *path_relative(const char *folder, const char *path);
/* With a leading ~ as the home folder, as a shell would have it. */
char *path_expand_home(const char *typed);
/* A title as part of a file's name: "1. The stone" is "1-the-stone". Any script is kept. */
char *path_slug(const char *title);
/* Adds a space, and the text as one word of a shell command. */
void add_shell_word(BtText *command, const char *word);

#endif
