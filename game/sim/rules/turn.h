/* The passing of time. */
#ifndef GAME_SIM_RULES_TURN_H
#define GAME_SIM_RULES_TURN_H

#include "game/sim/world/action.h"
#include "game/sim/world/species.h"
#include "game/sim/world/world.h"

typedef enum {
    TIER_NEAR,    // thinks on every turn
    TIER_FAR,     // every few turns
    TIER_DORMANT, // not until a stimulus arrives
} Tier;

/* Lets everyone perceive a world that has just been laid out, before its first turn. */
void world_begin(World *world);

/* One turn: the player does `action`, or waits if it cannot; then each creature has its activation.
 * An action of ACTION_NONE is left to the player's tree. */
void world_play_turn(World *world, Action action);

/* The ticking of one activation. */
void tick_for_action(const BtAgent *agent);

Tier tier_of(const World *world, const Actor *actor);

/* --- reload.c */
/* Puts the world under a later cast, and moves every mind to its new tree. */
void world_reload(World *world, const Cast *cast);

#endif
