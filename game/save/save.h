/* Saves: JSON with named fields and a format version. Every later release must open each one. */
#ifndef GAME_SAVE_SAVE_H
#define GAME_SAVE_SAVE_H

#include "game/content/store.h"
#include "game/save/archive.h"
#include "game/save/save_file.h"
#include "game/sim/world/actor.h"
#include "game/timeline/timeline.h"

#define SAVE_FORMAT "bestiary save"

enum {
    SAVE_VERSION = 3,
};

typedef enum {
    SAVED_BY_HAND,
    SAVED_ON_LEAVING,
} SaveReason;

/* All that a save holds. It owns none of it. */
typedef struct {
    char *title;
    int lesson_step;
    SaveReason reason;
    ContentStore *content;
    Timeline *timeline; // of which it holds the moment in view
} SavedGame;

/* All of a history but its trace. */
void archive_history(Archive *archive, const Cast *cast, ActorHistory *history);

/* --- save_write.c */
/* Returns NULL if a save may be written there, as nothing would be lost but an earlier save; or
 * else why not (caller frees). */
char *save_check_place(const char *path);
/* Checks the place, and writes. Returns NULL; or why it failed (caller frees), and then any earlier
 * file of that name is whole. */
char *save_write(const SavedGame *game, const char *path);

/* --- save_read.c */
/* Loads its creatures into the content that `game` has, which must be new, and fills in the rest.
 * The title and the timeline are the caller's to release, even on failure. Returns false after
 * reporting. */
bool save_read(SavedGame *game, SaveFile *file, Tracing tracing, size_t history_budget,
               BtDiagnostics *diagnostics);

/* --- hash.c */
/* Covers everything that decides the future. */
uint64_t world_hash(const World *world);

#endif
