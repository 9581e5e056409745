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
/* Reports a --trees argument that is not a folder. */
ExitStatus check_tree_folders(const Call *call);

/* --- What a command must tell the user about the games that it played, beside its result. Each
 * note is printed once on standard error, however many games there were. */

/* Zero-initialize it. */
typedef struct Notes {
    Paths opened;          // every tree file that a game tried to read
    Paths copies;          // the edited copies that replaced any opened file
    char *outdated;        // a sentence about a copy whose original has changed, or NULL
    Limits limits;         // that were reached
    Mounts with_overrides; // the mounts of the latest game that had overrides
} Notes;

void notes_add_game(Notes *notes, const Game *game);
/* Prints the notes, and releases them. */
void notes_print(Notes *notes);

#endif
