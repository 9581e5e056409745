#include "game/sim/rules/item_rules.h"

#include "game/sim/rules/combat_rules.h"
#include "game/sim/rules/damage.h"
#include "game/sim/rules/timers.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/senses/witness.h"
#include "game/sim/world/body.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

enum {
    INTERRUPTED_TURNS = 2,
    MUSK_TURNS = 80,
};

static const char *check_carried(BT_UNUSED const World *world, const Actor *actor, Action action)
{
    return actor->carried[action.item] > 0 ? NULL : "it carries none";
}

static const char *check_pile(const World *world, const Actor *actor, Action action)
{
    if (!same_cell(actor->at, action.at) &&
        !cells_are_beside(world_grid(world), actor->at, action.at))
        return "it is out of reach";
    const Pile pile = level_pile(world_level(world), action.at);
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
    return actor->carried[action.item] == MAX_STACK ? "there is no room for more of those"
                                                    : check_pile(world, actor, action);
}

static void pick_up(World *world, Actor *actor, Action action)
{
    const int room = MAX_STACK - actor->carried[action.item];
    const int there = level_pile(world_level(world), action.at).count;
    const int count = there < room ? there : room;
    take_from_pile(world, actor, action.at, count);
    actor->carried[action.item] += count;
}

const ActionRules rules_pick_up = {"pick_up", "picked up", check_pick_up, pick_up};

/* Where there is no room for it, the item stays in hand. */
static void put_down(World *world, Actor *actor, Item item, Cell cell)
{
    if (world_drop_pile(world, cell, (Pile){.item = (uint8_t)item, .count = 1}))
        actor->carried[item]--;
}

static void drop(World *world, Actor *actor, Action action)
{
    put_down(world, actor, action.item, actor->at);
}

const ActionRules rules_drop = {"drop", "dropped", check_carried, drop};

static const char *check_throw(const World *world, const Actor *actor, Action action)
{
    if (same_cell(actor->at, action.at))
        return "a throw needs somewhere to go";
    return cell_distance(actor->at, action.at) > THROWING_RANGE
               ? "it is too far to throw"
               : check_carried(world, actor, action);
}

static void throw_item(World *world, Actor *actor, Action action)
{
    const int damage = item_info[action.item].damage;
    const Cell landing = missile_landing(world, actor->at, action.at);
    Actor *victim = world_actor_at(world, landing);
    if (action.item == ITEM_SMOKE_BOMB) {
        actor->carried[action.item]--;
        raise_smoke(world, landing);
    } else {
        put_down(world, actor, action.item, landing);
    }
    if (victim && victim != actor && damage > 0) {
        const bool was_winding_up = victim->body == BODY_WINDING_UP;
        hurt(world, victim, actor, damage);
        stun(world, victim, was_winding_up ? INTERRUPTED_TURNS : 0);
    }
    make_noise(world, (Noise){landing, damage > 0 ? LOUDNESS_CLATTER : LOUDNESS_SOFT_LANDING,
                              .maker = actor});
}

const ActionRules rules_throw = {"throw", "threw", check_throw, throw_item};

static bool eats_from_ground(const World *world, const Actor *actor, Action action)
{
    return !check_pile(world, actor, action);
}

static const char *check_eat(const World *world, const Actor *actor, Action action)
{
    if (!item_info[action.item].is_food)
        return "that is not food";
    const bool eats_own = same_cell(actor->at, action.at) && actor->carried[action.item] > 0;
    return eats_own ? NULL : check_pile(world, actor, action);
}

static void eat(World *world, Actor *actor, Action action)
{
    if (eats_from_ground(world, actor, action))
        take_from_pile(world, actor, action.at, 1);
    else
        actor->carried[action.item]--;
    heal(world, actor, item_info[action.item].heals);
}

const ActionRules rules_eat = {"eat", "ate", check_eat, eat};

static const char *check_drink(const World *world, const Actor *actor, Action action)
{
    return check_carried(world, actor, action) ? "there is no potion to drink" : NULL;
}

static void drink(World *world, Actor *actor, Action action)
{
    actor->carried[action.item]--;
    heal(world, actor, item_info[action.item].heals);
}

const ActionRules rules_drink = {"drink", "drank", check_drink, drink};

static const char *check_use(const World *world, const Actor *actor, Action action)
{
    return action.item == ITEM_MUSK ? check_carried(world, actor, action)
                                    : "that is for throwing, or just for carrying";
}

static void use(World *world, Actor *actor, Action action)
{
    actor->carried[action.item]--;
    actor->unscented_until = world->turn + MUSK_TURNS;
}

const ActionRules rules_use = {"use", "used something", check_use, use};

Action deed_of_using(const Actor *user, Item item)
{
    const ActionKind kind = item_info[item].is_food     ? ACTION_EAT
                            : item_info[item].heals > 0 ? ACTION_DRINK
                                                        : ACTION_USE;
    return (Action){kind, user->at, .item = item};
}

/* The later kinds are the finer ones; but nobody steals the amulet, whose loss would end the game
 * unseen. ITEM_COUNT if there is nothing that it could take. */
static Item best_loot(const Actor *thief, const Actor *victim)
{
    for (int item = ITEM_AMULET - 1; item >= 0; item--) {
        if (victim->carried[item] > 0 && thief->carried[item] < MAX_STACK)
            return (Item)item;
    }
    return ITEM_COUNT;
}

static const char *check_steal(const World *world, const Actor *actor, Action action)
{
    if (!cells_are_beside(world_grid(world), actor->at, action.at))
        return "it is out of reach";
    const Actor *victim = perceived_at(world, actor, action.at);
    if (!victim)
        return "it perceives nobody there";
    return best_loot(actor, victim) == ITEM_COUNT ? "there is nothing to steal" : NULL;
}

static void steal(World *world, Actor *actor, Action action)
{
    Actor *victim = world_actor_at(world, action.at);
    action.item = best_loot(actor, victim);
    victim->carried[action.item]--;
    actor->carried[action.item]++;
    world_emit(world, (Event){EVENT_STOLE, actor, victim, .action = action, .at = action.at});
    touch(world, actor, victim);
    witness_theft(world, actor);
}

const ActionRules rules_steal = {"steal", "stole something", check_steal, steal};
