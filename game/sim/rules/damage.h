/* Wounds and deaths. */
#ifndef GAME_SIM_RULES_DAMAGE_H
#define GAME_SIM_RULES_DAMAGE_H

#include "game/sim/world/actor.h"

/* Returns the damage after armor. For poison and the like, `attacker` is the victim itself. */
int hurt(World *world, Actor *victim, Actor *attacker, int damage);
void die(World *world, Actor *victim, const Actor *killer);

#endif
