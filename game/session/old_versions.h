/* Each edit loads a new version of a tree. The old ones belong to the past, and count against its
 * budget. */
#ifndef GAME_SESSION_OLD_VERSIONS_H
#define GAME_SESSION_OLD_VERSIONS_H

#include "game/session/game.h"

/* Once the old versions fill a quarter of the budget, it frees those under which no turn was
 * played. `held` is a tree that the caller still needs, or NULL. It moves in time, so
 * the world is stale afterwards. */
void game_drop_old_versions(Game *game, const BtTree *held);

#endif
