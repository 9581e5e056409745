/* The rules of giving orders to pets. */
#include "game/sim/rules/actions.h"

#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/world.h"

static BtValue order_target(const World *world, const Actor *owner, Action action)
{
    const Actor *victim = perceived_at(world, owner, action.at);
    if (action.order == ORDER_ATTACK && victim)
        return actor_value(world, victim);
    if (action.order == ORDER_FETCH && sees_cell(world, owner, action.at))
        return pile_value(world, action.at);
    return bt_unset();
}

static const char *check_order(const World *world, const Actor *actor, Action action)
{
    if (action.order < ORDER_ATTACK || order_target(world, actor, action).kind != BT_UNSET)
        return NULL;
    return action.order == ORDER_ATTACK ? "nobody is in sight there"
                                        : "nothing is in sight there to fetch";
}

static void give_order(World *world, Actor *actor, Action action)
{
    const BtValue target = order_target(world, actor, action);
    EACH_ACTOR (pet, world) {
        if (traits_of(world, pet)->role != ROLE_PET ||
            !is_in_earshot(world, pet, actor->at, LOUDNESS_SPEECH))
            continue;
        rouse(world, pet);
        believe(world, pet, PERCEPT_ORDER, bt_known_text(order_names[action.order]), SOURCE_OWNER);
        believe(world, pet, PERCEPT_ORDER_TARGET, target, SOURCE_OWNER);
    }
}

const ActionRules rules_order = {"order", "gave an order", check_order, give_order};
