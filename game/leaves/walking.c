/* The movement leaves. */
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <math.h>

enum {
    PATROL_RADIUS = 3,
    PATROL_CORNERS = 4,
};

static BtStatus fail_for_way(const BtTick *tick, Goal goal)
{
    static const char *const reasons[TERRAIN_COUNT] = {
        [TERRAIN_CLOSED_DOOR] = "there is no way there: it cannot open the door at {about}",
        [TERRAIN_LOCKED_DOOR] = "there is no way there: the door at {about} is locked",
        [TERRAIN_BARS] = "there is no way there: bars stand at {about}",
    };
    const Self *self = self_of(tick);
    if (tick->agent.trace && stats_of(self->world, self->actor)->step_cost.json &&
        count_steps(self->world, self->actor, self->actor->at, goal.place) != UNREACHED)
        return bt_fail(tick, "its \"step_cost\" forbids every way there");
    Cell barrier;
    if (!tick->agent.trace || !find_barrier(self->world, self->actor, goal, &barrier))
        return bt_fail(tick, "there is no way there");
    const char *reason = reasons[level_terrain(world_level(self->world), barrier)];
    bt_remark_about(tick,
                    reason ? reason
                           : "there is no way there: its \"walks_on\" lacks the terrain at {about}",
                    0, bt_place(barrier));
    return BT_FAILURE;
}

/* Notes in the trace which actor blocks the next step. Returns false if nobody does. */
static bool remark_on_blocker(const BtTick *tick, Step step)
{
    const World *world = self_of(tick)->world;
    const bool bumps = step.action.kind == ACTION_BUMP;
    const Actor *blocker = bumps ? world_actor_at(world, step.action.at) : step.blocker;
    if (!blocker)
        return false;
    const char *text = step.result == STEP_BLOCKED ? "{about} has stayed in the way for {n} turns"
                       : bumps                     ? "{about} is in the way, unseen"
                       : step.action.kind == ACTION_WAIT ? "{about} is in the way"
                       : step.action.kind == ACTION_SWAP
                           ? "it swaps with {about}, who is in the way"
                           : "it goes round {about}";
    bt_remark_about(tick, text, MAX_WAITS, actor_value(world, blocker));
    return true;
}

/* Notes why a walker that took no step counts as having arrived. */
static void remark_on_arrival(const BtTick *tick, Goal goal)
{
    const Self *self = self_of(tick);
    const Actor *occupant = perceived_at(self->world, self->actor, goal.place);
    if (same_cell(self->actor->at, goal.place))
        bt_remark(tick, "it was there already", 0);
    else if (occupant && goal.within == 1)
        bt_remark_about(tick, "{about} is on that cell, and being beside it counts as arriving", 0,
                        actor_value(self->world, occupant));
    else
        bt_remark(tick, "it was within {n} step{s} already, which counts as arriving", goal.within);
}

/* Takes one step towards the goal. Returns `on_arrival` if that step reaches the goal, and
 * BT_SUCCESS if the creature was already there. */
static BtStatus walk(BtTick *tick, Goal goal, BtStatus on_arrival)
{
    Self *self = self_of(tick);
    const Step step = step_towards(self->world, self->actor, goal);
    if (step.result == STEP_ARRIVED) {
        if (tick->agent.trace)
            remark_on_arrival(tick, goal);
        return BT_SUCCESS;
    }
    if (step.result == STEP_NO_WAY)
        return fail_for_way(tick, goal);
    const bool is_hindered = remark_on_blocker(tick, step);
    if (step.result == STEP_BLOCKED || attempt(tick, step.action, BT_RUNNING) == BT_FAILURE)
        return BT_FAILURE;
    if (goal_is_met(world_grid(self->world), goal, self->actor->at)) {
        // Face the goal. Otherwise the last step could leave the goal outside the cone of sight.
        if (!same_cell(self->actor->at, goal.place))
            self->actor->facing = (Direction)direction_towards(self->actor->at, goal.place);
        return on_arrival;
    }
    if (step.is_put_off)
        bt_remark_about(tick, "it waits for a later turn to search for a long path to {about}", 0,
                        bt_place(goal.place));
    else if (!is_hindered)
        bt_remark(tick, "{n} step{s} left", self->actor->plan.length - self->actor->plan.next);
    return BT_RUNNING;
}

typedef struct {
    BtKey target;
    int32_t within;
} ApproachArgs;

