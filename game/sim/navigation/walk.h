/* Finding the next step. It goes by the terrain, which a creature knows, and by the others that it
 * perceives; it can walk into those that it does not. */
#ifndef GAME_SIM_NAVIGATION_WALK_H
#define GAME_SIM_NAVIGATION_WALK_H

#include "game/sim/world/action.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/cache.h"
#include "game/sim/world/world.h"

typedef enum {
    STEP_READY,   // `action` is the action to do
    STEP_ARRIVED, // there is no need to move
    STEP_NO_WAY,
    STEP_BLOCKED, // somebody has been in the way for too long
} StepResult;

typedef struct {
    StepResult result;
    Action action;
    const Actor *blocker; // who stood on its next cell, or NULL
    bool is_put_off;      // it waits, as its way must be sought in a later turn
} Step;

MoveMode actor_move_mode(const World *world, const Actor *actor);
const Ground *actor_ground(const World *world, const Actor *actor);

/* How near `target` the actor can expect to get: beside it, if it is a creature or is blocked. */
Goal goal_for(const World *world, const Actor *actor, BtValue target, int within);
Step step_towards(World *world, Actor *actor, Goal goal);
/* For a goal to which there is no way: the first door or bars on the way that a sound would take.
 * Returns false if it finds none within a short search. */
bool find_barrier(const World *world, const Actor *actor, Goal goal, Cell *barrier);

/* The action that takes an actor into a neighbouring cell: a move, opening its door, or a bump. */
Action step_into(const World *world, Cell cell);

/* Returns the actor a new plan, whose steps and length are left for the caller to fill in. */
Plan *begin_plan(const World *world, Actor *actor, PlanKind kind, Goal goal);
/* Whether the plan starts where the actor stands, has a step left, and can still be walked. */
bool plan_is_usable(const World *world, const Actor *actor);
Cell plan_next_cell(const Plan *plan);
/* The action for the plan's next step. The plan moves on if that is a move. */
Step follow_plan(const World *world, Actor *actor);

/* --- steps.c */
/* That the action's cell is beside the doer. */
const char *check_reach(const World *world, const Actor *actor, Action action);
/* That the ground lets it step there, whoever is on it. */
const char *check_step(const World *world, const Actor *actor, Action action);
/* That whoever is there will trade places. */
const char *check_swap(const World *world, const Actor *actor, Action action);

/* --- step_counts.c */
enum {
    LONGEST_COUNTED_WALK = 64,
};

/* The fewest steps, over the ground that the actor can cross; or UNREACHED. A door that it can open
 * is one step like any other. */
int count_steps(const World *world, const Actor *actor, Cell from, Cell to);

/* --- flee.c */
enum {
    FLEE_HORIZON = 10,
};

Step step_away(World *world, Actor *actor, Cell threat);
/* How many steps each cell is from the threat. It lasts until the next flight. */
const Wave *threat_field(const World *world, const Actor *actor, Cell threat);

/* --- explore.c */
typedef enum {
    SOUGHT_UNSEEN,
    SOUGHT_STAIRS_UP,
    SOUGHT_STAIRS_DOWN,
    SOUGHT_ITEM, // that is nobody's property, and that it has room for
} Sought;

/* The nearest such place that the player can walk to, over ground that they have seen. */
bool find_on_map(const World *world, const Actor *actor, Sought sought, Cell *found);

#endif
