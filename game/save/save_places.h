/* Where a save's files lie. A save holds no absolute path, since that would give away the user's
 * name and go stale when a folder moves. It holds the way to each file from a few known folders. */
#ifndef GAME_SAVE_SAVE_PLACES_H
#define GAME_SAVE_SAVE_PLACES_H

#include "ai/base/json.h"
#include "ai/base/text.h"
#include "game/files/paths.h"

/* Adds a field that says where the file at `path` is, for a save that will lie at `save_path`. */
void save_write_place(BtText *save, const char *field, const char *path, const char *save_path);
/* Where that file is now; or, if it is not found, where it was. Paths in `taken` are passed over.
 * To free; NULL if `place` is damaged. */
char *save_read_place(const BtDocument *save, const BtJson *place, const Paths *taken);

#endif
