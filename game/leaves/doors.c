/* The leaves that open, close and break doors. */
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/world.h"

static const BtParam door_params[] = {
    TARGET(TargetArgs, .fallback = "door", .doc = "The door."),
    {0},
};

static bool is_shut(const World *world, Cell door)
{
    return level_has_shut_door(world_level(world), door);
}

/* Repeats the action until the door is in the wanted state. */
static BtStatus work_door(BtTick *tick, const TargetArgs *args, ActionKind action, bool wants_shut)
{
    const World *world = self_of(tick)->world;
    BtValue door;
    if (!read_target(tick, args->target, &door))
        return fail_for_target(tick);
    if (terrain_info[level_terrain(world_level(world), door.place)].is_door &&
        is_shut(world, door.place) == wants_shut)
        return BT_SUCCESS;
    if (attempt(tick, (Action){action, .at = door.place}, BT_RUNNING) == BT_FAILURE)
        return BT_FAILURE;
    return is_shut(world, door.place) == wants_shut ? BT_SUCCESS : BT_RUNNING;
}

static BtStatus open_door(BtTick *tick, const void *args)
{
    return work_door(tick, args, ACTION_OPEN_DOOR, false);
}

static const BtNodeType leaf_open_door = {
    .name = "open_door",
    .doc = "Opens an adjacent door. The creature needs `open_doors` in its `can` list. Succeeds "
           "without spending the turn if the door is already open.",
    .example = "",
    .tick = open_door,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    .args_size = sizeof(TargetArgs),
    .params = door_params,
};

static BtStatus close_door(BtTick *tick, const void *args)
{
    return work_door(tick, args, ACTION_CLOSE_DOOR, true);
}

static const BtNodeType leaf_close_door = {
    .name = "close_door",
    .doc = "Closes an adjacent door. The creature needs `open_doors` in its `can` list. Succeeds "
           "without spending the turn if the door is already closed.",
    .example = "",
    .tick = close_door,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    .args_size = sizeof(TargetArgs),
    .params = door_params,
};

static BtStatus bash_door(BtTick *tick, const void *args)
{
    return work_door(tick, args, ACTION_BASH_DOOR, false);
}

static const BtNodeType leaf_bash_door = {
    .name = "bash_door",
    .doc = "Beats loudly on an adjacent door, which breaks at the third blow. The creature needs "
           "`bash_doors` in its `can` list.",
    .example = "",
    .tick = bash_door,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    .args_size = sizeof(TargetArgs),
    .params = door_params,
};

typedef struct {
    int32_t heading; // the direction in which the creature entered the doorway, plus one
} EnterState;

static BtStatus step_beyond(BtTick *tick, int heading)
{
    static const int turns[] = {0, 1, -1, 2, -2};
    const World *world = self_of(tick)->world;
    const Actor *actor = self_of(tick)->actor;
    for (int i = 0; i < BT_COUNT(turns); i++) {
        const Cell cell = cell_step(actor->at, direction_turned(heading, turns[i]));
        const Action step = step_into(world, actor, cell);
        if (!perceived_at(world, actor, cell) && !action_check(world, actor, step))
            return attempt(tick, step, step.kind == ACTION_MOVE ? BT_SUCCESS : BT_RUNNING);
    }
    return bt_fail(tick, "there is no room beyond the door");
}

static BtStatus enter(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    EnterState *state = bt_state(tick);
    const World *world = self_of(tick)->world;
    const Actor *actor = self_of(tick)->actor;
    BtValue door;
    if (!read_target(tick, args->target, &door))
        return fail_for_target(tick);
    if (!terrain_info[level_terrain(world_level(world), door.place)].is_door)
        return bt_fail(tick, "there is no door there");
    if (is_shut(world, door.place))
        return bt_fail(tick, "the door is closed");
    if (same_cell(actor->at, door.place))
        return step_beyond(tick, state->heading > 0 ? (state->heading - 1) % DIRECTION_COUNT
                                                    : (int)actor->facing);
    if (perceived_at(world, actor, door.place))
        return bt_fail(tick, "somebody is in the doorway");
    state->heading = direction_towards(actor->at, door.place) + 1;
    return attempt(tick, step_into(world, actor, door.place), BT_RUNNING);
}

static const BtNodeType leaf_enter = {
    .name = "enter",
    .doc = "Walks through an adjacent open doorway, and succeeds on the cell beyond it. Fails if "
           "the door is closed.",
    .example = "`target`: `door`",
    .tick = enter,
    .outlook = BT_LONG_DEED,
    .spends_turn = true,
    .args_size = sizeof(TargetArgs),
    .params = door_params,
    .state = (const BtStateField[]){{.name = "heading"}, {0}},
};

const BtNodeType *const door_leaves[] = {
    &leaf_open_door, &leaf_close_door, &leaf_bash_door, &leaf_enter, NULL,
};
