#include "game/sim/world/body.h"

#include "game/sim/world/world.h"

enum {
    ROUSED_TURNS = 20,
};

static void wake(World *world, Actor *actor)
{
    actor->body = BODY_READY;
    actor->body_until = 0;
    world_emit(world, (Event){EVENT_WOKE, actor, .at = actor->at});
}

void body_pass_turn(World *world, Actor *actor)
{
    const int32_t regen = species_of(world, actor)->regen;
    if (regen > 0 && actor->hp < actor->max_hp && world->turn % regen == 0) {
        actor->hp++;
        world_note_health(world, actor);
    }
    if (actor->body_until == 0 || world->turn < actor->body_until)
        return;
    if (actor->body == BODY_ASLEEP) {
        wake(world, actor);
    } else if (actor->body == BODY_STUNNED) {
        actor->body = BODY_READY;
        actor->body_until = 0;
    }
}

void rouse(World *world, Actor *actor)
{
    if (world->tiers.near > 0)
        actor->roused_until = world->turn + ROUSED_TURNS;
    if (actor->body == BODY_ASLEEP)
        wake(world, actor);
}

void stun(World *world, Actor *victim, int turns)
{
    if (victim->body == BODY_DEAD || victim->body == BODY_STUNNED || turns == 0)
        return;
    victim->body = BODY_STUNNED;
    // The player has had this turn's go already; a creature may not have.
    victim->body_until = world->turn + turns + is_player(world, victim);
    world_emit(world, (Event){EVENT_STUNNED, victim, .at = victim->at});
}

void stun_for_activations(World *world, Actor *victim, int turns)
{
    const int begun = world->cache->activations_begun;
    const bool has_acted = is_player(world, victim) ? begun >= 0 : victim->number < begun;
    const int32_t until = world->turn + turns + has_acted;
    if (turns == 0 || (victim->body == BODY_STUNNED && victim->body_until >= until))
        return;
    victim->body = BODY_STUNNED;
    victim->body_until = until;
    world_emit(world, (Event){EVENT_STUNNED, victim, .at = victim->at});
}

void heal(World *world, Actor *patient, int amount)
{
    const int32_t missing = patient->max_hp - patient->hp;
    const int32_t gain = amount < missing ? amount : missing;
    patient->hp += gain;
    world_note_health(world, patient);
    if (gain > 0)
        world_emit(world, (Event){EVENT_HEALED, patient, .at = patient->at, .amount = gain});
}
