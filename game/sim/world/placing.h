/* Putting terrain, piles and actors on the level, and keeping the cache up to date. */
#ifndef GAME_SIM_WORLD_PLACING_H
#define GAME_SIM_WORLD_PLACING_H

#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

void world_set_terrain(World *world, Cell cell, Terrain terrain);
void world_set_dark(World *world, Cell cell, bool is_dark);
void world_set_pile(World *world, Cell cell, Pile pile);

/* The pile that seems to lie on the cell. It may really be an actor disguised as an item. */
Pile apparent_pile(const World *world, Cell cell);

/* Returns the pathfinding mode for an actor with those stats. */
MoveMode move_mode_for(const World *world, const Stats *walker, bool opens_doors);

/* Whether the cell's terrain allows an actor with those stats to be there. */
static inline bool can_be_on(const World *world, const Stats *walker, Cell cell)
{
    const Terrain terrain = level_terrain(world_level(world), cell);
    if (!walker->walks_on)
        return terrain_info[terrain].is_walkable;
    return (walker->walks_on >> terrain & 1) && level_contains(world_level(world), cell) &&
           (terrain != TERRAIN_WALL || !grid_is_on_border(world_grid(world), cell));
}

static inline bool can_enter(const World *world, const Actor *actor, Cell cell)
{
    return can_be_on(world, stats_of(world, actor), cell);
}

/* Whether a creature is inside a wall or a closed door. */
static inline bool is_walled_in(const World *world, const Actor *actor)
{
    const TerrainInfo *terrain = &terrain_info[level_terrain(world_level(world), actor->at)];
    return terrain->is_opaque && !terrain->is_walkable && !is_object(world, actor);
}
/* Puts a pile on the nearest cell with room for it. Returns false if there is none near. */
bool world_drop_pile(World *world, Cell near, Pile pile);
/* Finds the nearest unoccupied cell within a short walk of `near`. */
bool world_free_cell(const World *world, const Stats *walker, Cell near, Cell *found);

/* Like world_drop_pile and world_free_cell, but these search up to `steps` steps. */
bool world_drop_pile_within(World *world, Cell near, Pile pile, int steps, Cell *found);
bool world_free_cell_within(const World *world, const Stats *walker, Cell near, int steps,
                            Cell *found);

/* These put an actor on the map and take it off. A solid actor can be put only on a free cell. */
void world_place(World *world, Actor *actor, Cell cell);
void world_lift(World *world, const Actor *actor);

/* --- Spawning and removing actors. */

/* Grows the actor and mind arrays in advance, so that the spawns of one action or ability cannot
 * reallocate them. */
void world_reserve(World *world);
/* Whether the next spawn will find a slot without reallocating. */
bool world_has_room_in_place(const World *world);
/* The lowest free slot, which the next spawn will take. */
int world_next_slot(const World *world);
/* Spawns a creature on a free cell of the current level, in the lowest free slot. A `pack` of 0
 * means its faction's pack. Returns NULL if the world is full. */
Actor *world_spawn(World *world, int species, Cell cell, BtSymbol pack);
/* Removes an actor at once, without events or triggers. */
void world_remove(World *world, Actor *actor);

#endif
