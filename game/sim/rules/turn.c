#include "game/sim/rules/turn.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/prefetch.h"

Tier tier_of(const World *world, const Actor *actor)
{
    const Actor *player = world->tiers.near > 0 ? world_player(world) : NULL;
    if (!player || world->turn <= actor->roused_until || actor->body == BODY_WINDING_UP ||
        stats_of(world, actor)->senses.all)
        return TIER_NEAR;
    const int distance = cell_distance(player->at, actor->at);
    if (distance <= world->tiers.near || sees_cell(world, player, actor->at))
        return TIER_NEAR;
    return distance <= world->tiers.far ? TIER_FAR : TIER_DORMANT;
}

static void tell_watcher(World *world, Actor *actor, TurnReport report)
{
    if (world->watcher && world->watcher->after_turn)
        world->watcher->after_turn(world->watcher->context, world, actor, report);
}

/* Runs the services on the root of the actor's tree. They run even on a turn when the tree is not
 * ticked. */
static void serve(World *world, Actor *actor)
{
    if (!bt_has_root_services(species_of(world, actor)->tree) || world->cache->work > MAX_TURN_WORK)
        return;
    const BtAgent agent = AGENT_OF(world, actor, world_trace_for(world, actor));
    if (!bt_serve(&agent)) {
        world_note_limit(world, LIMIT_WORK);
        world_spend_work(world, BT_MAX_WORK);
    }
}

void tick_for_action(const BtAgent *agent)
{
    const bool was_running = bt_is_running(agent, 0);
    const BtResult result = bt_tick(agent);
    World *world = ((Self *)agent->host)->world;
    // If a running branch ends without spending the turn, tick again so that the turn is not lost.
    const bool ticks_again =
        was_running && result.status != BT_RUNNING && result.spender == BT_NO_NODE;
    const int64_t more_work = ticks_again ? bt_tick_again(agent).work : 0;
    world_spend_work(world, result.work + more_work);
    if (result.work > BT_MAX_WORK || more_work > BT_MAX_WORK)
        world_note_limit(world, LIMIT_WORK);
}

/* Perceives and ticks the tree, which does at most one action. Returns that action. */
static Action think(World *world, Actor *actor)
{
    Self self = {world, actor, {ACTION_NONE, .at = actor->at}};
    const BtAgent agent = self_agent(&self, world_trace_for(world, actor));
    const Cell from = actor->at;

    perceive(world, actor);
    if (world->watcher && world->watcher->before_tick)
        world->watcher->before_tick(world->watcher->context, world, actor);
    tick_for_action(&agent);
    if (world->watcher) // for speed, build the report only if somebody is watching
        tell_watcher(world, actor, (TurnReport){self.action, from, .has_thought = true});
    return self.action;
}

static Idle reason_to_idle(const World *world, const Actor *actor)
{
    if (actor->body == BODY_ASLEEP)
        return IDLE_ASLEEP;
    if (actor->body == BODY_STUNNED)
        return IDLE_STUNNED;
    if (world->cache->work > MAX_TURN_WORK)
        return IDLE_OUT_OF_TIME;
    const Tier tier = tier_of(world, actor);
    if (tier == TIER_DORMANT)
        return IDLE_DORMANT;
    // The phase depends on the actor's home cell, so that distant creatures do not all think on the
    // same turn.
    const int phase = abs(actor->home.x + actor->home.y);
    return tier == TIER_FAR && (world->turn + phase) % world->tiers.every != 0 ? IDLE_FAR
                                                                               : IDLE_NOT;
}

/* Runs the queued triggers. Returns the actor in that slot, which may have moved in memory. */
static Actor *settle(World *world, int slot)
{
    const Chain *chain = &world->cache->chain;
    if (chain->queue.count > 0 || chain->held_slots.count > 0 || chain->is_begun)
        settle_triggers(world);
    if (world->cast->has_held && world->actors.items[slot].body != BODY_DEAD)
        refresh_held(world, &world->actors.items[slot]);
    if (world->cast->has_lamps)
        refresh_light(world, &world->actors.items[slot]);
    return &world->actors.items[slot];
}

/* Does an actor's upkeep for the turn, before it acts. Returns the actor, or NULL if it is gone or
 * the game has ended. */
static Actor *begin_turn(World *world, int slot)
{
    Actor *actor = &world->actors.items[slot];
    body_pass_turn(world, actor);
    if (world->cast->has_things) {
        if (has_lost_master(world, actor))
            vanish(world, actor);
        else
            trigger(world, actor, TRIGGER_TURN, (AbilityUse){.target = actor->id, .at = actor->at});
        actor = settle(world, slot);
    }
    world->cache->activations_begun = is_player(world, actor) ? 0 : actor->number + 1;
    return actor->body != BODY_DEAD && world->outcome == OUTCOME_PLAYING ? actor : NULL;
}

