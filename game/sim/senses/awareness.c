/* Gradual awareness, for creatures that opt in. Others are alert whenever they see an enemy. */
#include "game/sim/senses/perceive.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/world.h"

/* The falling thresholds are lower than the rising ones (hysteresis), so alertness cannot
 * flicker. */
static void settle_alertness(Actor *actor, const AwarenessRules *rules)
{
    const int32_t awareness = actor->awareness;
    if (awareness >= rules->alert)
        actor->alertness = ALERTNESS_ALERT;
    else if (awareness <= rules->calm)
        actor->alertness = ALERTNESS_UNAWARE;
    else if (actor->alertness == ALERTNESS_ALERT ? awareness <= rules->relax
                                                 : awareness >= rules->suspicious)
        actor->alertness = ALERTNESS_SUSPICIOUS;
}

/* The gain in awareness: all of `rise` for an adjacent enemy, less if far, half in the dark. */
static int32_t rise_for(const World *world, const Actor *actor, const Actor *seen)
{
    const Senses *senses = &stats_of(world, actor)->senses;
    const int distance = cell_distance(actor->at, seen->at);
    int32_t rise = senses->awareness.rise;
    if (distance > 1)
        rise = rise * (senses->sight - distance + 1) / senses->sight;
    if (!is_lit(world, seen->at))
        rise /= 2;
    return rise > 0 ? rise : 1;
}

void update_awareness(const World *world, Actor *actor, const Actor *seen)
{
    const AwarenessRules *rules = &stats_of(world, actor)->senses.awareness;
    if (rules->rise == 0) {
        actor->awareness = seen ? MAX_AWARENESS : 0;
        actor->alertness = seen ? ALERTNESS_ALERT : ALERTNESS_UNAWARE;
        return;
    }
    const int32_t awareness =
        actor->awareness + (seen ? rise_for(world, actor, seen) : -rules->drain);
    actor->awareness = bt_clamp(awareness, 0, MAX_AWARENESS);
    settle_alertness(actor, rules);
}

void alarm_actor(const World *world, Actor *actor, Alertness level)
{
    const AwarenessRules *rules = &stats_of(world, actor)->senses.awareness;
    const int32_t least = level == ALERTNESS_ALERT ? MAX_AWARENESS : rules->suspicious;
    if (rules->rise > 0 && actor->awareness < least) {
        actor->awareness = least;
        settle_alertness(actor, rules);
    }
}

bool notices_enemies(const World *world, const Actor *actor)
{
    return stats_of(world, actor)->senses.awareness.rise == 0 ||
           actor->alertness == ALERTNESS_ALERT;
}
