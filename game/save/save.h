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
    Timeline *timeline; // the save holds its moment in view
} SavedGame;

/* Archives everything in a history except its trace. */
void archive_history(Archive *archive, const Cast *cast, ActorHistory *history);

/* --- save_write.c */
/* Returns NULL if the path is free or holds an earlier save. Otherwise returns why it may not be
 * written (caller frees). */
char *save_check_place(const char *path);
/* Checks the path, and writes the save. Returns NULL, or why it failed (caller frees). A failure
 * leaves any earlier file intact. */
char *save_write(const SavedGame *game, const char *path);

/* --- save_read.c */
/* Loads a save into `game`, whose content store must be new. The caller releases the title and the
 * timeline, even on failure. Returns false after reporting. */
bool save_read(SavedGame *game, SaveFile *file, Tracing tracing, size_t history_budget,
               BtDiagnostics *diagnostics);

/* --- hash.c */
/* Covers everything that decides the future. */
uint64_t world_hash(const World *world);

#endif
