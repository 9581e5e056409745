/* The game's vocabulary for trees: leaves, percepts and functions. */
#ifndef GAME_LEAVES_LEAVES_H
#define GAME_LEAVES_LEAVES_H

#include "game/sim/walk.h"

/* A registry with the engine's nodes and all of the game's. */
BtRegistry *game_registry_create(void);
/* The percept behind a host key, or PERCEPT_COUNT if it is read from the body or the clock. */
Percept percept_of_key(const BtHostKey *key);

// walking.c
extern const BtNodeType leaf_move_to, leaf_follow, leaf_flee, leaf_keep_distance, leaf_wander,
    leaf_patrol;
// doors.c
extern const BtNodeType leaf_open_door, leaf_close_door, leaf_bash_door, leaf_enter;
// combat.c
extern const BtNodeType leaf_attack, leaf_shoot, leaf_heal, leaf_summon;
// items.c
extern const BtNodeType leaf_eat, leaf_drink, leaf_pick_up, leaf_drop, leaf_throw, leaf_steal;
// idling.c
extern const BtNodeType leaf_wait, leaf_sleep, leaf_face, leaf_look_around, leaf_say, leaf_shout;
// places.c
extern const BtNodeType leaf_find_door, leaf_find_flank, leaf_find_spot;

// questing.c
extern const BtNodeType leaf_recall, leaf_take_stairs;

// percepts.c
void add_percepts(BtRegistry *registry);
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
