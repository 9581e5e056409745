/* The turn loop. */
#ifndef GAME_SIM_RULES_TURN_H
#define GAME_SIM_RULES_TURN_H

#include "game/sim/world/action.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/species.h"
#include "game/sim/world/world.h"

typedef enum {
    TIER_NEAR,    // thinks on every turn
    TIER_FAR,     // thinks every few turns
    TIER_DORMANT, // does not think until something rouses it
} Tier;

/* Lets everyone perceive a world that has just been laid out, before its first turn. */
void world_begin(World *world);

/* Plays one turn. The player does `action`, or waits if that action is impossible. Then each
 * creature acts. With ACTION_NONE, the player's tree decides. */
void world_play_turn(World *world, Action action);

/* Ticks the tree to get one action. Ticks it once more if a running branch ends without acting. */
void tick_for_action(const BtAgent *agent);

Tier tier_of(const World *world, const Actor *actor);

/* --- reload.c */
/* Switches the world to the reloaded species in `cast`, and migrates each actor's tree state to its
 * new tree. */
void world_reload(World *world, const Cast *cast);

/* --- Temporary things: changed terrain, statuses, and spawns with a time limit. */

/* Changes a cell until the start of turn `until`, or FOREVER. It never replaces stairs, and never
 * puts impassable terrain on an actor or a pile. Returns whether the cell changed. */
bool change_terrain(World *world, Cell cell, Terrain terrain, int32_t until);
/* Restores the terrain whose timed change has run out. Call it at the start of a turn. */
void revert_timed_terrain(World *world);

void end_status(World *world, Actor *actor, const Status *status);
/* Whether the actor has a master that has died or left the world. */
bool has_lost_master(const World *world, const Actor *actor);

/* Removes an actor from the world without killing it. */
void vanish(World *world, Actor *actor);
/* Call it at the end of a turn, to remove the statuses and timed spawns whose time is up. */
void expire(World *world);

/* Makes table entries expire, spread and fade. If a table declares a `seen` value, writes it to the
 * cells in sight. */
void update_tables(World *world);

#endif
