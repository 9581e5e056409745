#include "game/sim/rules/damage.h"

#include "game/sim/senses/awareness.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/witness.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/spawn.h"
#include "game/sim/world/world.h"

static void die(World *world, Actor *victim, const Actor *killer)
{
    world_emit(world, (Event){EVENT_DIED, victim, killer, .at = victim->at});
    world_remove(world, victim);
    victim->hp = 0;
    for (Item item = 0; item < ITEM_COUNT; item++) {
        if (victim->carried[item] > 0 && !is_player(world, victim))
            world_drop_pile(world, victim->at,
                            (Pile){.item = (uint8_t)item, .count = (uint8_t)victim->carried[item]});
    }
    witness_death(world, victim);
    if (is_player(world, victim))
        world->outcome = OUTCOME_DIED;
}

void hurt(World *world, Actor *victim, Actor *attacker, int damage)
{
    assert(victim->body != BODY_DEAD && damage >= 0);
    world_emit(world, (Event){EVENT_HURT, victim, attacker, .at = victim->at, .amount = damage});
    victim->hp -= damage;
    if (!(world->is_ghost && is_player(world, attacker)))
        believe(world, victim, PERCEPT_ATTACKER, actor_value(world, attacker), SOURCE_PAIN);
    if (victim->hp <= 0) {
        die(world, victim, attacker);
        return;
    }
    rouse(world, victim);
    alarm_actor(world, victim, ALERTNESS_ALERT);
}
