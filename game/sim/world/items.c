#include "game/sim/world/items.h"

#include "game/sim/world/body.h"

#include <string.h>

bool item_has_tag(const World *world, Item item, const char *tag)
{
    return words_have(item_of(world, item)->tags, tag);
}

Item item_named(const Cast *cast, const char *name)
{
    for (Item item = 0; name && item < cast->item_count; item++) {
        if (strcmp(cast->items[item]->name, name) == 0)
            return item;
    }
    return NO_ITEM;
}

Item first_item_tagged(const World *world, const char *tag)
{
    EACH_ITEM (item, world->cast) {
        if (item_has_tag(world, item, tag))
            return item;
    }
    return NO_ITEM;
}

Item carried_with_tag(const World *world, const Actor *actor, const char *tag)
{
    EACH_ITEM (item, world->cast) {
        if (actor->carried[item] > 0 && item_has_tag(world, item, tag))
            return item;
    }
    return NO_ITEM;
}

int bulk_carried(const World *world, const Actor *actor)
{
    int bulk = 0;
    EACH_ITEM (item, world->cast)
        bulk += actor->carried[item] * item_of(world, item)->item.bulk;
    return bulk;
}

int room_for_item(const World *world, const Actor *actor, Item item)
{
    const int in_stack = MAX_STACK - actor->carried[item];
    const int bulk = item_of(world, item)->item.bulk;
    if (world->pack_size == 0 || bulk == 0 || !is_player(world, actor))
        return in_stack;
    return bt_clamp((world->pack_size - bulk_carried(world, actor)) / bulk, 0, in_stack);
}

void count_items(const Cast *cast, Words names, int sign, int counts[MAX_ITEMS])
{
    for (int i = 0; i < names.count; i++) {
        const Item item = item_named(cast, names.items[i]);
        if (item != NO_ITEM)
            counts[item] += sign;
    }
}

void stock_actor(const Cast *cast, Actor *actor, Words names)
{
    memset(actor->carried, 0, sizeof actor->carried);
    for (int i = 0; i < names.count; i++) {
        const Item item = item_named(cast, names.items[i]);
        if (item != NO_ITEM && actor->carried[item] < MAX_STACK)
            actor->carried[item]++;
    }
}

void stock_as_new(const World *world, Actor *actor)
{
    const Species *species = world->cast->species[actor->species];
    stock_actor(world->cast, actor, species->body.carries);
    if (actor->species != PLAYER_SPECIES || species->body.creature.is_worn)
        return;
    for (Item item = 0; item < world->cast->item_count; item++)
        actor->carried[item] = (uint8_t)item_of(world, item)->item.starts;
}

static bool holds_source_of(const World *world, const Actor *actor, int status)
{
    for (Item item = 0; item < world->cast->item_count; item++) {
        const char *held = item_of(world, item)->item.held;
        if (held && actor->carried[item] > 0 &&
            strcmp(held, world->cast->species[status]->name) == 0)
            return true;
    }
    return false;
}

void refresh_held(World *world, Actor *actor)
{
    for (int i = actor->status_count - 1; i >= 0; i--) {
        const Status *status = &actor->statuses[i];
        if (status->until == WHILE_HELD && !holds_source_of(world, actor, status->species))
            status_lose(world, actor, status);
    }
    EACH_ITEM (item, world->cast) {
        const char *held = actor->carried[item] > 0 ? item_of(world, item)->item.held : NULL;
        const int status = held ? cast_find(world->cast, KIND_STATUS, held) : NO_SPECIES;
        if (status != NO_SPECIES && !actor_status(actor, status))
            status_gain(world, actor, status, WHILE_HELD);
    }
}
