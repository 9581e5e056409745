#include "game/sim/rules/actions.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

void die(World *world, Actor *victim, const Actor *killer)
{
    world_emit(world, (Event){EVENT_DIED, victim, killer, .at = victim->at});
    trigger(world, victim, TRIGGER_DEATH, (AbilityUse){.at = victim->at, .other = killer->id});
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

int hurt(World *world, Actor *victim, Actor *attacker, int damage)
{
    assert(victim->body != BODY_DEAD && damage >= 0);

    const bool is_you = is_player(world, victim);
    // The game's first ending is final, so a player who has won cannot be killed.
    if (traits_of(world, victim)->object.is_unbreakable ||
        (is_you && (world->is_ghost || world->outcome == OUTCOME_WON)))
        return 0;
    damage = bt_max(damage - stats_of(world, victim)->armor, 0);
    world_emit(world, (Event){EVENT_HURT, victim, attacker, .at = victim->at, .amount = damage});
    victim->hp -= damage;
    world_note_health(world, victim);
    if (attacker != victim && !(world->is_ghost && is_player(world, attacker)))
        believe(world, victim, PERCEPT_ATTACKER, actor_value(world, attacker), SOURCE_PAIN);
    if (victim->hp <= 0) {
        die(world, victim, attacker);
        return damage;
    }
    if (attacker != victim) {
        rouse(world, victim);
        alarm_actor(world, victim, ALERTNESS_ALERT);
    }
    if (damage > 0)
        trigger(
            world, victim, TRIGGER_HURT,
            (AbilityUse){
                .target = victim->id, .at = victim->at, .other = attacker->id, .amount = damage});
    return damage;
}
