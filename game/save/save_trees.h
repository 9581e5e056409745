/* The creatures' files within a save: their texts, and how to find them again. */
#ifndef GAME_SAVE_SAVE_TREES_H
#define GAME_SAVE_SAVE_TREES_H

#include "ai/save/save.h"
#include "game/session/game.h"

/* `save_path` is where the save is to lie. */
void save_write_trees(cJSON *save, const Game *game, const char *save_path);
/* Loads the saved creatures into the game's library. Gives false after reporting. */
bool save_read_trees(Game *game, const BtDocument *save, const BtReader *reader);

#endif
