/* The rules of items: carrying, dropping, throwing, eating and stealing. */

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"

#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

static const char *check_carried(BT_UNUSED const World *world, const Actor *actor, Action action)
{
    return action.item != NO_ITEM && actor->carried[action.item] > 0 ? NULL : "it carries none";
}

static const char *check_pile(const World *world, const Actor *actor, Action action)
{
    if (!same_cell(actor->at, action.at) &&
        !cells_are_beside(world_grid(world), actor->at, action.at))
        return "the target is out of reach";
    const Pile pile = same_cell(actor->at, action.at) ? level_pile(world_level(world), action.at)
                                                      : apparent_pile(world, action.at);
    return pile.count > 0 && pile.item == action.item ? NULL : "nothing of the kind lies there";
}

static void take_from_pile(World *world, const Actor *actor, Cell cell, int count)
{
    Pile pile = level_pile(world_level(world), cell);
    if (pile.is_owned)
        witness_theft(world, actor);
    pile.count = (uint8_t)(pile.count - count);
    world_set_pile(world, cell, pile);
}

static const char *check_pick_up(const World *world, const Actor *actor, Action action)
{
    const char *problem = check_pile(world, actor, action);
    if (problem || room_for_item(world, actor, action.item) > 0)
        return problem;
    return actor->carried[action.item] == MAX_STACK ? "there is no room for more of those"
                                                    : "the pack is full; use something, or drop it";
}

static void pick_up(World *world, Actor *actor, Action action)
{
    const int room = room_for_item(world, actor, action.item);
    const int there = level_pile(world_level(world), action.at).count;
    const int count = bt_min(bt_min(there, room), action.amount > 0 ? action.amount : MAX_STACK);
    take_from_pile(world, actor, action.at, count);
    actor->carried[action.item] = (uint8_t)(actor->carried[action.item] + count);
}

const ActionRules rules_pick_up = {"pick_up", "picked up", check_pick_up, pick_up,
                                   .has_item = true};

/* If there is no room on the floor, the actor keeps the item. */
static void put_down(World *world, Actor *actor, Item item, Cell cell)
{
    if (world_drop_pile(world, cell, (Pile){.item = (uint8_t)item, .count = 1}))
        actor->carried[item]--;
}

static void drop(World *world, Actor *actor, Action action)
{
    put_down(world, actor, action.item, actor->at);
}

const ActionRules rules_drop = {"drop", "dropped", check_carried, drop, .has_item = true};

static const char *check_throw(const World *world, const Actor *actor, Action action)
{
    if (same_cell(actor->at, action.at))
        return "a throw needs somewhere to go";
    return cell_distance(actor->at, action.at) > THROWING_RANGE
               ? "it is too far to throw"
               : check_carried(world, actor, action);
}

/* An item with no `thrown` ability just lands. */
static void throw_item(World *world, Actor *actor, Action action)
{
    const ItemTraits *item = &item_of(world, action.item)->item;
    const Cell landing = missile_landing(world, actor->at, action.at);
    const AbilityUse use = {item->thrown, actor->id, .at = landing};
    const bool has_effect = item->thrown && ability_is_allowed(world, &use);
    if (!has_effect || item->lands || item->thrown->lands)
        put_down(world, actor, action.item, landing);
    else
        actor->carried[action.item]--;
    if (has_effect)
        ability_apply(world, &use);
    else
        make_noise(world, &(Noise){landing, LOUDNESS_SOFT_LANDING, .maker = actor});
}

const ActionRules rules_throw = {"throw", "threw", check_throw, throw_item, .has_item = true};

static AbilityUse use_of(const World *world, const Actor *actor, Item item)
{
    return (AbilityUse){item_of(world, item)->item.use, actor->id, actor->id, .at = actor->at};
}

static const char *check_effect(const World *world, const Actor *actor, Item item)
{
    const AbilityUse use = use_of(world, actor, item);
    return !use.ability || ability_is_allowed(world, &use) ? NULL : "that would do nothing now";
}

