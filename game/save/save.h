/* A save is JSON with named fields and a format version. Every later release must load it. */
#ifndef GAME_SAVE_SAVE_H
#define GAME_SAVE_SAVE_H

#include "ai/base/json.h"
#include "ai/base/text.h"
#include "game/archive/archive.h"
#include "game/content/store.h"
#include "game/files/mounts.h"
#include "game/files/paths.h"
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

/* Pointers to everything that goes into a save. This struct owns none of them. */
typedef struct {
    char *title;
    int lesson_step;
    SaveReason reason;
    ContentStore *content;
    Timeline *timeline; // the save holds this timeline's moment in view
} SavedGame;

/* Archives everything in a history except its trace. */
void archive_history(Archive *archive, const Cast *cast, ActorHistory *history);

/* --- save_write.c */
/* Returns NULL if the path is unused or holds an earlier save. Otherwise returns why a save may not
 * be written there (caller frees). */
char *save_check_place(const char *path);
/* Checks the path, and writes the save. Returns NULL, or why it failed (caller frees). A failure
 * leaves any earlier file intact. */
char *save_write(const SavedGame *game, const char *path);

/* --- save_read.c */
/* Loads a save into `game`, whose content store must be new. The caller releases the title and the
 * timeline, even on failure. Returns false after reporting an error. */
bool save_read(SavedGame *game, SaveFile *file, Tracing tracing, size_t history_budget,
               BtDiagnostics *diagnostics);

/* --- A save holds the text of each creature's files, and where to find those files on disk. */

/* `save_path` is where the save will be written. */
void save_write_trees(BtText *save, const SavedGame *game, const char *save_path);
/* Returns false after reporting an error. */
bool save_read_trees(ContentStore *content, const BtDocument *save, const BtReader *reader);

/* --- save_places.c */
/* Writes a field that locates the file at `path`, for a save that will be at `save_path`. */
void save_write_place(BtText *save, const char *field, const char *path, const char *save_path);
/* Returns the file's current path or, if the file is not found, its old path (caller frees). Paths
 * in `taken` are skipped. Returns NULL if `place` is damaged. */
char *save_read_place(const BtDocument *save, const BtJson *place, const Paths *taken);

/* --- old_links.c */
/* For a save of version 1 or 2, infers from the texts in `files` which file each `extends` or
 * subtree name refers to. `paths` are the files' current locations. */
void infer_old_links(const BtJson *files, const Paths *paths, Links *links);

#endif
