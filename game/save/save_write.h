/* Writing a save. */
#ifndef GAME_SAVE_SAVE_WRITE_H
#define GAME_SAVE_SAVE_WRITE_H

#include "game/save/save.h"

/* Gives NULL if a save may be written there, as nothing would be lost but an earlier save; or else
 * why not, to free. */
char *save_check_place(const char *path);
/* Checks the place, and writes. Gives NULL; or why it failed, to free, and then any earlier file of
 * that name is whole. */
char *save_write(const SavedGame *game, const char *path);

#endif
