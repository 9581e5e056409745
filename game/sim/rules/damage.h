/* Wounds and deaths. */
#ifndef GAME_SIM_RULES_DAMAGE_H
#define GAME_SIM_RULES_DAMAGE_H

#include "game/sim/world/actor.h"

void hurt(World *world, Actor *victim, Actor *attacker, int damage);

#endif
