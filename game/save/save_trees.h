/* The creatures' files within a save: their texts, and how to find them again. */
#ifndef GAME_SAVE_SAVE_TREES_H
#define GAME_SAVE_SAVE_TREES_H

#include "game/save/save.h"

/* `save_path` is where the save is to lie. */
void save_write_trees(BtText *save, const SavedGame *game, const char *save_path);
/* Gives false after reporting. */
bool save_read_trees(ContentStore *content, const BtDocument *save, const BtReader *reader);

#endif
