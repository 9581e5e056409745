/* Putting terrain, piles and actors on the level, and keeping the cache in step. */
#ifndef GAME_SIM_WORLD_PLACING_H
#define GAME_SIM_WORLD_PLACING_H

#include "game/sim/world/actor.h"

void world_set_terrain(World *world, Cell cell, Terrain terrain);
void world_set_dark(World *world, Cell cell, bool is_dark);
void world_set_pile(World *world, Cell cell, Pile pile);
/* Puts a pile on the nearest cell with room for it. Returns false if there is none near. */
bool world_drop_pile(World *world, Cell near, Pile pile);
/* The nearest cell that can be walked to from `near`, within a few steps, with nobody on it. */
bool world_free_cell(const World *world, Cell near, Cell *found);

/* Like the two functions above, but searching that many steps. */
bool world_drop_pile_within(World *world, Cell near, Pile pile, int steps, Cell *found);
bool world_free_cell_within(const World *world, Cell near, int steps, Cell *found);

/* Puts an actor on the map, or takes it off. If it is solid, its cell must be free. */
void world_place(World *world, Actor *actor, Cell cell);
void world_lift(World *world, const Actor *actor);

#endif
