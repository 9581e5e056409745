/* Why a walker went the way that it did. */
#ifndef GAME_DEBUGGER_WAYS_H
#define GAME_DEBUGGER_WAYS_H

#include "game/narration/actor_history.h"

#include <bestiary/facts.h>

/* The plan that its latest deed followed, to destroy; or NULL if that followed none. */
BtFact *way_fact(const Actor *actor, const ActorHistory *history);

#endif
