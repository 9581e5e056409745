/* The game's vocabulary for trees: leaves, percepts and functions. */
#ifndef GAME_LEAVES_LEAVES_H
#define GAME_LEAVES_LEAVES_H

#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

#include <bestiary/registry.h>
#include <bestiary/tools.h>

/* A registry with the engine's nodes and all of the game's. */
BtRegistry *game_registry_create(void);
/* The leaves of each file. Each list ends with NULL. */
extern const BtNodeType *const walking_leaves[];
extern const BtNodeType *const door_leaves[];
extern const BtNodeType *const combat_leaves[], *const performing_leaves[];
extern const BtNodeType *const item_leaves[];
extern const BtNodeType *const idling_leaves[];
extern const BtNodeType *const place_leaves[];
extern const BtNodeType *const questing_leaves[];

/* --- functions.c */
void add_functions(BtRegistry *registry);

/* --- keys.c */
void add_keys(BtRegistry *registry);

/* Reads a built-in key such as `hp`, for a player that has no tree. Returns an unset value for any
 * other key. */
BtValue body_key(const World *world, const Actor *actor, const char *name);

/* --- The functions that ask about creatures and items. Each returns an unset value unless its
 * argument is the creature itself or is perceived now. */

/* The actor that the value refers to, or NULL if the creature may not ask about it. */
Actor *known_actor(const Self *self, BtValue thing);

/* Registers the expression functions about creatures and items, and the groups that expressions can
 * range over. */
void add_things(BtRegistry *registry);
/* The BtHooks function that evaluates `a.key`, which reads a key of the actor `a`. */
BtValue shown_key(void *host, BtValue thing, const char *key);

/* The actor that `thing` stands for, if `self` may read its key of that name. Otherwise NULL. */
Actor *actor_who_shows(const Self *self, BtValue thing, const char *key);

extern const BtTableHooks table_hooks;

#endif
