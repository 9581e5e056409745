/* What a command must tell the user about the games that it played, beside its result. Each note
 * is printed once on standard error, however many games there were. */
#ifndef GAME_CLI_NOTES_H
#define GAME_CLI_NOTES_H

#include "game/session/game.h"

/* Zero-initialize it. */
typedef struct Notes {
    Paths opened;          // every tree file that a game tried to read
    Paths copies;          // the edited copies that were read in place of those
    char *outdated;        // a sentence about a copy whose original has changed, or NULL
    Limits limits;         // that were reached
    Mounts with_overrides; // the mounts of the latest game that had overrides
} Notes;

void notes_add_game(Notes *notes, const Game *game);
/* Prints them, and releases them. */
void notes_print(Notes *notes);

#endif
