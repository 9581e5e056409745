/* Saves: JSON with named fields and a format version. Every later release must open each one. */
#ifndef GAME_TIMELINE_SAVE_H
#define GAME_TIMELINE_SAVE_H

#include "game/sim/archive.h"
#include "game/timeline/game.h"

struct cJSON;

enum {
    SAVE_VERSION = 2,
};

/* The moment in view. To free; NULL if there is no memory for it. */
char *save_text(const Game *game);
/* Writes that. Gives NULL; or why it failed, to free, and then any earlier file of
 * that name is whole. */
char *save_write(const Game *game, const char *path);
/* Fills in a game that has only its library. Gives false after reporting. */
bool save_read(Game *game, const GameOptions *options, BtDiagnostics *diagnostics);

/* Where saves go by default, and this game's name there. Each to free. */
char *save_folder(void);
char *save_default_path(const Game *game);

// What the writer and the reader share, in save.c.
/* Of the content, whatever its spacing. The field "checksum" is left out. */
uint64_t save_checksum(const struct cJSON *json);
/* All of a dossier but its trace. */
void archive_dossier(Archive *archive, BtRegistry *registry, Dossier *dossier);

#endif
