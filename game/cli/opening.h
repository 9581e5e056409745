/* What the commands that play a game have in common. */
#ifndef GAME_CLI_OPENING_H
#define GAME_CLI_OPENING_H

#include "game/cli/call.h"
#include "game/session/game.h"

/* Fills in what the call says of the game: its map, seed and trees. */
ExitStatus read_game_options(const Call *call, GameOptions *options);
/* Returns NULL after printing the diagnostics. */
Game *open_game(const GameOptions *options);

/* The same, with the trees of `folder`, unless that is NULL, in place of any others. */
Game *open_game_against(const GameOptions *options, const char *folder);
/* Adds to the call's notes what the user must be told about the game. It may be NULL. */
void close_game(const Call *call, Game *game);
/* The files that the operands name, and the JSON files in the folders that they name. */
Paths gather_json_files(const Call *call, BtDiagnostics *diagnostics);
/* Refuses a --trees that is no folder. */
ExitStatus check_tree_folders(const Call *call);

#endif
