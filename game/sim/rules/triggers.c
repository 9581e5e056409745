#include "game/sim/rules/abilities.h"

#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

void queue_ability(World *world, const AbilityUse *use)
{
    Chain *chain = &world->cache->chain;
    if (chain->queue.count == MAX_CHAIN_EFFECTS) {
        chain->is_cut_short = true;
        return;
    }
    AbilityUse *queued = BT_PUSH(chain->queue);
    *queued = *use;
    queued->parent = chain->cause.number;
}

static void enqueue(World *world, const Ability *ability, const Actor *bearer, AbilityUse *use)
{
    use->doer = bearer->id;
    use->ability = ability;
    if (ability)
        queue_ability(world, use);
}

/* A status's `turn` trigger first fires on the turn after the status was gained. */
static bool is_in_force(const World *world, const Status *status, Trigger occasion)
{
    const bool has_ended = status->until != FOREVER && status->until < world->turn;
    return !has_ended && (occasion != TRIGGER_TURN || status->since < world->turn);
}

void trigger(World *world, const Actor *bearer, Trigger occasion, AbilityUse use)
{
    enqueue(world, species_of(world, bearer)->on[occasion], bearer, &use);
    for (int i = 0; i < bearer->status_count; i++) {
        const Status *status = &bearer->statuses[i];
        if (is_in_force(world, status, occasion))
            enqueue(world, world->cast->species[status->species]->on[occasion], bearer, &use);
    }
}

static void trigger_witness(World *world, Actor *witness, const void *context)
{
    AbilityUse use = *(const AbilityUse *)context;
    const Actor *culprit = world_actor(world, use.other);
    if (witness == culprit)
        return;
    use.other = perceives(world, witness, culprit) ? use.other : 0;
    trigger(world, witness, TRIGGER_WITNESS, use);
}

void trigger_witnesses(World *world, const Actor *subject, const Actor *culprit, int32_t amount,
                       EventWords event)
{
    if (!world->cast->has_witnesses)
        return;
    const AbilityUse use = {.target = subject->id,
                            .at = subject->at,
                            .other = culprit->id,
                            .amount = amount,
                            .event = event};
    show_to_witnesses(world, subject, WITNESSES_WITH_TRIGGER, trigger_witness, &use);
}

void trigger_entry(World *world, const Actor *actor)
{
    if ((world->is_ghost && is_player(world, actor)) || !traits_of(world, actor)->solid ||
        has_skill(stats_of(world, actor), SKILL_FLY))
        return;
    EACH_OBJECT_AT (object, world, actor->at) {
        if (object != actor)
            trigger(world, object, TRIGGER_ENTERED,
                    (AbilityUse){.target = actor->id, .at = actor->at});
    }
}

void depart(World *world, Actor *actor)
{
    world_remove(world, actor);
    cache_slot(world->cache, actor_slot(actor->id))->is_held = true;
    *BT_PUSH(world->cache->chain.held_slots) = actor_slot(actor->id);
}

void make_way(World *world, Actor *actor)
{
    world_emit(world,
               (Event){EVENT_LEFT, actor, .at = actor->at, .text = ", as another took its place"});
    depart(world, actor);
}

/* Whether a queued ability should still run. If its doer has died, only a death trigger or the
 * `does` list of a `spawn` effect runs. */
static bool still_applies(const World *world, const AbilityUse *use)
{
    const Ability *ability = use->ability;
    return world_actor(world, use->doer)->body != BODY_DEAD ||
           ability == ability->owner->on[TRIGGER_DEATH] || ability->kind == ABILITY_OF_SPAWN;
}

/* Halts the trees of the actors that have died or left, so that each `finally` runs. This is done
 * only after all queued triggers, because a creature may die in the middle of its own tick. */
static void halt_departed(World *world)
{
    const Chain *chain = &world->cache->chain;
    for (int i = 0; i < chain->held_slots.count; i++) {
        const BtAgent agent =
            AGENT_OF(world, &world->actors.items[chain->held_slots.items[i]], NULL);
        if (agent.tree && bt_has_any_finally(agent.tree))
            bt_halt(&agent);
    }
}

static void end_chain(WorldCache *cache)
{
    Chain *chain = &cache->chain;
    for (int i = 0; i < chain->held_slots.count; i++) {
        cache_slot(cache, chain->held_slots.items[i])->is_held = false;
        free_slots_add(&cache->free_slots, chain->held_slots.items[i]);
    }
    chain->queue.count = chain->held_slots.count = 0;
    *chain = (Chain){.queue = chain->queue, .held_slots = chain->held_slots};
}

void settle_triggers(World *world)
{
    Chain *chain = &world->cache->chain;
    for (int next = 0; next < chain->queue.count; next++) {
        const AbilityUse use = chain->queue.items[next];
        world_reserve(world);
        if (still_applies(world, &use))
            ability_apply_if_allowed(world, &use);
    }
    if (chain->is_cut_short) {
        world_note_limit(world, LIMIT_CHAIN);
        const Actor *player = world_player(world);
        world_emit(world, (Event){EVENT_CUT_SHORT, .at = player ? player->at : (Cell){0, 0}});
    }
    halt_departed(world);
    end_chain(world->cache);
}