/* Like walk, for a leaf whose goal comes from its `target` field. */
static BtStatus walk_to_target(BtTick *tick, Goal goal, BtStatus on_arrival)
{
    const Self *self = self_of(tick);
    const Grid *grid = world_grid(self->world);
    if (!grid_contains(grid, goal.place) && !goal_is_met(grid, goal, self->actor->at))
        return bt_fail(tick, "{target?}, which is off the map");
    return walk(tick, goal, on_arrival);
}

static BtStatus move_to(BtTick *tick, const void *raw)
{
    const ApproachArgs *args = raw;
    const Self *self = self_of(tick);
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    const Goal goal = goal_for(self->world, self->actor, target, args->within);
    return walk_to_target(tick, goal, BT_SUCCESS);
}

static const BtNodeType leaf_move_to = {
    .name = "move_to",
    .doc = "Walks to a place or chases a creature, one step per tick along the cheapest path. "
           "Succeeds on arrival. If the target is a creature, or a blocked or dangerous place, a "
           "cell beside the target counts as arrival. Fails if there is no path.",
    .example = "`target`: `noise`",
    .tick = move_to,
    .habits = BT_SELDOM_FAILS | BT_APPROACHES,
    .spends_turn = true,
    BT_FIELDS(ApproachArgs, TARGET(ApproachArgs, .required = true, .doc = "Where to go."),
              BT_INTEGER(ApproachArgs, within, .fallback = "0", .max = MAX_LEVEL_SIDE,
                         .doc = "The creature stops this many steps from the target, if it has a "
                                "clear line to the target.")),
};

static BtStatus follow(BtTick *tick, const void *raw)
{
    const ApproachArgs *args = raw;
    const Self *self = self_of(tick);
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    const Goal goal = goal_for(self->world, self->actor, target, args->within);
    if (goal_is_met(world_grid(self->world), goal, self->actor->at))
        return bt_fail(tick, "it is near enough");
    return walk_to_target(tick, goal, BT_RUNNING);
}

static const BtNodeType leaf_follow = {
    .name = "follow",
    .doc = "Walks towards a target, and returns running on the way. Fails once the creature is "
           "near enough, so that lower-priority branches can run.",
    .example = "`target`: `owner`, `within`: 2",
    .tick = follow,
    .outlook = BT_MAY_FAIL | BT_MAY_RUN | BT_MAY_SPEND,
    .spends_turn = true,
    BT_FIELDS(ApproachArgs, TARGET(ApproachArgs, .fallback = "owner", .doc = "Whom to follow."),
              BT_INTEGER(ApproachArgs, within, .fallback = "2", .max = MAX_LEVEL_SIDE,
                         .doc = "The distance at which it stops following.")),
};

static BtStatus take_step(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    const Self *self = self_of(tick);
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    if (same_cell(self->actor->at, target.place))
        return bt_fail(tick, "it is there already");
    const char *problem =
        check_step(self->world, self->actor, (Action){ACTION_MOVE, .at = target.place});
    if (!problem && isinf(step_cost(self->world, self->actor, target.place)))
        problem = "its \"step_cost\" forbids that cell";
    const Actor *blocker = perceived_at(self->world, self->actor, target.place);
    if (problem || blocker)
        return problem ? bt_fail(tick, problem)
                       : fail_for_actor(tick, "{about} is in the way", blocker);
    // Bumping into an unseen creature spends the turn and reveals it, so the next step fails.
    const Action step = step_into(self->world, self->actor, target.place);
    return attempt(tick, step, step.kind == ACTION_MOVE ? BT_SUCCESS : BT_RUNNING);
}

static const BtNodeType leaf_step = {
    .name = "step",
    .doc = "Takes one step onto an adjacent cell, and succeeds. Fails if the creature cannot step "
           "there.",
    .example = "`target`: `self + heading(self)`",
    .tick = take_step,
    .outlook = BT_LONG_DEED,
    .spends_turn = true,
    BT_FIELDS(TargetArgs, TARGET(TargetArgs, .required = true, .doc = "The cell.")),
};

/* Returns a perceived actor who stands on a neighbouring cell that `actor` could otherwise step to,
 * to get further from `threat`. Returns NULL if there is none. */
static const Actor *blocker_of_retreat(const World *world, const Actor *actor, Cell threat)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell cell = cell_step(actor->at, direction);
        const Actor *other = perceived_at(world, actor, cell);
        if (other && cell_distance(cell, threat) > cell_distance(actor->at, threat) &&
            !check_step(world, actor, (Action){ACTION_MOVE, .at = cell}))
            return other;
    }
    return NULL;
}

