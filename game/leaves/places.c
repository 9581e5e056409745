/* The leaves that work out a place and write it to a key. What to do there is left to the tree. */
#include "game/grid/bitmap.h"
#include "game/grid/path.h"
#include "game/grid/search.h"
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/cache.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <limits.h>

enum {
    DOOR_SEARCH_BUDGET = 2000, // cells
};

typedef struct {
    BtKey target;
    BtKey into;
    int32_t within;
} FindArgs;

#define INTO                                                                                    \
    BT_KEY(FindArgs, into, .required = true, .use = BT_KEY_WRITES, .holds = BT_KINDS(BT_PLACE), \
           .doc = "The key to write.")

static BtStatus found(const BtTick *tick, const FindArgs *args, Cell cell)
{
    bt_write(tick, args->into, bt_place(cell), 0);
    return BT_SUCCESS;
}

static BtStatus find_door(BtTick *tick, const void *raw)
{
    const FindArgs *args = raw;
    const World *world = self_of(tick)->world;
    const Actor *actor = self_of(tick)->actor;
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    if (!bitmap_has_any_near(&world->cache->doors, actor->at, PLAN_STEPS))
        return bt_fail(tick, "no closed door is on the way");
    const PathQuery query = {
        .from = actor->at, .goal = {.place = target.place}, .budget = DOOR_SEARCH_BUDGET};
    Search *search = &world->cache->search;
    Cell cell;
    if (!find_path(search, world_ground(world, MOVE_THROUGH_DOORS), &query, &cell))
        return bt_fail(tick, "there is no way there");
    uint8_t steps[PLAN_STEPS];
    const int length = search_trace(search, cell, steps, PLAN_STEPS);
    cell = actor->at;
    for (int i = 0; i < length && i < PLAN_STEPS; i++) {
        cell = cell_step(cell, steps[i]);
        if (level_terrain(world_level(world), cell) == TERRAIN_CLOSED_DOOR)
            return found(tick, args, cell);
    }
    return bt_fail(tick, "no closed door is on the way");
}

static const BtNodeType leaf_find_door = {
    .name = "find_door",
    .doc = "Finds the first closed door on the path to a target, within the first 48 steps. Fails "
           "if there is no such door.",
    .example = "`target`: `noise`, `into`: `goal`",
    .role = BT_EFFECT,
    .tick = find_door,
    BT_FIELDS(FindArgs, TARGET(FindArgs, .required = true, .doc = "Where it wants to go."), INTO),
};

/* The Manhattan distance from `cell` to the nearest perceived creature that is next to `target`. */
static int elbow_room(const Self *self, Cell target, Cell cell)
{
    int room = INT_MAX;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell other = cell_step(target, direction);
        const int gap = abs(other.x - cell.x) + abs(other.y - cell.y);
        if (gap < room && perceived_at(self->world, self->actor, other))
            room = gap;
    }
    return room;
}

static BtStatus find_flank(BtTick *tick, const void *raw)
{
    const FindArgs *args = raw;
    const Self *self = self_of(tick);
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    Cell best = {0};
    int best_room = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell cell = cell_step(target.place, direction);
        if (!can_enter(self->world, self->actor, cell) ||
            danger_at(self->world, self->actor, cell) > 0 ||
            !cells_are_beside(world_grid(self->world), cell, target.place))
            continue;
        const int room = elbow_room(self, target.place, cell);
        const bool is_nearer =
            cell_distance(self->actor->at, cell) < cell_distance(self->actor->at, best);
        if (room > best_room || (room == best_room && is_nearer)) {
            best = cell;
            best_room = room;
        }
    }
    return best_room > 0 ? found(tick, args, best) : bt_fail(tick, "no side of {target} is free");
}

static const BtNodeType leaf_find_flank = {
    .name = "find_flank",
    .doc = "Finds a free cell beside a target, as far as possible from the other creatures that "
           "are next to the target.",
    .example = "`target`: `enemy`, `into`: `goal`",
    .role = BT_EFFECT,
    .tick = find_flank,
    BT_FIELDS(FindArgs, TARGET(FindArgs, .required = true, .doc = "Whom to surround."), INTO),
};

static BtStatus find_spot(BtTick *tick, const void *raw)
{
    const FindArgs *args = raw;
    const World *world = self_of(tick)->world;
    BtValue centre;
    if (!read_target(tick, args->target, &centre))
        return fail_for_target(tick);
    Search *search = &world->cache->search;
    flood_fill(
        search,
        world_ground(world, move_mode_for(world, stats_of(world, self_of(tick)->actor), false)),
        centre.place, args->within);
    if (search->settled.count < 2)
        return bt_fail(tick, "there is no room near {target}");
    return found(tick, args, search->settled.items[1 + bt_draw(tick, search->settled.count - 1)]);
}

static const BtNodeType leaf_find_spot = {
    .name = "find_spot",
    .doc = "Draws a place at random within a short walk of a target.",
    .example = "`within`: 5, `into`: `goal`",
    .role = BT_EFFECT,
    .tick = find_spot,
    BT_FIELDS(FindArgs, TARGET(FindArgs, .fallback = "home", .doc = "The centre."), INTO,
              BT_INTEGER(FindArgs, within, .fallback = "4", .min = 1, .max = 64,
                         .doc = "The greatest distance from the target, in steps.")),
};

const BtNodeType *const place_leaves[] = {
    &leaf_find_door,
    &leaf_find_flank,
    &leaf_find_spot,
    NULL,
};
