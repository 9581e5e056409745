/* The fuzz targets. Each loads its input, plays what it accepts, and aborts if a promise is broken.
 */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "game/session/game.h"

/* Each returns whether the input was accepted. */
typedef bool FuzzTarget(const uint8_t *data, size_t size);
FuzzTarget fuzz_tree, fuzz_expression, fuzz_thing, fuzz_map, fuzz_save, fuzz_nodes, fuzz_recording;

// exercise.c
/* Writes a file in a folder that lasts until the process ends. Returns its path (caller frees). */
char *fuzz_write(const char *name, const void *data, size_t size);
/* Returns NULL if the game's files are refused, as they must be with a message that is plain
 * text. */
Game *fuzz_open(GameOptions options);
/* Plays, explains, rewinds, saves and reloads the game. */
void fuzz_exercise(Game *game);
/* Each must be plain text. */
void fuzz_release_diagnostics(BtDiagnostics *diagnostics);
void fuzz_require(bool holds, const char *promise);

#endif
