/* The player's trail: one footprint a turn, in a ring, so it costs the same on any size of map. */
#ifndef GAME_SIM_SENSES_SCENT_H
#define GAME_SIM_SENSES_SCENT_H

#include "game/sim/world/actor.h"

void leave_scent(World *world, const Actor *player);
/* The turn on which the player last left scent on this cell, or 0. */
int32_t scent_at(const World *world, Cell cell);
/* Where the trail under or beside `sniffer` leads. */
bool follow_scent(const World *world, const Actor *sniffer, Cell *next);

#endif
