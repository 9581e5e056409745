/* An action, as plain values. Its rules are in ../rules/. */
#ifndef GAME_SIM_WORLD_ACTION_H
#define GAME_SIM_WORLD_ACTION_H

#include "game/sim/world/actor.h"

typedef enum {
    ACTION_NONE, // the actor did nothing
    ACTION_WAIT,
    ACTION_MOVE,
    ACTION_SWAP,
    ACTION_BUMP, // a step into somebody unseen
    ACTION_LOOK,
    ACTION_SLEEP,
    ACTION_OPEN_DOOR,
    ACTION_CLOSE_DOOR,
    ACTION_BASH_DOOR,
    ACTION_WIND_UP,
    ACTION_ATTACK,
    ACTION_SHOOT,
    ACTION_HEAL,
    ACTION_SUMMON,
    ACTION_PICK_UP,
    ACTION_DROP,
    ACTION_THROW,
    ACTION_EAT,
    ACTION_DRINK,
    ACTION_STEAL,
    ACTION_ORDER,
    ACTION_USE,
    ACTION_STAIRS,
    ACTION_PERFORM,
    ACTION_OPERATE,
    ACTION_COUNT,
} ActionKind;

/* An action aims at a cell, not at a creature: the doer may be wrong about who is there. */
typedef struct {
    ActionKind kind;
    Cell at;
    Item item;
    Order order;
    // For a heal, the health to restore. For a sleep or a wind-up, its length in turns. For a
    // pick-up, the most items to take, or 0 for no limit.
    int32_t amount;
    BtSymbol ability; // the name of the ability, or of an object's offer
    ActorId target;   // picks one object when a cell holds several
} Action;

static inline bool is_idle_action(Action action)
{
    return action.kind == ACTION_NONE || action.kind == ACTION_WAIT;
}

#endif
