/* The game's vocabulary for trees: leaves, percepts and functions. */
#ifndef GAME_LEAVES_LEAVES_H
#define GAME_LEAVES_LEAVES_H

#include "game/sim/world/world.h"

/* A registry with the engine's nodes and all of the game's. */
BtRegistry *game_registry_create(void);
/* Each file's leaves, ending with NULL. */
extern const BtNodeType *const walking_leaves[];
extern const BtNodeType *const door_leaves[];
extern const BtNodeType *const combat_leaves[];
extern const BtNodeType *const item_leaves[];
extern const BtNodeType *const idling_leaves[];
extern const BtNodeType *const place_leaves[];
extern const BtNodeType *const questing_leaves[];

// keys.c
void add_keys(BtRegistry *registry);
// functions.c
void add_functions(BtRegistry *registry);

/* What leaves share. */

/* For the many leaves whose only field is one key. */
typedef struct {
    BtKey target;
} TargetArgs;

#define TARGET(Args, ...) BT_KEY(Args, target, .holds = BT_SOMEWHERE, __VA_ARGS__)

static inline Self *self_of(const BtTick *tick)
{
    return tick->agent.host;
}

/* Reads a key that should say where something is. Gives false if it does not. */
bool read_target(const BtTick *tick, BtKey key, BtValue *target);
/* Fails, with what the field named `target` held as the reason. */
BtStatus fail_for_target(const BtTick *tick);
/* Does the deed, spends the turn and gives `result`; or fails with the rules' reason. */
BtStatus attempt(BtTick *tick, Action action, BtStatus result);

#endif