static BtStatus retreat(BtTick *tick, Cell threat)
{
    Self *self = self_of(tick);
    const Step step = step_away(self->world, self->actor, threat);
    if (step.result == STEP_READY)
        return attempt(tick, step.action, BT_RUNNING);
    if (same_cell(threat, self->actor->at))
        return bt_fail(tick, "the threat is on its own cell, so no place is safer");
    const Actor *blocker = blocker_of_retreat(self->world, self->actor, threat);
    return blocker
               ? fail_for_actor(tick, "it is cornered, and {about} is in the way", blocker)
               : bt_fail(
                     tick,
                     "it is cornered, with nowhere safer that it can reach before the threat does");
}

typedef struct {
    BtKey from;
    int32_t min;
    int32_t max;
} DistanceArgs;

static BtStatus flee(BtTick *tick, const void *raw)
{
    const DistanceArgs *args = raw;
    BtValue threat;
    return read_target(tick, args->from, &threat) ? retreat(tick, threat.place)
                                                  : bt_fail(tick, "{from?}");
}

static const BtNodeType leaf_flee = {
    .name = "flee",
    .doc = "Runs away from a threat, preferring open ground and circular routes to dead ends. "
           "Returns running while it flees, and fails when cornered.",
    .example = "`from`: `enemy`, `while`: `hp < 4`",
    .tick = flee,
    .outlook = BT_MAY_FAIL | BT_MAY_RUN | BT_MAY_SPEND,
    .spends_turn = true,
    BT_FIELDS(DistanceArgs, BT_KEY(DistanceArgs, from, .holds = BT_SOMEWHERE, .fallback = "enemy",
                                   .doc = "The threat.")),
};

static bool is_in_band(const DistanceArgs *args, Cell at, Cell other)
{
    return cell_distance(at, other) >= args->min && cell_distance(at, other) <= args->max;
}

static BtStatus keep_distance(BtTick *tick, const void *raw)
{
    const DistanceArgs *args = raw;
    const Actor *actor = self_of(tick)->actor;
    BtValue other;
    if (!read_target(tick, args->from, &other))
        return bt_fail(tick, "{from?}");
    if (is_in_band(args, actor->at, other.place))
        return BT_SUCCESS;
    const BtStatus status = cell_distance(actor->at, other.place) < args->min
                                ? retreat(tick, other.place)
                                : walk(tick, (Goal){other.place, args->max}, BT_RUNNING);
    return status == BT_RUNNING && is_in_band(args, actor->at, other.place) ? BT_SUCCESS : status;
}

static const char *verify_band(const void *raw)
{
    const DistanceArgs *args = raw;
    return args->min <= args->max
               ? NULL
               : "\"min\" must not be above \"max\" (their defaults are 1 and 5)";
}

static const BtNodeType leaf_keep_distance = {
    .name = "keep_distance",
    .doc = "Moves the creature until its distance from the target is between `min` and `max`. If "
           "the distance is already in that range, the node succeeds without spending the turn.",
    .example = "`min`: 3, `max`: 6",
    .tick = keep_distance,
    .spends_turn = true,
    BT_FIELDS(DistanceArgs,
              BT_KEY(DistanceArgs, from, .holds = BT_SOMEWHERE, .fallback = "enemy",
                     .doc = "Whom to keep its distance from."),
              BT_INTEGER(DistanceArgs, min, .fallback = "1", .max = MAX_LEVEL_SIDE,
                         .doc = "The fewest steps.", .asked = BT_ASKED_EACH_TICK),
              BT_INTEGER(DistanceArgs, max, .fallback = "5", .min = 1, .max = MAX_LEVEL_SIDE,
                         .doc = "The most steps.", .asked = BT_ASKED_EACH_TICK)),
    .verify = verify_band,
};

