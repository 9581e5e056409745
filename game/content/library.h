/* Owns every version of every creature that a game has loaded, so that the past can be replayed. */
#ifndef GAME_CONTENT_LIBRARY_H
#define GAME_CONTENT_LIBRARY_H

#include "game/content/finding.h"
#include "game/sim/species.h"

/* A text to use in place of the file at a path. */
typedef struct {
    char *path;
    char *text;
} StandIn;

typedef struct {
    BtRegistry *registry;
    Paths folders;     // where creatures are looked for
    Paths opened;      // every file that a load went to read, for whoever watches them
    Paths preset_keys; // the keys that its map sets
    BT_LIST(StandIn) stand_ins;
    BT_LIST(Feud) feuds;
    BT_LIST(const Species *) latest; // the next cast: each species in its newest version

    BT_LIST(BtTree *) trees;
    BT_LIST(Cast *) casts;
    BtArena arena;
} Library;

/* Takes over `folders`. The player is its first species. */
Library *library_create(Paths folders);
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
 * that it summons. Gives false after reporting. */
bool library_restore(Library *library, int species, const char *path, BtDiagnostics *diagnostics);
/* A cast of the latest versions. It is the last one again if nothing has changed. */
const Cast *library_cast(Library *library);

/* Its tree; for a player who has none, one that has only the game's keys. */
const BtTree *library_tree(const Library *library, const Species *species);

/* A NULL `text` goes back to the file. */
void library_stand_in(Library *library, const char *path, const char *text);
bool library_has_stand_in(const Library *library, const char *path);
void library_add_feud(Library *library, const char *one, const char *other);
/* The names of all the creatures in its folders, in order. */
Paths library_creature_names(const Library *library);

// review.c
/* Adds the warnings about one of its creatures. */
void library_review(const Library *library, const Species *species, BtDiagnostics *diagnostics);

#endif
