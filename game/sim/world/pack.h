/* The blackboards that packs share: one sorted list for all of them. */
#ifndef GAME_SIM_WORLD_PACK_H
#define GAME_SIM_WORLD_PACK_H

#include "game/sim/world/world.h"

/* NULL if no member of the actor's pack has declared that key. */
PackKey *pack_key(const World *world, const Actor *member, BtSymbol key);
/* Adds the shared keys of the member's tree that its pack lacks, with their initial values. */
void pack_join(World *world, const Actor *member);

#endif
