#include "game/sim/navigation/step_counts.h"

#include "game/grid/flood.h"
#include "game/sim/navigation/walk.h"

static StepFlood *find_flood(Scratch *scratch, MoveMode mode, Cell origin)
{
    for (StepFlood *flood = scratch->step_floods; flood < scratch->step_floods + STEP_FLOODS;
         flood++) {
        if (flood->last_use > 0 && flood->mode == mode && same_cell(flood->origin, origin))
            return flood;
    }
    return NULL;
}

/* In the place of the one that was used longest ago. */
static StepFlood *start_flood(Scratch *scratch, MoveMode mode, Cell origin)
{
    StepFlood *flood = &scratch->step_floods[0];
    for (int i = 1; i < STEP_FLOODS; i++)
        flood =
            scratch->step_floods[i].last_use < flood->last_use ? &scratch->step_floods[i] : flood;
    flood->mode = mode;
    flood->origin = origin;
    search_start(&flood->search, &scratch->grounds[mode], origin, 0);
    return flood;
}

int count_steps(const World *world, const Actor *actor, Cell from, Cell to)
{
    Scratch *scratch = world->scratch;
    const MoveMode mode = actor_move_mode(world, actor);
    const Ground *ground = world_ground(world, mode);
    if (ground_cost(ground, from) == 0 || ground_cost(ground, to) == 0 ||
        cell_distance(from, to) > LONGEST_COUNTED_WALK)
        return UNREACHED;

    // A walk is as long both ways, so a new flood starts from whichever end seems to stay put.
    StepFlood *flood = find_flood(scratch, mode, from);
    if (!flood)
        flood = find_flood(scratch, mode, to);
    if (!flood)
        flood = start_flood(scratch, mode, same_cell(to, scratch->last_counted_to) ? to : from);
    flood->last_use = ++scratch->field_uses;
    scratch->last_counted_to = to;
    return flood_steps_to(&flood->search, same_cell(flood->origin, from) ? to : from,
                          LONGEST_COUNTED_WALK);
}
