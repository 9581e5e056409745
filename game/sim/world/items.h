/* The kinds of item in a game, and what an actor carries of them. */
#ifndef GAME_SIM_WORLD_ITEMS_H
#define GAME_SIM_WORLD_ITEMS_H

#include "game/sim/world/world.h"

/* The item tags that the rules use. */
#define TAG_FOOD "food"         // `eat` runs its `use`, and the percept `food` finds it
#define TAG_DRINK "drink"       // `drink` runs its `use`
#define TAG_MISSILE "missile"   // what is thrown when nothing is named
#define TAG_UNLOCKS "unlocks"   // one is used up on a locked door
#define TAG_QUEST "quest"       // it wins the dungeon, and cannot be stolen
#define TAG_TREASURE "treasure" // it is counted on the ending screen

/* Loops over the items from cheapest to most valuable, so that nothing depends on load order. */
#define EACH_ITEM(item, cast)                                                                      \
    for (Item item##_rank = 0, item = (cast)->items_by_worth[0]; item##_rank < (cast)->item_count; \
         item = (cast)->items_by_worth[++item##_rank])

static inline const Species *item_of(const World *world, Item item)
{
    assert(item >= 0 && item < world->cast->item_count);
    return world->cast->items[item];
}

bool item_has_tag(const World *world, Item item, const char *tag);
/* Each function returns NO_ITEM if there is none. */
Item item_named(const Cast *cast, const char *name);
Item first_item_tagged(const World *world, const char *tag);
Item carried_with_tag(const World *world, const Actor *actor, const char *tag);

/* The total bulk of the actor's items. */
int bulk_carried(const World *world, const Actor *actor);
/* How many more of that item it could pick up. Only the player's pack has a size. */
int room_for_item(const World *world, const Actor *actor, Item item);

/* Adds `sign` to the count of each item in the list. */
void count_items(const Cast *cast, Words names, int sign, int counts[MAX_ITEMS]);
/* Replaces the actor's inventory with the listed items. */
void stock_actor(const Cast *cast, Actor *actor, Words names);
/* Gives the actor its species' starting items. */
void stock_as_new(const World *world, Actor *actor);
/* Gives the actor the `held` status of each item that it carries, and removes those of other
 * items. */
void refresh_held(World *world, Actor *actor);

#endif
