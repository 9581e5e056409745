/* A digest is a hash of an input's result, which shows whether a replay matches the original play.
 * It covers only what a player could observe, so a new field of the world does not change it. */
#include "game/timeline/input.h"

#include "ai/base/random.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/world.h"

static uint64_t hash_cell(uint64_t hash, Cell cell)
{
    return bt_hash(bt_hash(hash, (uint16_t)cell.x), (uint16_t)cell.y);
}

uint64_t digest_add_action(uint64_t actions, const Actor *actor, Action action)
{
    if (is_idle_action(action))
        return actions;
    const uint64_t who = bt_hash(actions, (uint32_t)actor->number);
    return hash_cell(bt_hash(who, bt_symbol(action_rules(action.kind)->name)), action.at);
}

uint32_t digest_of(const World *world, uint64_t actions)
{
    uint64_t bodies = 0; // a sum, so that the order of the actors does not matter
    EACH_ACTOR (actor, world)
        bodies += hash_cell(bt_hash((uint32_t)actor->number, (uint32_t)actor->hp), actor->at);
    return (uint32_t)(bt_hash(actions, bodies) % INT32_MAX) + 1;
}
