/* Owns every version of every creature and thing that a game has loaded, so that the past can be
 * replayed. */
#ifndef GAME_CONTENT_STORE_H
#define GAME_CONTENT_STORE_H

#include "bestiary/diagnostics.h"
#include "bestiary/tree.h"
#include "game/files/lesson_copies.h"
#include "game/files/paths.h"
#include "game/sim/world/species.h"

/* A text to use in place of the file at a path. */
typedef struct {
    char *path;
    char *text;
    uint64_t on_disk; // a hash of the file that it hides; an edit of that ends the stand-in
} StandIn;

/* One of a creature's files, as a save has it. */
typedef struct {
    const char *path;
    const char *text;
    const char *found_at;  // where it would be now, by itself
    const char *loaded_as; // its path now; filled in by content_restore
} SavedFile;
typedef BT_LIST(SavedFile) SavedFiles;

/* A base or a subtree that a save has, and that was not beside the file that names it. */
typedef struct {
    const char *from, *name, *path;
} FarFile;

typedef struct {
    BtRegistry *registry;
    Paths folders;      // where creatures are looked for
    int chosen_folders; // how many of those the user named; they come first
    Paths named_files;  // the creatures that its map names by their files, which come next
    LessonCopies copies;
    bool player_is_worn; // the player's file gives it a body, and not only a mind
    Paths opened;        // every file that a load went to read, for whoever watches them
    Paths preset_keys;   // the keys that its map sets
    BT_LIST(StandIn) stand_ins;
    BT_LIST(FarFile) far_files; // the folders in which those were found may be none of this game's
    BT_LIST(Feud) feuds;
    BT_LIST(const Species *) latest; // the next cast: each species in its newest version

    BT_LIST(BtTree *) trees; // all that were ever loaded; NULL for one that has been freed
    BT_LIST(Cast *) casts;
    BtArena arena;
} ContentStore;

/* It looks where creature_folders says. The player is its first species. */
ContentStore *content_create(const Paths *chosen_folders, const char *map_path);
/* From now on it reads that lesson's copies, and none of the user's others. */
void content_begin_lesson(ContentStore *content, const char *map_path, const char *title);
/* The file that the name means, or NULL. To free. */
char *content_find_file(const ContentStore *content, Kind kind, const char *name);
/* The first kind that has a file of that name; or KIND_COUNT. */
Kind content_kind_named(const ContentStore *content, const char *name);
void content_destroy(ContentStore *content);

/* The number of the species of that name, which is loaded if need be, along with any that it
 * mentions. NO_SPECIES after reporting; `where` is the place that asked for it. */
int content_need(ContentStore *content, Kind kind, const char *name, BtPosition where,
                 BtDiagnostics *diagnostics);
/* Gives the player the body and the tree of that creature. Gives false after reporting. */
bool content_wear(ContentStore *content, const BtJson *name, BtDiagnostics *diagnostics);
/* Likewise for an item, but it gives the item's number; or NO_ITEM. */
Item content_need_item(ContentStore *content, const char *name, BtPosition where,
                       BtDiagnostics *diagnostics);
/* Loads the items that the player starts with. Gives false after reporting. */
bool content_need_outfit(ContentStore *content, BtDiagnostics *diagnostics);
/* Loads all of that kind in its folders. Gives false after reporting. */
bool content_need_all(ContentStore *content, Kind kind, BtDiagnostics *diagnostics);
/* Loads a creature file as that species; or as a new one, given NO_SPECIES. Gives its number, or
 * NO_SPECIES after reporting, and then the old version stays. */
int content_load(ContentStore *content, int species, const char *path, BtDiagnostics *diagnostics);
/* Loads one creature of a save as that species, which must be the player or the next, and nothing
 * that it summons. The saved texts stand in for the files.
 * Gives false after reporting. */
bool content_restore(ContentStore *content, int species, SavedFiles *files,
                     BtDiagnostics *diagnostics);
/* A cast of the latest versions. It is the last one again if nothing has changed. */
const Cast *content_cast(ContentStore *content);

/* Its tree; for a player who has none, one that has only the game's keys. */
const BtTree *content_tree(const ContentStore *content, const Species *species);

void content_stand_in(ContentStore *content, const char *path, const char *text, uint64_t on_disk);
/* Goes back to the file. */
void content_drop_stand_in(ContentStore *content, const char *path);
/* NULL if it has none. */
const StandIn *content_find_stand_in(const ContentStore *content, const char *path);
void content_add_feud(ContentStore *content, const char *one, const char *other);
/* The names of all of that kind in its folders, in order. */
Paths content_names(const ContentStore *content, Kind kind);

#endif
