/* What creatures learn from one another: orders, and the thefts and deaths that they witness. */
#include "game/sim/senses/senses.h"
#include "game/sim/world/body.h"

static void note_thief(World *world, Actor *witness, const Actor *thief)
{
    believe(world, witness, PERCEPT_THIEF, actor_value(world, thief), SOURCE_EYE);
    rouse(world, witness);
}

static void note_death(World *world, Actor *witness, BT_UNUSED const Actor *victim)
{
    review_entities(world, witness);
}

/* Calls `note` for each other actor who perceives `subject`. */
static void show(World *world, const Actor *subject, void (*note)(World *, Actor *, const Actor *))
{
    const Cast *cast = world->cast;
    EACH_NEAR (cell, &world->scratch->bodies, subject->at, bt_max(cast->keenest_sight, 1)) {
        const Occupant occupant = scratch_occupant(world->scratch, cell);
        Actor *witness = &world->actors.items[occupant.slot];
        if (cell_distance(cell, subject->at) <=
                bt_max(cast->species[occupant.species]->senses.sight, 1) &&
            witness != subject && !is_player(world, witness) && perceives(world, witness, subject))
            note(world, witness, subject);
    }
    Actor *player = world_player(world);
    if (player && player != subject && !world->is_ghost && perceives(world, player, subject))
        note(world, player, subject);
}

void witness_theft(World *world, const Actor *thief)
{
    show(world, thief, note_thief);
}

void witness_death(World *world, const Actor *victim)
{
    show(world, victim, note_death);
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
    const BtValue target = order_target(world, actor, action);
    EACH_ACTOR (pet, world) {
        if (species_of(world, pet)->role != ROLE_PET ||
            hearing_margin(world, pet, actor->at, LOUDNESS_SPEECH) < 0)
            continue;
        rouse(world, pet);
        believe(world, pet, PERCEPT_ORDER, bt_known_text(order_names[action.order]), SOURCE_OWNER);
        believe(world, pet, PERCEPT_ORDER_TARGET, target, SOURCE_OWNER);
    }
}

const ActionRules rules_order = {"order", "gave an order", check_order, give_order};