static BtStatus wander(BtTick *tick, BT_UNUSED const void *args)
{
    // The weight of each turning angle, so that the creature prefers to keep going forwards.
    static const int liking[DIRECTION_COUNT] = {8, 4, 2, 1, 1, 1, 2, 4};
    const World *world = self_of(tick)->world;
    const Actor *actor = self_of(tick)->actor;
    const double avoided = has_step_costs(world, actor) ? avoided_cost(world, actor) : 0;
    Cell choices[8 * DIRECTION_COUNT];
    bool has_room = false;
    int count = 0;
    for (int turn = 0; turn < DIRECTION_COUNT; turn++) {
        const Cell cell = cell_step(actor->at, direction_turned((int)actor->facing, turn));
        if (!can_enter(world, actor, cell) ||
            !cells_are_beside(world_grid(world), actor->at, cell) ||
            perceived_at(world, actor, cell))
            continue;
        has_room = true;
        if (avoided > 0 && step_cost(world, actor, cell) >= avoided)
            continue;
        for (int i = 0; i < liking[turn]; i++)
            choices[count++] = cell;
    }
    if (count == 0)
        return bt_fail(tick, has_room
                                 ? "every free cell is dangerous, or forbidden by its \"step_cost\""
                                 : "there is no room to move");
    return attempt(tick, step_into(world, actor, choices[bt_draw(tick, count)]), BT_SUCCESS);
}

static const BtNodeType leaf_wander = {
    .name = "wander",
    .doc = "Takes one step at random, more often ahead than back, and succeeds. It avoids cells "
           "with a high step cost, such as dangerous ones.",
    .example = "",
    .tick = wander,
    .habits = BT_SELDOM_FAILS,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
};

typedef struct {
    BtKey route;
} PatrolArgs;

typedef struct {
    int32_t waypoint;
} PatrolState;

/* Picks the furthest reachable cells to the east, south, west and north of home. */
static void round_near_home(const Self *self, Cell corners[PATROL_CORNERS])
{
    for (int i = 0; i < PATROL_CORNERS; i++) {
        const int direction = direction_turned(DIRECTION_EAST, 2 * i);
        corners[i] = self->actor->home;
        for (int step = 0; step < PATROL_RADIUS &&
                           can_enter(self->world, self->actor, cell_step(corners[i], direction));
             step++)
            corners[i] = cell_step(corners[i], direction);
    }
}

static BtStatus patrol(BtTick *tick, const void *raw)
{
    const PatrolArgs *args = raw;
    PatrolState *state = bt_state(tick);
    const Self *self = self_of(tick);
    const BtValue route = bt_read(tick, args->route);
    Cell corners[PATROL_CORNERS] = {route.place};
    const Cell *stops = corners;
    int count = bt_value_has_place(route) ? 1 : PATROL_CORNERS;
    if (route.kind == BT_ROUTE)
        stops = bt_registry_route_of(self->world->cast->registry, route.symbol, &count);
    else if (count == PATROL_CORNERS)
        round_near_home(self, corners);

    // Skip stops that the creature is already at or cannot reach, but try only a few per turn.
    for (int tries = 0; tries < count && tries < PATROL_CORNERS; tries++) {
        state->waypoint %= count;
        const Goal goal = goal_for(self->world, self->actor, bt_place(stops[state->waypoint]), 0);
        if (walk(tick, goal, BT_RUNNING) == BT_RUNNING) {
            const bool has_moved =
                self->action.kind == ACTION_MOVE || self->action.kind == ACTION_OPEN_DOOR;
            if (has_moved && route.kind == BT_UNSET)
                bt_remark_about(tick, "it has no route, so it patrols near home, at {about}", 0,
                                bt_place(self->actor->home));
            else if (has_moved)
                bt_remark(tick, "to stop {n}", state->waypoint + 1);
            return BT_RUNNING;
        }
        state->waypoint = (state->waypoint + 1) % count;
    }
    bt_remark(tick, "no other stop can be reached", 0);
    return attempt(tick, (Action){ACTION_WAIT, .at = self->actor->at}, BT_RUNNING);
}

static const BtNodeType leaf_patrol = {
    .name = "patrol",
    .doc = "Walks a route over and over. Without a `route`, the creature circles near its `home`. "
           "The node never finishes, and it remembers the next waypoint after a halt.",
    .example = "`route`: `goal`",
    .tick = patrol,
    .outlook = BT_MAY_RUN | BT_MAY_SPEND,
    .spends_turn = true,
    BT_FIELDS(PatrolArgs, BT_KEY(PatrolArgs, route, .holds = BT_KINDS(BT_ROUTE) | BT_SOMEWHERE,
                                 .doc = "A key that holds a list of places.")),
    .state = (const BtStateField[]){{"waypoint", .lasting = true}, {0}},
};

const BtNodeType *const walking_leaves[] = {
    &leaf_move_to,       &leaf_step,   &leaf_follow, &leaf_flee,
    &leaf_keep_distance, &leaf_wander, &leaf_patrol, NULL,
};
