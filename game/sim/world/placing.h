/* Putting terrain, piles and actors on the level, and keeping the cache up to date. */
#ifndef GAME_SIM_WORLD_PLACING_H
#define GAME_SIM_WORLD_PLACING_H

#include "game/sim/world/actor.h"

void world_set_terrain(World *world, Cell cell, Terrain terrain);
void world_set_dark(World *world, Cell cell, bool is_dark);
void world_set_pile(World *world, Cell cell, Pile pile);
/* Puts a pile on the nearest cell with room for it. Returns false if there is none near. */
bool world_drop_pile(World *world, Cell near, Pile pile);
/* Finds the nearest unoccupied cell within a short walk of `near`. */
bool world_free_cell(const World *world, Cell near, Cell *found);

/* Like world_drop_pile and world_free_cell, but these search up to `steps` steps. */
bool world_drop_pile_within(World *world, Cell near, Pile pile, int steps, Cell *found);
bool world_free_cell_within(const World *world, Cell near, int steps, Cell *found);

/* These put an actor on the map and take it off. A solid actor can be put only on a free cell. */
void world_place(World *world, Actor *actor, Cell cell);
void world_lift(World *world, const Actor *actor);

/* --- Spawning and removing actors. */

/* Reserves enough slots that no single action or ability can move an actor or a mind in memory. */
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
