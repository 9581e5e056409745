/* A live game, as the debugger's screens see it. */
#ifndef GAME_DEBUGGER_GAME_SOURCE_H
#define GAME_DEBUGGER_GAME_SOURCE_H

#include "game/debugger/source.h"
#include "game/session/game.h"

typedef struct {
    DebugSource source;
    Game *game;
    Self self; // the `host` pointer of the most recently requested agent points here
} GameSource;

/* `game` must outlive the returned source. */
GameSource game_source(Game *game);

/* NULL unless that actor is alive on the current level, and has a tree. */
Actor *actor_to_study(const World *world, ActorId id);
/* Whether the debugger hides the things that the player's character cannot see. It does so in a
 * dungeon, until the user reveals them or the game ends. */
bool game_hides_unseen(const Game *game);
/* Like actor_to_study, but also NULL for an actor that is hidden from the user. */
Actor *game_actor_to_study(const Game *game, ActorId id);
/* A unique sort key: creatures in view come first, nearest first. */
long long attention_rank(const World *world, const Actor *actor);

#endif
