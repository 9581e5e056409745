/* The actors' positions, grouped by side (an actor's species, or the status that sets its faction).
 * A creature with `senses.all` perceives the whole level, so without this index it would have to
 * scan every actor to learn that it has no enemy or wounded friend. */
#ifndef GAME_SIM_WORLD_SIDE_INDEX_H
#define GAME_SIM_WORLD_SIDE_INDEX_H

#include "game/grid/bitmap.h"
#include "game/sim/world/actor.h"

/* A bitmap is allocated only when its first cell is set. */
typedef struct {
    Bitmap bodies, wounded;
} SideCells;

typedef struct {
    int width, height;
    int count; // the number of sides
    SideCells *sides;
    Bitmap food;
} SideIndex;

/* Returns the world's index, building it on first use. */
const SideIndex *world_side_index(const World *world);
void side_index_destroy(SideIndex *index);

void side_index_note_actor(SideIndex *index, const Actor *actor, int side, bool is_present);
/* Call these after changing an actor's health, or a cell's pile. */
void world_note_health(const World *world, const Actor *actor);
void world_note_pile(const World *world, Cell cell);

#endif
