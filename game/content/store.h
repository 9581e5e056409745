/* Owns every version of every creature and thing that a game has loaded, so that the past can be
 * replayed. */
#ifndef GAME_CONTENT_STORE_H
#define GAME_CONTENT_STORE_H

#include "bestiary/diagnostics.h"
#include "bestiary/tree.h"
#include "game/files/copies.h"
#include "game/files/paths.h"
#include "game/sim/world/species.h"

typedef struct {
    BtTree *tree; // NULL once it has been freed
    Links links;
} LoadedTree;

typedef struct {
    BtRegistry *registry;
    Mounts mounts;
    bool player_is_worn; // the player's file gives it a body, and not only a mind
    Paths opened;        // every file that a load went to read, for whoever watches them
    Paths preset_keys;   // the keys that its map sets

    BT_LIST(Feud) feuds;
    BT_LIST(const Species *) latest; // the next cast: each species in its newest version

    BT_LIST(LoadedTree) trees; // all that were ever loaded
    BT_LIST(Cast *) casts;
    BtArena arena;
} ContentStore;

/* It takes over the mounts. The player is its first species. */
ContentStore *content_create(Mounts mounts);
/* The first kind that has a file of that name; or KIND_COUNT. */
Kind content_kind_named(const ContentStore *content, const char *name);
void content_destroy(ContentStore *content);

/* The number of the species of that name, which is loaded if need be, along with any that it
 * mentions. NO_SPECIES after reporting; `where` is the place that asked for it. */
int content_need(ContentStore *content, Kind kind, const char *name, BtPosition where,
                 BtDiagnostics *diagnostics);
/* Returns the player the body and the tree of that creature. Returns false after reporting. */
bool content_wear(ContentStore *content, const BtJson *name, BtDiagnostics *diagnostics);
/* Likewise for an item, but it gives the item's number; or NO_ITEM. */
Item content_need_item(ContentStore *content, const char *name, BtPosition where,
                       BtDiagnostics *diagnostics);
/* Loads the items that the player starts with. Returns false after reporting. */
bool content_need_outfit(ContentStore *content, BtDiagnostics *diagnostics);
/* Loads all of that kind in its folders. Returns false after reporting. */
bool content_need_all(ContentStore *content, Kind kind, BtDiagnostics *diagnostics);
/* Loads a creature file as that species; or as a new one, given NO_SPECIES. Returns its number, or
 * NO_SPECIES after reporting, and then the old version stays. */
int content_load(ContentStore *content, int species, const char *path, BtDiagnostics *diagnostics);
/* Loads one creature of a save as that species, which must be the player or the next, and nothing
 * that it summons. Returns false after reporting. */
bool content_restore(ContentStore *content, int species, const char *path,
                     BtDiagnostics *diagnostics);
/* A cast of the latest versions. It is the last one again if nothing has changed. */
const Cast *content_cast(ContentStore *content);

/* Its tree; for a player who has none, one that has only the game's keys. */
const BtTree *content_tree(const ContentStore *content, const Species *species);

/* Which file each name in that tree meant. */
const Links *content_links(const ContentStore *content, const BtTree *tree);
/* Frees the tree, which nothing may use any more. */
void loaded_tree_release(LoadedTree *loaded);
void content_add_feud(ContentStore *content, const char *one, const char *other);
/* The names of all of that kind in its folders, in order. */
Paths content_names(const ContentStore *content, Kind kind);

/* --- loading.c */
/* `number` is the species that it is to be, or NO_SPECIES. The store keeps its tree, but does not
 * list it. Returns NULL after reporting. */
const Species *load_species(ContentStore *content, int number, const char *path,
                            BtDiagnostics *diagnostics);

/* Loads a tree outside any game, and leaves its body unread. Returns NULL after reporting. */
BtTree *load_lone_tree(BtRegistry *registry, const Mounts *mounts, const char *path,
                       bool without_params, BtDiagnostics *diagnostics);

/* --- users.c */
/* The files of all the creatures and things that are made from this one, whether or not they are in
 * the game. */
Paths users_of_file(const ContentStore *content, const char *path);

/* The first error that those would have (caller frees); or NULL. */
char *problem_with_text(const ContentStore *content, const Paths *users, const char *path,
                        const char *text);

#endif
