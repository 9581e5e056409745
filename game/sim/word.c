/* What creatures learn from one another: orders, and thefts that they witness. */
#include "game/sim/body.h"
#include "game/sim/senses.h"

void witness_theft(World *world, const Actor *thief)
{
    BT_EACH_NEAR (cell, &world->scratch->bodies, thief->at, world->cast->keenest_sight) {
        Actor *witness = world_actor_at(world, cell);
        if (witness == thief || !perceives(world, witness, thief))
            continue;
        remember(world, witness, PERCEPT_THIEF, actor_value(world, thief), SOURCE_EYE);
        rouse(world, witness);
    }
}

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
    const BtBelief order = {
        .value = bt_text(order_names[action.order]), .turn = world->turn, .source = SOURCE_OWNER};
    BtBelief target = order;
    target.value = order_target(world, actor, action);
    EACH_ACTOR (pet, world) {
        if (species_of(world, pet)->role != ROLE_PET ||
            hearing_margin(world, pet, actor->at, LOUDNESS_SPEECH) < 0)
            continue;
        rouse(world, pet);
        pet->percepts[PERCEPT_ORDER] = order;
        pet->percepts[PERCEPT_ORDER_TARGET] = target;
    }
}

const ActionRules rules_order = {"order", "gave an order", check_order, give_order};
