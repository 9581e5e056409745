#include "game/sim/rules/spawning.h"

#include "game/sim/rules/timers.h"
#include "game/sim/rules/triggers.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/spawn.h"
#include "game/sim/world/world.h"

/* NO_SPECIES for an item, or for a copy of the player. */
static int spawned_species(const World *world, const Effect *spawn, const Actor *doer)
{
    if (spawn->creature)
        return cast_find(world->cast, KIND_CREATURE, spawn->creature);
    if (spawn->object)
        return cast_find(world->cast, KIND_OBJECT, spawn->object);
    return spawn->item || is_player(world, doer) ? NO_SPECIES : doer->species;
}

static bool find_room(const World *world, int species, Cell near, Cell *cell)
{
    *cell = near;
    if (!world->cast->species[species]->solid && level_is_walkable(world_level(world), near))
        return true;
    return world_free_cell_within(world, near, FREE_CELL_SEARCH, cell);
}

bool only_spawns_with_no_room(const World *world, const Use *use)
{
    const Actor *doer = world_actor(world, use->doer);
    for (int i = 0; i < use->ability->count; i++) {
        const Effect *spawn = &use->ability->effects[i];
        if (effect_types[spawn->type].apply != do_spawn)
            return false;
        const int species = spawned_species(world, spawn, doer);
        Cell cell;
        if (species == NO_SPECIES ||
            find_room(world, species, spawn->on == ON_SELF ? doer->at : use->at, &cell))
            return false;
    }
    return use->ability->count > 0;
}

/* One that lies on the floor replaces its own kind there. Gives whether it did. */
static bool clear_own_kind(World *world, int species, Cell cell)
{
    EACH_OBJECT_AT (object, world, cell) {
        if (object->species == species) {
            depart(world, object);
            return true;
        }
    }
    return false;
}

/* Gives false if there is no room. */
static bool spawn_one(Landing *landing, int species, int32_t gone_after)
{
    World *world = landing->reading.world;
    const Effect *spawn = landing->effect;
    const Actor *doer = landing->reading.doer;
    Cell cell;
    if (world_next_slot(world) == MAX_ACTORS)
        world_note_limit(world, LIMIT_ACTORS);
    if (!world_has_room_in_place(world) || !find_room(world, species, landing->cell, &cell))
        return false;
    const bool replaces = clear_own_kind(world, species, cell);
    Actor *actor = world_spawn(world, species, cell, species == doer->species ? doer->pack : 0);
    actor->facing = doer->facing;
    actor->gone_after = gone_after;
    for (int i = 0; i < spawn->assignment_count; i++)
        actor_set_key(world, actor, spawn->assignments[i].key,
                      formula_value(&landing->reading, &spawn->assignments[i].value));
    if (!replaces)
        world_emit(world,
                   (Event){EVENT_APPEARED, actor, doer, .at = cell, .amount = landing->times++});
    if (actor->body != BODY_ASLEEP)
        rouse(world, actor);
    return true;
}

static void spawn_items(Landing *landing, int32_t count, int32_t gone_after)
{
    World *world = landing->reading.world;
    const Item item = item_named(world->cast, landing->effect->item);
    const Pile pile = {.item = (uint8_t)item, .count = (uint8_t)count};
    if (item == NO_ITEM ||
        !world_drop_pile_within(world, landing->cell, pile, FREE_CELL_SEARCH, &landing->cell))
        return;
    if (gone_after > 0)
        *BT_PUSH(world_level(world)->fleeting) = (FleetingPile){landing->cell, pile, gone_after};
    tell(landing, NULL, (Verb){.it = "on the ground there is now"},
         count == 1 ? item_of(world, item)->item.one : item_of(world, item)->item.many);
}

void do_spawn(Landing *landing)
{
    World *world = landing->reading.world;
    const Effect *spawn = landing->effect;
    int32_t count = 0;
    int32_t turns = 0;
    if (!formula_number(&landing->reading, &spawn->count, &count) || count <= 0 ||
        !formula_number(&landing->reading, &spawn->turns, &turns))
        return;
    const int32_t gone_after = spawn->turns.json ? world->turn + turns : 0;
    const int species = spawned_species(world, spawn, landing->reading.doer);
    if (spawn->item)
        spawn_items(landing, count, gone_after);
    if (species == NO_SPECIES)
        return;
    if (!world->cast->species[species]->solid)
        count = 1; // each would replace the last
    // Each after the first counts as a consequence too, which bounds what world_reserve must hold.
    while (spawn_one(landing, species, gone_after) && --count > 0 &&
           chain_charge(&world->cache->chain))
        continue;
}
