/* Looking at files and folders. */
#ifndef GAME_FILES_FOLDERS_H
#define GAME_FILES_FOLDERS_H

#include "game/files/paths.h"

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum {
    MAX_MAP_MEBIBYTES = 8,
};

/* Whether anything has that name, even a broken symbolic link. */
bool file_exists(const char *path);
bool is_folder(const char *path);
/* Equal paths count as the same file even if it does not exist. */
bool is_same_file(const char *a, const char *b);
/* Whether the list contains the same file, even under a different path. */
bool paths_contain_file(const Paths *paths, const char *path);
/* Whether the file is a map or a dungeon. */
bool is_map_file(const char *path);
struct timespec file_time(const char *path);
bool is_later(struct timespec a, struct timespec b);
/* A value that changes when the file is written or replaced, found without reading it. 0 if there
 * is no file. */
uint64_t file_stamp(const char *path);
/* A hash of the file's content; 0 if it is unreadable or too large for a tree. */
uint64_t file_hash(const char *path);
/* The hash that file_hash would return for a file with that text. */
uint64_t text_hash(const char *text);
/* Adds the JSON files in a folder, other than schemas and hidden files, in order of name. */
void list_json_files(Paths *files, const char *folder, bool with_subfolders);
/* The subfolders, sorted by name, without hidden ones. */
Paths list_subfolders(const char *folder);

/* Bestiary's folders under $XDG_DATA_HOME and $XDG_STATE_HOME. */
typedef enum {
    USER_DATA,  // edited copies
    USER_STATE, // saves and progress
} UserFolder;

/* The path of `name` in that folder. If `name` is "", the path ends in a slash. Caller frees. */
char *user_path(UserFolder folder, const char *name);

/* --- The files that come with the game. */

#define FIRST_LESSON "maps/lessons/01-the-stone.json"
#define TITLE_MAP "maps/title.json"
#define AUTOPILOT_TREE "hero"
#define TREE_SCHEMA "tree.schema.json"

/* The folder of the shipped trees and maps at build time, and whether it is an installed copy. The
 * Makefile generates these in home.c. */
extern const char shipped_folder[];
extern const bool is_installed;

typedef struct {
    int written, kept;
    char *problem; // the first error (caller frees); or NULL
} Copying;

/* The path of a shipped file or folder, such as "maps/keep.json". Caller frees. */
char *shipped_path(const char *name);
/* The reverse of shipped_path. Caller frees. Returns NULL for a file that is not shipped. */
char *shipped_name(const char *path);

/* Copies the shipped trees, schemas and (if `with_maps`) maps into a folder. Overwrites nothing. */
Copying copy_shipped(const char *folder, bool with_maps);
/* Copies all the shipped files, and adds settings for an editor. Overwrites nothing. */
Copying make_working_folder(const char *folder);

#endif
