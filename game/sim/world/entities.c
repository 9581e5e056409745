#include "game/sim/world/entities.h"

#include "game/sim/world/placing.h"

/* A pile never moves, so its id is its cell and its item. Only a pile's id has the top bit set. */
#define PILE_BIT (UINT32_C(1) << 31)
enum {
    PILE_CELL_BITS = 22,
};

BtValue actor_value(const World *world, const Actor *actor)
{
    return bt_entity(actor->id, actor->at, world->turn);
}

BtValue pile_value(const World *world, Cell cell)
{
    const Pile pile = apparent_pile(world, cell);
    if (pile.count == 0)
        return bt_unset();
    const uint32_t id = pile_with_item((uint32_t)level_index(world_level(world), cell), pile.item);
    return bt_entity(id, cell, world->turn);
}

int pile_item_number(uint32_t id)
{
    return id & PILE_BIT ? (int)((id & ~PILE_BIT) >> PILE_CELL_BITS) : -1;
}

uint32_t pile_with_item(uint32_t id, Item item)
{
    assert(item < MAX_ITEMS);
    return PILE_BIT | (uint32_t)item << PILE_CELL_BITS | id % (1U << PILE_CELL_BITS);
}

bool entity_item(const World *world, uint32_t id, Item *item)
{
    const int number = pile_item_number(id);
    *item = (Item)number;
    return number >= 0 && number < world->cast->item_count;
}

Actor *value_actor(const World *world, BtValue value)
{
    return value.kind == BT_ENTITY ? world_actor(world, value.entity.id) : NULL;
}