static void play_creature(World *world, int slot)
{

    Actor *actor = begin_turn(world, slot);
    if (!actor)
        return;
    Idle idle = reason_to_idle(world, actor);
    if (idle == IDLE_NOT)
        actor->energy += stats_of(world, actor)->speed;
    if (idle == IDLE_NOT && actor->energy < NORMAL_SPEED)
        idle = IDLE_SLOW;
    if (idle == IDLE_ASLEEP)
        perceive(world, actor); // for a sleeper, this only clears what it last saw
    if (idle != IDLE_NOT) {
        serve(world, actor);
        tell_watcher(world, actor,
                     (TurnReport){{ACTION_NONE, .at = actor->at}, actor->at, .idle = idle});
    }

    while (actor->energy >= NORMAL_SPEED) {
        actor->energy -= NORMAL_SPEED;
        if (world->outcome != OUTCOME_PLAYING ||
            (actor->body != BODY_READY && actor->body != BODY_WINDING_UP))
            continue;
        world_reserve(world); // the actor's action may spawn others
        think(world, &world->actors.items[slot]);
        actor = settle(world, slot);
    }
}

/* Performs the action that the user chose for the player. Returns the action that was really
 * done. */
static Action obey_keys(World *world, Actor *player, Action action)
{
    TurnReport report = {action, .from = player->at};
    if (player->body == BODY_STUNNED) {
        report.action = (Action){ACTION_NONE, .at = player->at};
        report.idle = IDLE_STUNNED;
    } else if (is_idle_action(action) || action_check(world, player, action)) {
        report.action = (Action){ACTION_WAIT, .at = player->at};
    }
    if (player->body == BODY_ASLEEP)
        rouse(world, player);
    report.action = action_apply(world, player, report.action);
    tell_watcher(world, player, report);
    return report.action;
}

static void play_player(World *world, Action action)
{
    const int slot = actor_slot(world->player);
    if (!begin_turn(world, slot))
        return;
    world_reserve(world);
    Actor *player = world_player(world);
    const bool is_on_autopilot =
        action.kind == ACTION_NONE && species_of(world, player)->tree && player->body == BODY_READY;
    const Species *species = species_of(world, player);
    if (species->tree && (action.kind == ACTION_NONE || species->body.creature.is_worn) &&
        !is_on_autopilot)
        serve(world, player);
    const Action done = is_on_autopilot ? think(world, player) : obey_keys(world, player, action);
    player = settle(world, slot);
    if (done.kind == ACTION_STAIRS && world->outcome == OUTCOME_PLAYING) {
        finish_climb(world);
        player = settle(world, slot);
    }
    leave_scent(world, player);
}

/* Creatures act in the order in which they were spawned. Their order in the actor array is not
 * used, because a new creature reuses a dead one's slot, so that order depends on unrelated
 * deaths. */
static void play_creatures(World *world)
{
    WorldCache *cache = world->cache;
    // A summoned creature first acts on the next turn.
    const int first_newcomer = cache->turn_order.count;
    int kept = 0;
    for (int position = 0; position < cache->turn_order.count; position++) {
        const Actor *actor = world_queued_actor(world, position);
        if (!actor)
            continue;
        cache->turn_order.items[kept++] = cache->turn_order.items[position];
        prefetch_after(world, position);
        if (position < first_newcomer && world->outcome == OUTCOME_PLAYING &&
            actor->level == world->level && !is_player(world, actor))
            play_creature(world, actor_slot(actor->id));
    }
    cache->turn_order.count = kept;
}

static void update_view(World *world)
{
    const Actor *player = world_player(world);
    if (player)
        remember_view(world, player);
}

void world_begin(World *world)
{
    EACH_ACTOR (actor, world) {
        refresh_held(world, actor);
        if (species_of(world, actor)->tree)
            perceive(world, actor);
    }
    update_view(world);
}

void world_play_turn(World *world, Action action)
{
    assert(world->cache && world->outcome == OUTCOME_PLAYING);
    world->turn++;
    world->cache->activations_begun = -1;
    cache_renew_budgets(world->cache);
    revert_timed_terrain(world);
    if (world->cast->has_tables)
        update_tables(world);
    if (world->player)
        play_player(world, action);
    play_creatures(world);
    if (world->cast->has_things)
        expire(world);
    cache_renew_budgets(world->cache);
    update_view(world);
}
