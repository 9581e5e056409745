#include "game/sim/navigation/walk.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/placing.h"

#include <limits.h>
#include <string.h>

enum {
    // When planning a detour, an occupied cell costs FIRST_TOLL extra, plus TOLL_PER_WAIT for each
    // time that the walker has already waited.
    FIRST_TOLL = 8,
    TOLL_PER_WAIT = 6,
    WAITS_BEFORE_SWAPPING = 2,
    QUICK_BUDGET = 200,      // cells searched before switching to long_paths.c
    LONG_PATH_DISTANCE = 64, // a goal beyond this distance uses long_paths.c at once
    DETOUR_BUDGET = 600,     // the most cells searched for a detour
    BARRIER_BUDGET = 1000,   // the most cells searched by find_barrier
    BARRIER_STEPS = 256,
    WORK_OF_A_CELL = 20, // searching one cell takes about as long as 20 terms of an expression
    DETOUR_SLACK = 2,    // how far the goal may move before a detour is dropped
};

_Static_assert(FIRST_TOLL + TOLL_PER_WAIT * MAX_WAITS + 2 <= MAX_STEP_COST,
               "a door with somebody in it must fit the search's ring");

MoveMode actor_move_mode(const World *world, const Actor *actor)
{
    const Stats *stats = stats_of(world, actor);
    return move_mode_for(world, stats, has_skill(stats, SKILL_OPEN_DOORS));
}

const Ground *actor_ground(const World *world, const Actor *actor)
{
    return world_ground(world, actor_move_mode(world, actor));
}

/* Whether the actor would rather stop beside the cell than enter it. */
static bool is_shunned(const World *world, const Actor *actor, Cell cell)
{
    return danger_at(world, actor, cell) > 0 && step_cost(world, actor, cell) > 1;
}

Goal goal_for(const World *world, const Actor *actor, BtValue target, int within)
{
    Item item = 0;
    const bool is_creature =
        target.kind == BT_ENTITY && !entity_item(world, target.entity.id, &item);
    const bool is_blocked = is_creature || !can_enter(world, actor, target.place) ||
                            perceived_at(world, actor, target.place) ||
                            is_shunned(world, actor, target.place);
    return (Goal){target.place, within == 0 && is_blocked ? 1 : within};
}

Action step_into(const World *world, const Actor *actor, Cell cell)
{
    if (level_terrain(world_level(world), cell) == TERRAIN_CLOSED_DOOR &&
        !can_enter(world, actor, cell))
        return (Action){ACTION_OPEN_DOOR, .at = cell};
    return (Action){world_actor_at(world, cell) ? ACTION_BUMP : ACTION_MOVE, .at = cell};
}

Plan *begin_plan(const World *world, Actor *actor, PlanKind kind, Goal goal)
{
    Plan *plan = &actor->plan;
    *plan = (Plan){
        .kind = kind,
        .goal = goal.place,
        .within = goal.within,
        .from = actor->at,
        .level_changes = world_level(world)->changes,
        .used_on = world->turn,
        .blocked_for = plan->blocked_for,
    };
    return plan;
}

Cell plan_next_cell(const Plan *plan)
{
    assert(plan->next < PLAN_STEPS);
    return cell_step(plan->from, plan->steps[plan->next]);
}

/* Returns the cost of the rest of the plan on the current terrain, or UNREACHED if it is blocked. A
 * plan stores only its first PLAN_STEPS steps, so each later step counts as 1. */
static int plan_cost(const World *world, const Actor *actor, const Plan *plan)
{
    const Ground *ground = actor_ground(world, actor);
    const int last = bt_min(plan->length, PLAN_STEPS);
    int cost = plan->length - last;
    Cell cell = plan->from;
    for (int step = plan->next; step < last; step++) {
        if (!(ground_exits(ground, cell) >> plan->steps[step] & 1))
            return UNREACHED;
        cell = cell_step(cell, plan->steps[step]);
        cost += ground_cost(ground, cell);
    }
    return cost;
}

static bool has_terrain_changed(const World *world, const Plan *plan)
{
    return plan->level_changes != world_level(world)->changes;
}

