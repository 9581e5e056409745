/* Wounds and deaths. */
#ifndef GAME_SIM_RULES_DAMAGE_H
#define GAME_SIM_RULES_DAMAGE_H

#include "game/sim/world/actor.h"

/* `attacker` is the victim itself, for poison and the like. Returns what got through its armor. */
int hurt(World *world, Actor *victim, Actor *attacker, int damage);
void die(World *world, Actor *victim, const Actor *killer);

#endif
