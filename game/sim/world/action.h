/* Deeds. The player and every creature go through the same rules. */
#ifndef GAME_SIM_WORLD_ACTION_H
#define GAME_SIM_WORLD_ACTION_H

#include "game/sim/world/actor.h"

typedef struct World World;

typedef enum {
    ACTION_NONE, // the turn went unspent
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
    ACTION_COUNT,
} ActionKind;

enum {
    THROWING_RANGE = 12,
};

/* A deed aims at a cell, not at a creature: the doer may be wrong about who is there. */
typedef struct {
    ActionKind kind;
    Cell at;
    Item item;
    Order order;
    int32_t amount; // of healing; or turns of sleep, or of a new wind-up
} Action;

typedef struct {
    const char *name; // in traces and saves
    const char *did;  // "opened a door"
    const char *(*check)(const World *world, const Actor *actor, Action action);
    void (*apply)(World *world, Actor *actor, Action action);
} ActionRules;

const ActionRules *action_rules(ActionKind kind);

/* Why the deed cannot be done, as a constant clause; or NULL if it can. */
const char *action_check(const World *world, const Actor *actor, Action action);
/* The deed must have passed action_check. */
void action_apply(World *world, Actor *actor, Action action);

// moving.c
/* The check that a deed's cell is beside the doer. */
const char *check_reach(const World *world, const Actor *actor, Action action);
extern const ActionRules rules_move, rules_swap, rules_bump, rules_look, rules_open_door,
    rules_close_door, rules_bash_door;
// fighting.c
extern const ActionRules rules_wind_up, rules_attack, rules_shoot, rules_heal, rules_summon;
// handling.c
extern const ActionRules rules_pick_up, rules_drop, rules_throw, rules_eat, rules_drink,
    rules_steal, rules_use;
// stairs.c
extern const ActionRules rules_stairs;
/* Changes level, once the go in which the player took the stairs is over. */
void finish_climb(World *world);
// smoke.c
void raise_smoke(World *world, Cell centre);
void revert_timed_terrain(World *world);
// word.c
extern const ActionRules rules_order;

/* What it shoots with: its own means, or a bow with an arrow. The range is 0 if it has neither. */
Ranged ranged_of(const World *world, const Actor *actor);
/* Where a missile from `from` stops: at the first creature, before the first obstacle, or at `to`.
 */
Cell missile_landing(const World *world, Cell from, Cell to);
/* The cell of the line's next step, or `*cell` unchanged and false if terrain stops a missile. */
bool missile_advance(const World *world, Cell from, Cell to, int step, Cell *cell);

#endif
