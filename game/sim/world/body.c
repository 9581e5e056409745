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
    const int32_t regen = traits_of(world, actor)->regen;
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

int32_t turn_of_recovery(const World *world, const Actor *actor, int turns)
{
    const int begun = world->cache->activations_begun;
    const bool has_acted = is_player(world, actor) ? begun >= 0 : actor->number < begun;
    return world->turn + turns + has_acted;
}

void stun(World *world, Actor *victim, int turns)
{
    const int32_t until = turn_of_recovery(world, victim, turns);
    if (turns == 0 || (victim->body == BODY_STUNNED && victim->body_until >= until))
        return;
    victim->body = BODY_STUNNED;
    victim->body_until = until;
    world_emit(world, (Event){EVENT_STUNNED, victim, .at = victim->at});
}
