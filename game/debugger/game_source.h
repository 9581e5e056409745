/* A live game, as the debugger's screens see it. */
#ifndef GAME_DEBUGGER_GAME_SOURCE_H
#define GAME_DEBUGGER_GAME_SOURCE_H

#include "game/debugger/source.h"
#include "game/session/game.h"

typedef struct {
    DebugSource source;
    Game *game;
    Self self; // the host of the agent that was last asked for
} GameSource;

/* `game` must outlive it. */
GameSource game_source(Game *game);

/* NULL unless that actor is alive on the current level, and has a tree. */
Actor *actor_to_study(const World *world, ActorId id);
/* Lowest for the creatures in view, and among those for the nearest. No two actors have the same.
 */
long long attention_rank(const World *world, const Actor *actor);

#endif
