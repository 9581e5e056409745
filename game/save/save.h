/* A save is JSON with named fields and a format version. Every later release must load it. It holds
 * the game's present, its start, and the inputs that led from one to the other. */
#ifndef GAME_SAVE_SAVE_H
#define GAME_SAVE_SAVE_H

#include "game/content/store.h"
#include "game/save/save_file.h"
#include "game/timeline/timeline.h"

#define SAVE_FORMAT "bestiary save"

enum {
    SAVE_VERSION = 3,
};

/* What the user was looking at. */
typedef struct {
    int position; // in the timeline's inputs
    ActorId focus;
    bool shows_overlay;
    int lesson_step;
} SavedView;

/* Everything that goes into a save. This struct owns nothing that it points to. */
typedef struct {
    char *title;
    bool is_automatic;
    SavedView view;
    ContentStore *content;
    Timeline *timeline;
} SavedGame;

/* --- save_write.c */

/* Returns NULL if the path is unused or holds an earlier save. Otherwise returns why a save may not
 * be written there (caller frees). */
char *save_check_place(const char *path);

/* Checks the path, and writes the save. Returns NULL, or why it failed (caller frees). A failure
 * leaves any earlier file intact. */
char *save_write(const SavedGame *game, const char *path);

/* Writes a save that will be kept at `path`. Returns false if the user stopped it. */
bool save_write_stream(FILE *stream, const SavedGame *game, const char *path);

/* Returns the line to append to an autosave (caller frees). It holds the view, and the inputs from
 * `first` up to `end`. None of the inputs may be a reload. */
char *save_update_text(const SavedGame *game, int first, int end);

/* --- save_read.c */

/* How the loaded game's timeline should work. */
typedef struct {
    Tracing tracing;
    size_t history_budget; // with 0, the past is read only if the moment in view needs it
    bool keeps_log;
} LoadOptions;

/* Loads a save into `game`, whose content store must be new, and goes to the moment that was in
 * view. The caller releases the title and the timeline, even on failure. Returns false after
 * reporting an error. If only the present could be loaded, it says why in `caveat`. */
bool save_read(SavedGame *game, SaveFile *file, LoadOptions options, BtText *caveat,
               BtDiagnostics *diagnostics);

/* What the first line of a save says. It is all 0 for a save of version 1 or 2. */
typedef struct {
    BtSymbol title;
    bool is_automatic;
    bool is_over;
    int32_t turn;
} SaveSummary;

SaveSummary save_summary(const char *path);

#endif