bool plan_is_usable(const World *world, const Actor *actor)
{
    const Plan *plan = &actor->plan;
    if (plan->kind == PLAN_NONE || !same_cell(plan->from, actor->at) ||
        plan->next >= plan->length || plan->next >= PLAN_STEPS)
        return false;
    return !has_terrain_changed(world, plan) || plan_cost(world, actor, plan) != UNREACHED;
}

static Step take_step(const World *world, Actor *actor, Action action)
{
    Plan *plan = &actor->plan;
    plan->used_on = world->turn;
    if (action.kind == ACTION_MOVE || action.kind == ACTION_SWAP) {
        plan->from = action.at;
        plan->next++;
        plan->blocked_for = 0;
    }
    return (Step){STEP_READY, .action = action};
}

Step follow_plan(const World *world, Actor *actor)
{
    return take_step(world, actor, step_into(world, actor, plan_next_cell(&actor->plan)));
}

static bool plan_serves(const World *world, const Actor *actor, Goal goal)
{
    const Plan *plan = &actor->plan;
    if (!plan_is_usable(world, actor))
        return false;
    if (plan->kind == PLAN_DETOUR)
        return cell_distance(plan->goal, goal.place) <= DETOUR_SLACK;
    return plan->kind == PLAN_DIRECT && same_cell(plan->goal, goal.place) &&
           plan->within == goal.within;
}

static int crowd_toll(const void *context, Cell cell)
{
    const Self *self = context;
    return perceived_at(self->world, self->actor, cell)
               ? FIRST_TOLL + TOLL_PER_WAIT * self->actor->plan.blocked_for
               : 0;
}

typedef enum {
    WAY_FOUND,
    WAY_NONE,
    WAY_PUT_OFF,
} Way;

static Way seek_long_way(World *world, Actor *actor, Goal goal)
{
    if (must_put_off_search(world, actor, goal)) {
        world_note_limit(world, LIMIT_PATHS);
        return WAY_PUT_OFF;
    }
    return !is_known_hopeless(world, actor, goal) && plan_long_path(world, actor, goal) ? WAY_FOUND
                                                                                        : WAY_NONE;
}

/* Whether the cached map of connected regions proves the goal unreachable, which saves a search.
 * Returns false if the search would be postponed, because this shortcut must never change a result.
 * Also returns false for a creature that has just been walking, which usually has a path. */
static bool is_plainly_hopeless(const World *world, const Actor *actor, Goal goal)
{
    return world->turn - actor->plan.used_on > 1 && !must_put_off_search(world, actor, goal) &&
           is_known_hopeless(world, actor, goal);
}

static Way plan_shortest_path(World *world, Actor *actor, Goal goal, PlanKind kind)
{
    if (!grid_contains(world_grid(world), goal.place) || is_plainly_hopeless(world, actor, goal))
        return WAY_NONE;
    if (kind == PLAN_DIRECT && goal_least_cost(goal, actor->at) > LONG_PATH_DISTANCE)
        return seek_long_way(world, actor, goal);

    const Self self = {.world = world, .actor = actor};
    PathQuery query = {.from = actor->at, .goal = goal, .budget = QUICK_BUDGET};
    if (kind == PLAN_DETOUR) {
        query.toll = crowd_toll;
        query.context = &self;
        query.budget = DETOUR_BUDGET;
    }
    Search *search = &world->cache->search;
    Cell end;
    if (!find_path(search, actor_ground(world, actor), &query, &end)) {
        const bool may_be_long = kind == PLAN_DIRECT && search->settled.count == QUICK_BUDGET;
        return may_be_long ? seek_long_way(world, actor, goal) : WAY_NONE;
    }
    Plan *plan = begin_plan(world, actor, kind, goal);
    plan->length = search_trace(search, end, plan->steps, PLAN_STEPS);
    return WAY_FOUND;
}

/* The sum of (cost - 1) over the plan's remaining stored steps: costs 1, 3 and 1 give 2. */
static double extra_cost(const World *world, const Actor *actor, const Plan *plan)
{
    double extra = 0;
    Cell cell = plan->from;
    for (int step = plan->next; step < bt_min(plan->length, PLAN_STEPS); step++) {
        cell = cell_step(cell, plan->steps[step]);
        extra += step_cost(world, actor, cell) - 1;
    }
    return extra;
}

