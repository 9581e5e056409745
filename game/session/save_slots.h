/* The saves in the user's data folder. A game overwrites only the save that it came from or last
 * wrote, and an autosave never overwrites a manual save. */
#ifndef GAME_SESSION_SAVE_SLOTS_H
#define GAME_SESSION_SAVE_SLOTS_H

#include "game/session/game.h"

#include <time.h>

/* Saves the moment in view, as the user has asked; the game's slot then has the path. Returns NULL;
 * or why it failed (caller frees). */
char *save_by_hand(Game *game);
/* The autosave on leaving a game. It writes nothing if nothing has happened since the game was
 * opened or saved. */
char *save_on_leaving(Game *game);

typedef struct {
    char *path;
    struct timespec written;
} ListedSave;
typedef BT_LIST(ListedSave) ListedSaves;

/* The newest first. */
ListedSaves list_saves(void);
void listed_saves_release(ListedSaves *saves);

#endif
