/* Saves: JSON with named fields and a format version. Every later release must open each one. */
#ifndef GAME_SAVE_SAVE_H
#define GAME_SAVE_SAVE_H

#include "game/save/archive.h"
#include "game/session/game.h"

struct cJSON;

enum {
    SAVE_VERSION = 2,
    MAX_SAVE_MEBIBYTES = 1024,
};

/* The moment in view, for a file at `path`. To free. */
char *save_text(const Game *game, const char *path, SaveReason reason);
/* Gives NULL if a save may be written there, as nothing would be lost but an earlier save; or else
 * why not, to free. */
char *save_check_place(const char *path);
/* Checks the place, and writes. Gives NULL; or why it failed, to free, and then any earlier file of
 * that name is whole. */
char *save_write(const Game *game, const char *path);
/* Fills in a game that has only its library. Gives false after reporting. */
bool save_read(Game *game, const GameOptions *options, BtDiagnostics *diagnostics);

// What the writer and the reader share, in save.c.
#define SAVE_FORMAT "bestiary save"
/* Of the content, whatever its spacing. The field "checksum" is left out. */
uint64_t save_checksum(const struct cJSON *json);
/* All of a dossier but its trace. */
void archive_history(Archive *archive, BtRegistry *registry, ActorHistory *history);

#endif
