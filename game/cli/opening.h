/* What the commands that play a game have in common. */
#ifndef GAME_CLI_OPENING_H
#define GAME_CLI_OPENING_H

#include "game/cli/call.h"
#include "game/content/worldless.h"
#include "game/session/controls.h"
#include "game/session/game.h"
#include "game/tools/batch.h"

/* Fills in `options` from the command line: the game's map, seed and trees. */
ExitStatus read_game_options(const Call *call, GameOptions *options);
/* Opens a game and prints any diagnostics. Returns NULL on an error. */
Game *open_game(const GameOptions *options);

/* Like open_game, but `folder` (if not NULL) takes priority over the --trees folders. */
Game *open_game_against(const GameOptions *options, const char *folder);

/* Goes back to that turn of a loaded game, or plays on to it. It stops early if the game ends.
 * Prints an error if the save cannot show the turn. */
ExitStatus go_to_turn(Game *game, Script *script, int32_t turn);
/* Reads --seeds and --jobs into `plan`. `seeds` is the default number of seeds. */
ExitStatus read_batch_plan(const Call *call, int seeds, BatchPlan *plan);
/* Reports that some games of a batch could not be played, and returns EXIT_BAD_INPUT. */
ExitStatus print_lost_games(const Call *call);

/* Destroys the coverage, which may be NULL, and prints its report if `is_wanted`. The report goes
 * to standard error if standard output is JSON. */
void finish_coverage(const Call *call, Coverage *coverage, bool is_wanted);

/* Returns a shell command that opens this game at its current turn. Caller frees. */
char *command_to_see(const Call *call, const Game *game, Script script);

/* Closes the game, which may be NULL, and adds its warnings to the call's notes. */
void close_game(const Call *call, Game *game);
/* The files that the operands name, and the JSON files in the folders that they name. */
Paths gather_json_files(const Call *call, BtDiagnostics *diagnostics);
/* Reports a --trees or --against argument that is not a folder. */
ExitStatus check_tree_folders(const Call *call);

/* --- Notes for the user about the games that a command played, separate from the command's result.
 * Each note is printed once on standard error, however many games there were. */

/* Zero-initialize this struct before use. */
typedef struct Notes {
    Paths opened;   // every tree file that a game tried to read
    Paths copies;   // the user's edited copies that were read instead of the originals
    char *outdated; // a sentence about a copy whose original has changed, or NULL
    Limits limits;  // each safety limit, such as on spawns, that a game ran into
    // The file search path of the latest game that had --trees or --against folders.
    Mounts with_overrides;
} Notes;

void notes_add_game(Notes *notes, const Game *game);
/* Prints the notes, and releases them. */
void notes_print(Notes *notes);

/* Loads the node types and functions that the --nodes file declares, or else the game's own. On an
 * error, prints it and returns false. Call worldless_close in either case. */
bool open_vocabulary(Worldless *worldless, const Call *call);

#endif
