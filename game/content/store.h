/* Owns every version of every creature that a game has loaded, so that the past can be replayed. */
#ifndef GAME_CONTENT_STORE_H
#define GAME_CONTENT_STORE_H

#include "game/content/lesson_copies.h"
#include "game/content/search_paths.h"
#include "game/sim/world/species.h"

/* A text to use in place of the file at a path. */
typedef struct {
    char *path;
    char *text;
} StandIn;

/* One of a creature's files, as a save has it. */
typedef struct {
    const char *path;
    const char *text;
    const char *loaded_as; // its path now; filled in by library_restore
} SavedFile;
typedef BT_LIST(SavedFile) SavedFiles;

typedef struct {
    BtRegistry *registry;
    Paths folders;      // where creatures are looked for
    int chosen_folders; // how many of those the user named; they come first
    Paths named_files;  // the creatures that its map names by their files, which come next
    LessonCopies copies;
    Paths opened;      // every file that a load went to read, for whoever watches them
    Paths preset_keys; // the keys that its map sets
    BT_LIST(StandIn) stand_ins;
    BT_LIST(Feud) feuds;
    BT_LIST(const Species *) latest; // the next cast: each species in its newest version

    BT_LIST(BtTree *) trees;
    BT_LIST(Cast *) casts;
    BtArena arena;
} Library;

/* It looks where creature_folders says. The player is its first species. */
Library *library_create(const Paths *chosen_folders, const char *map_path);
/* From now on it reads that lesson's copies, and none of the user's others. */
void library_begin_lesson(Library *library, const char *map_path, const char *title);
/* The file that a creature's name means, or NULL. To free. */
char *library_find_file(const Library *library, const char *name);
void library_destroy(Library *library);

/* The number of the species of that name, which is loaded if need be, along with any that it
 * summons. NO_SPECIES after reporting; `where` is the place that asked for it. */
int library_need(Library *library, const char *name, BtPosition where, BtDiagnostics *diagnostics);
/* Loads every creature in its folders. Gives false after reporting. */
bool library_need_all(Library *library, BtDiagnostics *diagnostics);
/* Loads a creature file as that species; or as a new one, given NO_SPECIES. Gives its number, or
 * NO_SPECIES after reporting, and then the old version stays. */
int library_load(Library *library, int species, const char *path, BtDiagnostics *diagnostics);
/* Loads one creature of a save as that species, which must be the player or the next, and nothing
 * that it summons. `path` is where its own file is now. The saved texts stand in for the files.
 * Gives false after reporting. */
bool library_restore(Library *library, int species, const char *path, SavedFiles *files,
                     BtDiagnostics *diagnostics);
/* A cast of the latest versions. It is the last one again if nothing has changed. */
const Cast *library_cast(Library *library);

/* Its tree; for a player who has none, one that has only the game's keys. */
const BtTree *library_tree(const Library *library, const Species *species);

/* A NULL `text` goes back to the file. */
void library_stand_in(Library *library, const char *path, const char *text);
/* NULL if it has none. */
const char *library_stand_in_for(const Library *library, const char *path);
void library_add_feud(Library *library, const char *one, const char *other);
/* The names of all the creatures in its folders, in order. */
Paths library_creature_names(const Library *library);

// review.c
/* Adds the warnings about one of its creatures. */
void library_review(const Library *library, const Species *species, BtDiagnostics *diagnostics);

#endif
