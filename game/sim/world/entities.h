/* The game's values on blackboards: actors and piles as entities (an identity, and where it was
 * last perceived), and the keys that a pack shares. */
#ifndef GAME_SIM_WORLD_ENTITIES_H
#define GAME_SIM_WORLD_ENTITIES_H

#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

enum {
    // The entity id of the placeholder that `event` evaluates to. No actor or pile has this id.
    EVENT_ID = (1 << ACTOR_SLOT_BITS) - 1,
};

BtValue actor_value(const World *world, const Actor *actor);
BtValue pile_value(const World *world, Cell cell);
/* The actor that an entity value refers to, even if it is dead. NULL for any other value. */
Actor *value_actor(const World *world, BtValue value);
/* Whether the entity is a pile. If so, sets `item` to the kind of item in the pile. */
bool entity_item(const World *world, uint32_t id, Item *item);

/* The item number in a pile's id, or a negative number if the id is not a pile's. Saves use this
 * function to renumber items. */
int pile_item_number(uint32_t id);
uint32_t pile_with_item(uint32_t id, Item item);

/* NULL if no member of the actor's pack has declared that key. */
PackKey *pack_key(const World *world, const Actor *member, BtSymbol key);
/* Adds the shared keys of the member's tree to its pack, with their initial values, if missing. */
void pack_join(World *world, const Actor *member);

#endif
