#include "game/sim/rules/actions.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/effects.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

void die(World *world, Actor *victim, const Actor *killer, EventWords event)
{
    world_emit(world, (Event){EVENT_DIED, victim, killer, .at = victim->at});
    trigger(world, victim, TRIGGER_DEATH,
            (AbilityUse){.at = victim->at, .other = killer->id, .event = event});
    depart(world, victim);
    victim->hp = 0;
    EACH_ITEM (item, world->cast) {
        if (victim->carried[item] > 0 && !is_player(world, victim))
            world_drop_pile(world, victim->at,
                            (Pile){.item = (uint8_t)item, .count = victim->carried[item]});
    }
    witness_death(world, victim);
    if (is_player(world, victim))
        world->outcome = OUTCOME_DIED;
}

/* The game's first ending is final, so a player who has won cannot be killed. */
static bool is_invulnerable(const World *world, const Actor *actor)
{
    return traits_of(world, actor)->object.is_unbreakable ||
           (is_player(world, actor) && (world->is_ghost || world->outcome == OUTCOME_WON));
}

static void note_attacker(World *world, Actor *victim, const Actor *attacker)
{
    if (attacker != victim && !(world->is_ghost && is_player(world, attacker)))
        believe(world, victim, PERCEPT_ATTACKER, actor_value(world, attacker), SOURCE_PAIN);
}

void provoke(const EffectContext *context)
{
    World *world = context->world;
    Actor *victim = context->target;
    if (context->doer == victim || is_invulnerable(world, victim))
        return;
    note_attacker(world, victim, context->doer);
    rouse(world, victim);
    alarm_actor(world, victim, ALERTNESS_ALERT);
}

int hurt(EffectContext *context, int damage)
{
    World *world = context->world;
    Actor *victim = context->target;
    const Actor *attacker = context->doer;
    assert(victim->body != BODY_DEAD && damage >= 0);
    if (is_invulnerable(world, victim))
        return 0;
    damage = bt_max(damage - stats_of(world, victim)->armor, 0);
    world_emit(world, (Event){EVENT_HURT, victim, attacker, .at = victim->at, .amount = damage});
    victim->hp -= damage;
    world_note_health(world, victim);
    context->event.is_death = victim->hp <= 0;
    const AbilityUse occasion = {.target = victim->id,
                                 .at = victim->at,
                                 .other = attacker->id,
                                 .amount = damage,
                                 .event = context->event};
    if (context->event.is_death) {
        note_attacker(world, victim, attacker);
        die(world, victim, attacker, context->event);
    } else {
        provoke(context);
    }
    if (damage == 0)
        return 0;
    if (!context->event.is_death)
        trigger(world, victim, TRIGGER_HURT, occasion);
    if (attacker != victim)
        trigger(world, attacker, TRIGGER_DEALT, occasion);
    trigger_witnesses(world, victim, attacker, damage, context->event);
    return damage;
}
