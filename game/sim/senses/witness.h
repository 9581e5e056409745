/* The thefts and deaths that creatures witness. */
#ifndef GAME_SIM_SENSES_WITNESS_H
#define GAME_SIM_SENSES_WITNESS_H

#include "game/sim/world/actor.h"

/* Whoever sees `thief` at it remembers so. */
void witness_theft(World *world, const Actor *thief);
/* Whoever perceives a death knows of it at once, before the slot can be reused. */
void witness_death(World *world, const Actor *victim);

#endif
