/* Smoke: floor that blocks sight for a while. */
#include "game/sim/world.h"

enum {
    SMOKE_RADIUS = 2,
    SMOKE_TURNS = 12,
};

void raise_smoke(World *world, Cell centre)
{
    const BtPlaces *cells = &world->scratch->search.settled;
    bt_flood(&world->scratch->search, world_ground(world, GOING_ON_FOOT), centre, SMOKE_RADIUS);
    for (int i = 0; i < cells->count; i++) {
        if (level_terrain(world_level(world), cells->items[i]) == TERRAIN_FLOOR)
            world_set_terrain(world, cells->items[i], TERRAIN_SMOKE);
    }
    world_level(world)->smoke_until = world->turn + SMOKE_TURNS;
}

void clear_old_smoke(World *world)
{
    Level *level = world_level(world);
    if (level->smoke_until == 0 || world->turn < level->smoke_until)
        return;
    level->smoke_until = 0;
    for (int i = 0; i < level_size(level); i++) {
        if (level->terrain[i] == TERRAIN_SMOKE)
            world_set_terrain(world, level_cell(level, i), TERRAIN_FLOOR);
    }
}
