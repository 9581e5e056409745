/* Finding the next step. A creature knows the terrain, but avoids only the creatures that it
 * perceives. */
#ifndef GAME_SIM_NAVIGATION_WALK_H
#define GAME_SIM_NAVIGATION_WALK_H

#include "game/grid/path.h"
#include "game/grid/search.h"
#include "game/sim/world/action.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/cache.h"
#include "game/sim/world/world.h"

typedef enum {
    STEP_READY,   // do `action`
    STEP_ARRIVED, // there is no need to move
    STEP_NO_WAY,
    STEP_BLOCKED, // somebody has been in the way for too long
} StepResult;

typedef struct {
    StepResult result;
    Action action;
    const Actor *blocker; // the actor who stood on the walker's next cell, or NULL
    bool is_put_off;      // the walker waits, because its path search was postponed
} Step;

MoveMode actor_move_mode(const World *world, const Actor *actor);
const Ground *actor_ground(const World *world, const Actor *actor);

/* The goal for walking to `target`. A creature or a blocked cell is reached from beside it. */
Goal goal_for(const World *world, const Actor *actor, BtValue target, int within);
Step step_towards(World *world, Actor *actor, Goal goal);
/* For an unreachable goal, finds the door or bars that block the way: the first on the path that a
 * sound would take to the goal. Returns false if a short search finds none. */
bool find_barrier(const World *world, const Actor *actor, Goal goal, Cell *barrier);

/* The action that takes an actor into a neighbouring cell: a move, opening its door, or a bump. */
Action step_into(const World *world, const Actor *actor, Cell cell);

/* Starts a new plan for the actor. The caller fills in its steps and length. */
Plan *begin_plan(const World *world, Actor *actor, PlanKind kind, Goal goal);
/* Whether the plan starts where the actor stands, has a step left, and can still be walked. */
bool plan_is_usable(const World *world, const Actor *actor);
Cell plan_next_cell(const Plan *plan);
/* Returns the plan's next step, and advances the plan if that is a move. */
Step follow_plan(const World *world, Actor *actor);

/* --- costs.c */

/* The sum of the `danger` of the objects on the cell that the actor perceives or is beside. */
double danger_at(const World *world, const Actor *actor, Cell cell);

/* The actor's cost for entering the cell: at least 1, or INFINITY if the cell is forbidden. */
double step_cost(const World *world, const Actor *actor, Cell cell);

/* Whether some cell may cost the actor more than 1 to enter. */
bool has_step_costs(const World *world, const Actor *actor);

/* Returns the step cost at or above which the actor avoids a cell, when it moves with no
 * destination (as when it flees). */
double avoided_cost(const World *world, const Actor *actor);

/* --- steps.c */
/* Checks that the action's cell is beside the actor. */
const char *check_reach(const World *world, const Actor *actor, Action action);
/* Checks that the terrain allows the step, ignoring creatures. */
const char *check_step(const World *world, const Actor *actor, Action action);
/* Checks that the creature on the cell will swap places. */
const char *check_swap(const World *world, const Actor *actor, Action action);

/* --- step_counts.c */
enum {
    LONGEST_COUNTED_WALK = 64,
};

/* The fewest steps over ground that the actor can cross, or UNREACHED. A door that the actor can
 * open counts as one step, like any other cell. */
int count_steps(const World *world, const Actor *actor, Cell from, Cell to);

/* --- flee.c */
enum {
    FLEE_HORIZON = 10,
};

Step step_away(World *world, Actor *actor, Cell threat);
/* Each cell's distance from the threat. The result is valid until the next creature flees. */
const Wave *threat_field(const World *world, const Actor *actor, Cell threat);

/* --- explore.c */
typedef enum {
    SOUGHT_UNSEEN,
    SOUGHT_STAIRS_UP,
    SOUGHT_STAIRS_DOWN,
    SOUGHT_ITEM, // an item that nobody owns and that fits in the pack
    SOUGHT_LOOT, // like SOUGHT_ITEM, but not a conspicuous item
} Sought;

/* Whether carrying the item makes its bearer easier to notice. */
bool is_conspicuous(const World *world, Item item);

/* Finds the nearest `sought` place that the player can walk to over ground that they have seen. */
bool find_on_map(const World *world, const Actor *actor, Sought sought, Cell *found);

/* --- Long-distance pathfinding. Connected regions make a hopeless search fail at once, and
 * creatures with the same goal share one distance field. Neither changes any result. */

/* True means that there is no path. False does not prove that there is one. */
bool is_known_hopeless(const World *world, const Actor *actor, Goal goal);
/* Like is_known_hopeless, between two walkable cells. */
bool are_known_apart(const World *world, MoveMode mode, Cell a, Cell b);
/* Whether this search must wait for a later turn, because the turn's search budget is spent. The
 * player never waits, nor does a creature whose goal has already been searched this turn. One actor
 * is also exempt each turn, so that nobody waits forever. It is picked at random, because a fixed
 * rotation could always land on the turns that a slow creature skips. */
bool must_put_off_search(const World *world, const Actor *actor, Goal goal);
/* Plans a shortest path of any length. Returns false if there is none. */
bool plan_long_path(World *world, Actor *actor, Goal goal);

#endif
