/* What the commands that play a game have in common. */
#ifndef GAME_CLI_OPENING_H
#define GAME_CLI_OPENING_H

#include "game/cli/call.h"
#include "game/session/game.h"

/* Fills in what the call says of the game: its map, seed and trees. */
ExitStatus read_game_options(const Call *call, GameOptions *options);
/* Returns NULL after printing the diagnostics. */
Game *open_game(const GameOptions *options);

/* Like open_game, but `folder` (if not NULL) replaces any other overrides. */
Game *open_game_against(const GameOptions *options, const char *folder);
/* Closes the game, which may be NULL, and adds its warnings to the call's notes. */
void close_game(const Call *call, Game *game);
/* The files that the operands name, and the JSON files in the folders that they name. */
Paths gather_json_files(const Call *call, BtDiagnostics *diagnostics);
/* Refuses a --trees that is no folder. */
ExitStatus check_tree_folders(const Call *call);

#endif