static double direct_entry_cost(const void *context, Cell cell)
{
    const Self *self = context;
    return step_cost(self->world, self->actor, cell);
}

static double detour_entry_cost(const void *context, Cell cell)
{
    return direct_entry_cost(context, cell) + crowd_toll(context, cell);
}

static Way plan_cheapest_path(World *world, Actor *actor, Goal goal, PlanKind kind)
{
    const WeightedQuery query = {
        actor->at, goal, kind == PLAN_DETOUR ? detour_entry_cost : direct_entry_cost,
        &(Self){.world = world, .actor = actor}, kind == PLAN_DETOUR ? DETOUR_BUDGET : INT_MAX};
    WeightedSearch *search = &world->cache->weighted_search;
    uint8_t steps[PLAN_STEPS] = {0};
    const int length =
        find_cheapest_path(search, actor_ground(world, actor), &query, steps, PLAN_STEPS);
    world_spend_work(world, (int64_t)search->settled * WORK_OF_A_CELL);
    if (length == UNREACHED) {
        actor->plan.kind = PLAN_NONE;
        return WAY_NONE;
    }
    // A way around a danger is kept as a detour. Otherwise the walker would turn back as soon as
    // the danger was out of its sight.
    const bool has_own_costs = stats_of(world, actor)->step_cost.json != NULL;
    Plan *plan = begin_plan(world, actor, has_own_costs ? kind : PLAN_DETOUR, goal);
    memcpy(plan->steps, steps, sizeof steps);
    plan->length = length;
    return WAY_FOUND;
}

/* Plans the cheapest path. It tries the shortest path first: no step costs less than 1, so if every
 * step of that path costs 1, no path is cheaper. */
static Way make_plan(World *world, Actor *actor, Goal goal, PlanKind kind)
{
    const Way way = plan_shortest_path(world, actor, goal, kind);
    if (way != WAY_FOUND || !has_step_costs(world, actor))
        return way;
    const bool has_unknown_steps =
        actor->plan.length > PLAN_STEPS && stats_of(world, actor)->step_cost.json;
    return has_unknown_steps || extra_cost(world, actor, &actor->plan) > 0
               ? plan_cheapest_path(world, actor, goal, kind)
               : WAY_FOUND;
}

/* Whether the plan's last cell still satisfies the goal. For a goal with a range, that includes a
 * clear line from the last cell to the target. */
static bool still_ends_at_goal(const World *world, const Plan *plan, Goal goal)
{
    Cell end = plan->from;
    for (int step = plan->next; step < plan->length; step++)
        end = cell_step(end, plan->steps[step]);
    return goal_is_met(world_grid(world), goal, end);
}

/* Looks for a better path if the terrain or the costs may have changed. The old path wins ties, so
 * that a change elsewhere on the level has no effect. */
static Way review_plan(World *world, Actor *actor, Goal goal)
{
    Plan old = actor->plan;
    const double old_extra = has_step_costs(world, actor) ? extra_cost(world, actor, &old) : 0;
    const bool has_own_costs = stats_of(world, actor)->step_cost.json != NULL;
    if (old_extra == 0 &&
        (old.kind != PLAN_DIRECT || !(has_own_costs || has_terrain_changed(world, &old))))
        return WAY_FOUND;
    const Way way = make_plan(world, actor, goal, PLAN_DIRECT);
    if (way != WAY_FOUND)
        return way;

    // The far end of a long plan is not stored, so only its length can be compared.
    const double saving =
        old_extra - (has_step_costs(world, actor) ? extra_cost(world, actor, &actor->plan) : 0);
    const bool is_as_good =
        old.length > PLAN_STEPS
            ? old.length - old.next == actor->plan.length && saving <= 0
            : plan_cost(world, actor, &old) + saving <= plan_cost(world, actor, &actor->plan) &&
                  still_ends_at_goal(world, &old, goal);
    old.level_changes = actor->plan.level_changes;
    if (is_as_good)
        actor->plan = old;
    return WAY_FOUND;
}

