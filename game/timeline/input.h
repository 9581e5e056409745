/* Everything that changes the world from outside is an input, so that it can be replayed. */
#ifndef GAME_TIMELINE_INPUT_H
#define GAME_TIMELINE_INPUT_H

#include "game/sim/world/action.h"
#include "game/sim/world/species.h"

typedef enum {
    INPUT_ACTION, // the only kind that passes a turn
    INPUT_RELOAD,
    INPUT_GHOST,
    INPUT_SPAWN,
    INPUT_PUT_ITEM,
    INPUT_REMOVE,
    INPUT_PAINT,
    INPUT_DARKEN,
    INPUT_NOISE,
    INPUT_SET_KEY,
    INPUT_AFFLICT,
    INPUT_MOVE_PLAYER,
} InputKind;

typedef struct {
    InputKind kind;
    Action action;
    const Cast *cast;
    Cell at;
    int what;      // a species, an item, a terrain, or whether to turn something on
    bool is_loose; // the spawned object is not solid
    ActorId whom;  // the actor whose key INPUT_SET_KEY sets
    BtSymbol key;
    BtValue value;
    uint32_t digest; // a hash of the input's result, or 0 if it has not been played
} Input;

/* Returns why the input cannot be applied to this world, or NULL if it can. */
const char *input_check(const World *world, const Input *input);
/* Applies the input. One that has become impossible, as in a replay with edited trees, does
 * nothing, except that an impossible action becomes a wait. */
void input_apply(World *world, const Input *input);

/* Returns the hash `actions`, extended with one action of one actor. */
uint64_t digest_add_action(uint64_t actions, const Actor *actor, Action action);

/* The digest of a turn: its `actions`, and everybody's place and health. It is never 0. Saves store
 * digests, so a later release must compute the same one for the same events. */
uint32_t digest_of(const World *world, uint64_t actions);

#endif
