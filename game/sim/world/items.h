/* The kinds of item in a game, and the items that each actor carries. */
#ifndef GAME_SIM_WORLD_ITEMS_H
#define GAME_SIM_WORLD_ITEMS_H

#include "game/sim/world/world.h"

/* The item tags that the rules use. */
#define TAG_FOOD "food"       // `eat` runs the item's `use`, and the `food` percept finds it
#define TAG_DRINK "drink"     // `drink` runs the item's `use`
#define TAG_MISSILE "missile" // the item is thrown when a throw names no item
#define TAG_UNLOCKS "unlocks" // opening a locked door uses up one such item
#define TAG_QUEST "quest"     // the item is needed to win the dungeon, and cannot be stolen
#define TAG_CONSPICUOUS "conspicuous" // exploring leaves the item where it lies
#define TAG_TREASURE "treasure"       // the item is counted on the ending screen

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
/* The next three functions return NO_ITEM if there is no such item. */
Item item_named(const Cast *cast, const char *name);
Item first_item_tagged(const World *world, const char *tag);
Item carried_with_tag(const World *world, const Actor *actor, const char *tag);

int bulk_carried(const World *world, const Actor *actor);
/* How many more of that item the actor could pick up. Only the player has a limit on total bulk. */
int room_for_item(const World *world, const Actor *actor, Item item);

/* Adds `sign` to the count of each item in the list. */
void count_items(const Cast *cast, Words names, int sign, int counts[MAX_ITEMS]);
/* Replaces the actor's inventory with the listed items. */
void stock_actor(const Cast *cast, Actor *actor, Words names);
/* Gives the actor its species' starting items. */
void stock_as_new(const World *world, Actor *actor);
/* Gives the actor the `held` status of each item that it carries, and removes the `held` statuses
 * of items that it no longer carries. */
void refresh_held(World *world, Actor *actor);

#endif
