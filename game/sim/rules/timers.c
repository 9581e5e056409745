#include "game/sim/rules/smoke.h"

#include "game/grid/flood.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

enum {
    SMOKE_RADIUS = 2,
    SMOKE_TURNS = 12,
};

static TimedTerrain *timer_at(const Level *level, Cell cell)
{
    for (int i = 0; i < level->timed.count; i++) {
        if (same_cell(level->timed.items[i].at, cell))
            return &level->timed.items[i];
    }
    return NULL;
}

void raise_smoke(World *world, Cell centre)
{
    Level *level = world_level(world);
    const Cells *cells = &world->scratch->search.settled;
    flood_fill(&world->scratch->search, world_ground(world, MOVE_ON_FOOT), centre, SMOKE_RADIUS);
    for (int i = 0; i < cells->count; i++) {
        const Cell cell = cells->items[i];
        TimedTerrain *timer = timer_at(level, cell);
        if (level_terrain(level, cell) == TERRAIN_FLOOR) {
            world_set_terrain(world, cell, TERRAIN_SMOKE);
            timer = timer ? timer : BT_PUSH(level->timed);
        }
        if (timer)
            *timer = (TimedTerrain){cell, TERRAIN_SMOKE, TERRAIN_FLOOR, world->turn + SMOKE_TURNS};
    }
}

void revert_timed_terrain(World *world)
{
    Level *level = world_level(world);
    int kept = 0;
    for (int i = 0; i < level->timed.count; i++) {
        const TimedTerrain timer = level->timed.items[i];
        if (world->turn < timer.until)
            level->timed.items[kept++] = timer;
        else if (level_terrain(level, timer.at) == timer.became)
            world_set_terrain(world, timer.at, timer.was);
    }
    level->timed.count = kept;
}
