/* The thefts and deaths that creatures witness. */

#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/world.h"

static void note_thief(World *world, Actor *witness, const void *thief)
{
    believe(world, witness, PERCEPT_THIEF, actor_value(world, thief), SOURCE_EYE);
    rouse(world, witness);
}

static void note_death(World *world, Actor *witness, BT_UNUSED const void *context)
{
    review_entities(world, witness);
}

/* Whether the occupant may have a `witness` trigger. For speed, this does not read the Actor
 * struct, so it assumes that any status may add the trigger. */
static bool may_have_trigger(const World *world, Occupant occupant)
{
    return occupant.has_effective_stats || world->cast->species[occupant.side]->on[TRIGGER_WITNESS];
}

void show_to_witnesses(World *world, const Actor *subject, Witnesses who, WitnessNote *note,
                       const void *context)
{
    const int reach = bt_max(world->cast->keenest_sight, 1);
    EACH_NEAR (cell, &world->cache->bodies, subject->at, reach) {
        const Occupant occupant = cache_occupant(world->cache, cell);
        if (who == WITNESSES_WITH_TRIGGER && !may_have_trigger(world, occupant))
            continue;
        Actor *witness = &world->actors.items[occupant.slot];
        if (cell_distance(cell, subject->at) <= sight_reach(occupant_stats(world, occupant)) &&
            witness != subject && !is_player(world, witness) && perceives(world, witness, subject))
            note(world, witness, context);
    }
    Actor *player = world_player(world);
    if (player && player != subject && !world->is_ghost && perceives(world, player, subject))
        note(world, player, context);
    // A non-solid object is a witness only if it has a `witness` trigger.
    if (!world->cast->has_witnesses)
        return;
    EACH_NEAR (cell, &world->cache->objects, subject->at, reach) {
        EACH_OBJECT_AT (object, world, cell) {
            const Species *species = species_of(world, object);
            if (!species->body.solid && species->on[TRIGGER_WITNESS] && object != subject &&
                perceives(world, object, subject))
                note(world, object, context);
        }
    }
}

void witness_theft(World *world, const Actor *thief)
{
    show_to_witnesses(world, thief, WITNESSES_ALL, note_thief, thief);
}

void witness_death(World *world, const Actor *victim)
{
    show_to_witnesses(world, victim, WITNESSES_ALL, note_death, NULL);
}
