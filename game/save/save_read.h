/* Reading a save of any version. */
#ifndef GAME_SAVE_SAVE_READ_H
#define GAME_SAVE_SAVE_READ_H

#include "game/save/save.h"
#include "game/save/save_file.h"

/* Loads its creatures into the content that `game` has, which must be new, and fills in the rest.
 * The title and the timeline are the caller's to release, even on failure. Gives false after
 * reporting. */
bool save_read(SavedGame *game, SaveFile *file, Tracing tracing, size_t history_budget,
               BtDiagnostics *diagnostics);

#endif
