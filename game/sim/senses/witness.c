/* The thefts and deaths that creatures witness. */

#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/world.h"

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
    EACH_NEAR (cell, &world->cache->bodies, subject->at, bt_max(cast->keenest_sight, 1)) {
        const Occupant occupant = cache_occupant(world->cache, cell);
        Actor *witness = &world->actors.items[occupant.slot];
        if (cell_distance(cell, subject->at) <= sight_reach(occupant_stats(world, occupant)) &&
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