/* Whether the actor is fighting in melee or approaching an enemy, and so will not swap places. An
 * archer or an onlooker will swap. */
static bool holds_its_place(const World *world, const Actor *actor)
{
    const BtValue enemy = actor->percepts[PERCEPT_ENEMY].value;
    const bool is_walking =
        actor->plan.kind != PLAN_NONE && world->turn - actor->plan.used_on <= WAITS_BEFORE_SWAPPING;
    return enemy.kind != BT_UNSET && (is_walking || cell_distance(actor->at, enemy.place) <= 1);
}

/* Two creatures that meet head on swap places at once. If the blocker is only standing in the way,
 * the actor waits before it swaps. */
static bool should_swap(const World *world, const Actor *actor, const Actor *blocker)
{
    if (check_swap(world, actor, (Action){ACTION_SWAP, .at = blocker->at}) ||
        step_cost(world, blocker, actor->at) >= step_cost(world, blocker, blocker->at) + 1)
        return false;
    const bool is_head_on = plan_is_usable(world, blocker) &&
                            world->turn - blocker->plan.used_on <= 1 &&
                            same_cell(plan_next_cell(&blocker->plan), actor->at);
    return is_head_on ||
           (!holds_its_place(world, blocker) && actor->plan.blocked_for >= WAITS_BEFORE_SWAPPING);
}

static Step get_past(World *world, Actor *actor, Goal goal, const Actor *blocker)
{
    Plan *plan = &actor->plan;
    if (should_swap(world, actor, blocker))
        return take_step(world, actor, (Action){ACTION_SWAP, .at = blocker->at});
    const Plan before = *plan;
    if (make_plan(world, actor, goal, PLAN_DETOUR) == WAY_FOUND &&
        !perceived_at(world, actor, plan_next_cell(plan))) {
        // A side-step that costs no more than the direct path need not be kept as a detour.
        if (before.kind == PLAN_DIRECT &&
            plan_cost(world, actor, plan) <= plan_cost(world, actor, &before))
            plan->kind = PLAN_DIRECT;
        return follow_plan(world, actor);
    }
    plan->used_on = world->turn;
    if (++plan->blocked_for < MAX_WAITS)
        return (Step){STEP_READY, .action = {ACTION_WAIT, .at = actor->at}};
    *plan = (Plan){0};
    return (Step){.result = STEP_BLOCKED};
}

Step step_towards(World *world, Actor *actor, Goal goal)
{
    if (goal_is_met(world_grid(world), goal, actor->at))
        return (Step){.result = STEP_ARRIVED};
    const Way way = plan_serves(world, actor, goal) ? review_plan(world, actor, goal)
                                                    : make_plan(world, actor, goal, PLAN_DIRECT);
    if (way == WAY_NONE)
        return (Step){.result = STEP_NO_WAY};
    if (way == WAY_PUT_OFF)
        return (Step){STEP_READY, {ACTION_WAIT, .at = actor->at}, .is_put_off = true};
    const Actor *blocker = perceived_at(world, actor, plan_next_cell(&actor->plan));
    Step step = blocker ? get_past(world, actor, goal, blocker) : follow_plan(world, actor);
    step.blocker = blocker;
    return step;
}

bool find_barrier(const World *world, const Actor *actor, Goal goal, Cell *barrier)
{
    Search *search = &world->cache->search;
    const PathQuery query = {.from = actor->at, .goal = goal, .budget = BARRIER_BUDGET};
    if (!grid_contains(world_grid(world), goal.place) ||
        !find_path(search, world_ground(world, MOVE_AS_SOUND), &query, barrier))
        return false;

    uint8_t steps[BARRIER_STEPS];
    const int length = bt_min(search_trace(search, *barrier, steps, BARRIER_STEPS), BARRIER_STEPS);
    *barrier = actor->at;
    for (int i = 0; i < length; i++) {
        *barrier = cell_step(*barrier, steps[i]);
        if (ground_cost(actor_ground(world, actor), *barrier) == 0)
            return true;
    }
    return false;
}
