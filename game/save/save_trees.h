/* The creatures' files within a save: their texts, and how to find them again. */
#ifndef GAME_SAVE_SAVE_TREES_H
#define GAME_SAVE_SAVE_TREES_H

#include "ai/base/json.h"
#include "ai/base/text.h"
#include "game/files/mounts.h"
#include "game/files/paths.h"
#include "game/save/save.h"

/* `save_path` is where the save is to lie. */
void save_write_trees(BtText *save, const SavedGame *game, const char *save_path);
/* Returns false after reporting. */
bool save_read_trees(ContentStore *content, const BtDocument *save, const BtReader *reader);

/* --- save_places.c */
/* Adds a field that says where the file at `path` is, for a save that will lie at `save_path`. */
void save_write_place(BtText *save, const char *field, const char *path, const char *save_path);
/* Where that file is now; or, if it is not found, where it was. Paths in `taken` are passed over.
 * Caller frees. NULL if `place` is damaged. */
char *save_read_place(const BtDocument *save, const BtJson *place, const Paths *taken);

/* --- old_links.c */
/* For a save of version 1 or 2, infers from the texts in `files` which file each name meant.
 * `paths` are the files' current locations. */
void infer_old_links(const BtJson *files, const Paths *paths, Links *links);

#endif