static bool eats_from_ground(const World *world, const Actor *actor, Action action)
{
    return action.kind == ACTION_EAT && !check_pile(world, actor, action);
}

/* Eats, drinks or uses an item. Food may also be eaten from the floor. */
static void consume(World *world, Actor *actor, Action action)
{
    const ItemTraits *item = &item_of(world, action.item)->item;
    const AbilityUse use = use_of(world, actor, action.item);
    const bool is_kept = item->use && item->use->lands;
    if (eats_from_ground(world, actor, action))
        take_from_pile(world, actor, action.at, !is_kept);
    else if (!is_kept)
        actor->carried[action.item]--;
    if (use.ability)
        ability_apply(world, &use);
}

static const char *check_eat(const World *world, const Actor *actor, Action action)
{
    if (action.item >= world->cast->item_count || !item_has_tag(world, action.item, TAG_FOOD))
        return "that is not food";
    const bool eats_own = same_cell(actor->at, action.at) && actor->carried[action.item] > 0;
    const char *problem = eats_own ? NULL : check_pile(world, actor, action);
    return problem ? problem : check_effect(world, actor, action.item);
}

const ActionRules rules_eat = {"eat", "ate", check_eat, consume, .has_item = true};

static const char *check_drink(const World *world, const Actor *actor, Action action)
{
    return check_carried(world, actor, action) ? "it carries nothing to drink"
                                               : check_effect(world, actor, action.item);
}

const ActionRules rules_drink = {"drink", "drank", check_drink, consume, .has_item = true};

static const char *check_use(const World *world, const Actor *actor, Action action)
{
    if (check_carried(world, actor, action))
        return check_carried(world, actor, action);
    return item_of(world, action.item)->item.use ? check_effect(world, actor, action.item)
                                                 : "that is for throwing, or just for carrying";
}

const ActionRules rules_use = {"use", "used", check_use, consume, .has_item = true};

Action action_to_use(const World *world, const Actor *user, Item item)
{
    Action action = {ACTION_USE, user->at, .item = item};
    if (item != NO_ITEM && item_has_tag(world, item, TAG_FOOD))
        action.kind = ACTION_EAT;
    else if (item != NO_ITEM && item_has_tag(world, item, TAG_DRINK))
        action.kind = ACTION_DRINK;
    return action;
}

/* The most valuable item that can be stolen, or NO_ITEM. Quest items cannot be stolen, because
 * losing one would silently make the game unwinnable. */
static Item best_loot(const World *world, const Actor *thief, const Actor *victim)
{
    Item best = NO_ITEM;
    EACH_ITEM (item, world->cast) {
        if (victim->carried[item] > 0 && thief->carried[item] < MAX_STACK &&
            !item_has_tag(world, item, TAG_QUEST))
            best = item;
    }
    return best;
}

static const char *check_steal(const World *world, const Actor *actor, Action action)
{
    if (!cells_are_beside(world_grid(world), actor->at, action.at))
        return "the target is out of reach";
    const Actor *victim = perceived_at(world, actor, action.at);
    if (!victim)
        return "it perceives nobody there";
    return best_loot(world, actor, victim) == NO_ITEM ? "there is nothing to steal" : NULL;
}

static void steal(World *world, Actor *actor, Action action)
{
    Actor *victim = world_actor_at(world, action.at);
    action.item = best_loot(world, actor, victim);
    victim->carried[action.item]--;
    actor->carried[action.item]++;
    world_emit(world, (Event){EVENT_STOLE, actor, victim, .action = action, .at = action.at});
    touch(world, actor, victim);
    witness_theft(world, actor);
    trigger_witnesses(world, victim, actor, 1, (EventWords){.type = "theft"});
}

const ActionRules rules_steal = {"steal", "stole something", check_steal, steal};
