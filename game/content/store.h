/* Owns every version of every creature and thing that a game has loaded, so that the past can be
 * replayed. */
#ifndef GAME_CONTENT_STORE_H
#define GAME_CONTENT_STORE_H

#include "game/files/copies.h"
#include "game/files/paths.h"
#include "game/sim/world/species.h"

#include <bestiary/ai.h>

typedef struct {
    BtTree *tree; // NULL once it has been freed
    Links links;
} LoadedTree;

typedef struct ContentStore {
    BtRegistry *registry;
    Mounts mounts;
    bool player_is_worn; // the user plays as a creature, with its stats as well as its tree
    const struct ContentStore
        *bodies;       // optional: a store whose same-named species supply all but the tree
    Paths opened;      // every file that a load tried to read, for the reloader
    Paths preset_keys; // the blackboard keys that the map sets

    BT_LIST(Feud) feuds;
    BT_LIST(const Species *) latest; // the newest version of each species

    BT_LIST(LoadedTree) trees; // every tree that was ever loaded
    BT_LIST(Cast *) casts;
    BtArena arena;
} ContentStore;

/* Takes ownership of the mounts. The player is always species 0. */
ContentStore *content_create(Mounts mounts);
/* The first kind that has a file of that name; or KIND_COUNT. */
Kind content_kind_named(const ContentStore *content, const char *name);
void content_destroy(ContentStore *content);

/* Returns the number of the named species, loading it and its dependencies if needed. Returns
 * NO_SPECIES after reporting an error at `where`. */
int content_need(ContentStore *content, Kind kind, const char *name, BtPosition where,
                 BtDiagnostics *diagnostics);
/* Lets the user play as the named creature, with its stats and its tree. Returns false after
 * reporting an error. */
bool content_wear(ContentStore *content, const BtJson *name, BtDiagnostics *diagnostics);
/* Like content_need, but returns an item's number, or NO_ITEM. */
Item content_need_item(ContentStore *content, const char *name, BtPosition where,
                       BtDiagnostics *diagnostics);
/* Loads the items that the player starts with. Returns false after reporting an error. */
bool content_need_outfit(ContentStore *content, BtDiagnostics *diagnostics);
/* Loads every file of that kind. Returns false after reporting an error. */
bool content_need_all(ContentStore *content, Kind kind, BtDiagnostics *diagnostics);
/* Loads a file as a new version of `species`, or as a new species if that is NO_SPECIES. Returns
 * the species' number. On an error, reports it, keeps the old version and returns NO_SPECIES. */
int content_load(ContentStore *content, int species, const char *path, BtDiagnostics *diagnostics);
/* Loads one species of a save, without its dependencies. `species` must be the player or the next
 * unused number. Returns false on failure, but reports only the errors in the file itself. */
bool content_restore(ContentStore *content, int species, const char *path,
                     BtDiagnostics *diagnostics);
/* Returns a Cast (the set of all species) with the latest version of each. If nothing has changed,
 * it is the same Cast as before. */
const Cast *content_cast(ContentStore *content);

/* Returns the Cast made of these versions of the species. The same versions always give the same
 * pointer. */
const Cast *content_cast_of(ContentStore *content, const Species *const *species, int count);

/* The species' tree. A player without one gets an empty tree that has only the game's keys. */
const BtTree *content_tree(const ContentStore *content, const Species *species);

/* The file that each `extends` or subtree name in the tree resolved to. */
const Links *content_links(const ContentStore *content, const BtTree *tree);
/* Frees the tree. Nothing may still refer to it. */
void loaded_tree_release(LoadedTree *loaded);
void content_add_feud(ContentStore *content, const char *one, const char *other);

/* --- loading.c */
/* Loads a species without adding it to `content->latest`. `number` is the number that it will have,
 * or NO_SPECIES. Returns NULL after reporting an error. */
const Species *load_species(ContentStore *content, int number, const char *path,
                            BtDiagnostics *diagnostics);

/* Like load_species, but finds files through `mounts` instead of the store's own search path. The
 * files are not watched for edits. */
const Species *load_species_from(ContentStore *content, const Mounts *mounts, int number,
                                 const char *path, BtDiagnostics *diagnostics);

/* Loads only a file's tree, without a game, and ignores its stats and abilities. Returns NULL after
 * reporting an error. */
BtTree *load_lone_tree(BtRegistry *registry, const Mounts *mounts, const char *path,
                       bool without_params, BtDiagnostics *diagnostics);

/* Loads a temporary set of species as if the file at `path` contained `text`, and passes it to
 * `use`. They are the store's latest versions only while `use` runs. Returns false, without calling
 * `use`, if a species would not load. */
bool content_try_text(ContentStore *content, const char *path, const char *text,
                      void (*use)(void *context, const Cast *cast), void *context);

/* --- users.c */
/* The files of all creatures and things that extend or include `path`, whether loaded or not. */
Paths users_of_file(const ContentStore *content, const char *path);

/* The first error in loading `users` if `path` contained `text` (caller frees), or NULL. */
char *problem_with_text(const ContentStore *content, const Paths *users, const char *path,
                        const char *text);

#endif
