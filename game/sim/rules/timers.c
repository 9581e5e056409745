#include "game/sim/rules/turn.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

/* Returns an array that gives each cell's position in the level's `timed` list. A position may be
 * stale, so timer_at checks it. */
static int32_t *timer_index(const World *world)
{
    const Level *level = world_level(world);
    WorldCache *cache = world->cache;
    if (!cache->timers) {
        cache->timers = bt_allocate(level_size(level), sizeof *cache->timers);
        for (int i = 0; i < level->timed.count; i++)
            cache->timers[level_index(level, level->timed.items[i].at)] = i;
    }
    return cache->timers;
}

static TimedTerrain *timer_at(const World *world, Cell cell)
{
    const Level *level = world_level(world);
    const int32_t place = timer_index(world)[level_index(level, cell)];
    const bool is_there =
        place < level->timed.count && same_cell(level->timed.items[place].at, cell);
    return is_there ? &level->timed.items[place] : NULL;
}

static void put_timer(const World *world, TimedTerrain *place, TimedTerrain timer)
{
    const Level *level = world_level(world);
    *place = timer;
    timer_index(world)[level_index(level, timer.at)] = (int32_t)(place - level->timed.items);
}

/* Whether that terrain would wall in an actor or a pile. */
static bool is_in_the_way(const World *world, Cell cell, Terrain terrain)
{
    const Actor *player = world_player(world);
    return !terrain_info[terrain].is_walkable &&
           ((world_actor_at(world, cell) &&
             !(stats_of(world, world_actor_at(world, cell))->walks_on >> terrain & 1)) ||
            level_pile(world_level(world), cell).count > 0 ||
            (player && same_cell(player->at, cell)));
}

bool change_terrain(World *world, Cell cell, Terrain terrain, int32_t until)
{
    Level *level = world_level(world);
    const Terrain was = level_terrain(level, cell);
    if (was == TERRAIN_STAIRS_UP || was == TERRAIN_STAIRS_DOWN ||
        is_in_the_way(world, cell, terrain))
        return false;
    TimedTerrain *timer = timer_at(world, cell);
    // When timed changes overlap, the cell reverts to what it was before both.
    const Terrain first = timer && timer->became == was ? timer->was : was;
    if (until != FOREVER)
        put_timer(world, timer ? timer : BT_PUSH(level->timed),
                  (TimedTerrain){cell, terrain, first, until});
    else if (timer)
        put_timer(world, timer, level->timed.items[--level->timed.count]);
    if (terrain != was)
        world_set_terrain(world, cell, terrain);
    return terrain != was;
}

void revert_timed_terrain(World *world)
{
    Level *level = world_level(world);
    int kept = 0;
    for (int i = 0; i < level->timed.count; i++) {
        const TimedTerrain timer = level->timed.items[i];
        if (world->turn < timer.until || is_in_the_way(world, timer.at, timer.was))
            put_timer(world, &level->timed.items[kept++], timer);
        else if (level_terrain(level, timer.at) == timer.became)
            world_set_terrain(world, timer.at, timer.was);
    }
    level->timed.count = kept;
}

void end_status(World *world, Actor *actor, const Status *status)
{
    const Species *species = world->cast->species[status->species];
    status_lose(world, actor, status);
    Event event = {EVENT_AFFECTED, actor, .at = actor->at, .text = species->status.end_text};
    if (!event.text) {
        event.text = species->name;
        event.verb = (Verb){"are no longer", "is no longer"};
    }
    world_emit(world, event);
}

bool has_lost_master(const World *world, const Actor *actor)
{
    const Actor *master = world_actor(world, actor->master);
    return actor->master && (!master || master->body == BODY_DEAD);
}

void vanish(World *world, Actor *actor)
{
    world_emit(world, (Event){EVENT_LEFT, actor, .at = actor->at});
    world_emit(world, (Event){EVENT_AFFECTED, actor, .at = actor->at, .text = "gone",
                              .verb = {"are", "is"}});
    depart(world, actor);
    witness_death(world, actor);
}

/* Removes spawned items whose time is up from the cell where they appeared. Any that have been
 * picked up do not expire. */
static void expire_piles(World *world)
{
    Level *level = world_level(world);
    int kept = 0;
    for (int i = 0; i < level->fleeting.count; i++) {
        const FleetingPile fleeting = level->fleeting.items[i];
        Pile pile = level_pile(level, fleeting.at);
        if (world->turn < fleeting.gone_after) {
            level->fleeting.items[kept++] = fleeting;
        } else if (pile.item == fleeting.pile.item) {
            pile.count = (uint8_t)bt_max(pile.count - fleeting.pile.count, 0);
            world_set_pile(world, fleeting.at, pile);
        }
    }
    level->fleeting.count = kept;
}

/* Removes each actor whose master is gone. A master comes before its servants in the turn order, so
 * one pass also removes the servants of servants. */
static void release_servants(World *world)
{
    for (int position = 0; position < world->cache->turn_order.count; position++) {
        Actor *actor = world_queued_actor(world, position);
        if (actor && actor->level == world->level && has_lost_master(world, actor))
            vanish(world, actor);
    }
}

void expire(World *world)
{
    expire_piles(world);
    bool has_servants = false;
    EACH_ACTOR (actor, world) {
        has_servants |= actor->master != 0;
        for (int i = actor->status_count - 1; i >= 0; i--) {
            const Status *status = &actor->statuses[i];
            if (status->until != FOREVER && status->until <= world->turn)
                end_status(world, actor, status);
        }
        if (world->cast->has_held)
            refresh_held(world, actor);
        if (actor->gone_after > 0 && actor->gone_after <= world->turn)
            vanish(world, actor);
    }
    if (has_servants)
        release_servants(world);
    settle_triggers(world);
}
