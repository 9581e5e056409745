#include "game/sim/world/level.h"

const char *const direction_names[] = {
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", NULL,
};

const TerrainInfo terrain_info[TERRAIN_COUNT] = {
    [TERRAIN_WALL] = {'#', "a wall", .is_opaque = true},
    [TERRAIN_FLOOR] = {'.', "floor", .is_walkable = true, .sound_cost = 1},
    [TERRAIN_CLOSED_DOOR] = {'+', "a closed door", .is_opaque = true, .is_door = true,
                             .sound_cost = 4},
    [TERRAIN_OPEN_DOOR] = {'\'', "an open door", .is_walkable = true, .is_door = true,
                           .sound_cost = 1},
    [TERRAIN_BROKEN_DOOR] = {'`', "a broken door", .is_walkable = true, .is_door = true,
                             .sound_cost = 1, .needs_legend = true},
    [TERRAIN_LOCKED_DOOR] = {'0', "a locked door", .is_opaque = true, .is_door = true,
                             .sound_cost = 4, .needs_legend = true},
    [TERRAIN_SMOKE] = {'"', "smoke", .is_walkable = true, .is_opaque = true, .sound_cost = 1,
                       .needs_legend = true},
    [TERRAIN_BARS] = {'=', "bars", .sound_cost = 1},
    [TERRAIN_WATER] = {'~', "shallow water", .is_walkable = true, .sound_cost = 1},
    [TERRAIN_GRASS] = {';', "tall grass", .is_walkable = true, .is_opaque = true, .sound_cost = 1},
    [TERRAIN_STAIRS_UP] = {'<', "stairs up", .is_walkable = true, .sound_cost = 1},
    [TERRAIN_STAIRS_DOWN] = {'>', "stairs down", .is_walkable = true, .sound_cost = 1},
};

const char *const terrain_names[] = {
    [TERRAIN_WALL] = "wall",
    [TERRAIN_FLOOR] = "floor",
    [TERRAIN_CLOSED_DOOR] = "closed_door",
    [TERRAIN_OPEN_DOOR] = "open_door",
    [TERRAIN_BROKEN_DOOR] = "broken_door",
    [TERRAIN_BARS] = "bars",
    [TERRAIN_WATER] = "water",
    [TERRAIN_GRASS] = "grass",
    [TERRAIN_STAIRS_UP] = "stairs_up",
    [TERRAIN_STAIRS_DOWN] = "stairs_down",
    [TERRAIN_LOCKED_DOOR] = "locked_door",
    [TERRAIN_SMOKE] = "smoke",
    [TERRAIN_COUNT] = NULL,
};

Level level_create(int width, int height)
{
    assert(width <= MAX_LEVEL_SIDE && height <= MAX_LEVEL_SIDE);
    return (Level){
        .width = width,
        .height = height,
        .terrain = bt_allocate(width * height, sizeof(uint8_t)),
        .tiles = bt_allocate(width * height, sizeof(Tile)),
    };
}

Level level_copy(const Level *level)
{
    Level copy = *level;
    copy.terrain = bt_duplicate(level->terrain, level_size(level), sizeof(uint8_t));
    copy.tiles = bt_duplicate(level->tiles, level_size(level), sizeof(Tile));
    copy.timed.items = bt_duplicate(level->timed.items, level->timed.count, sizeof(TimedTerrain));
    copy.timed.capacity = level->timed.count;
    copy.fleeting.items =
        bt_duplicate(level->fleeting.items, level->fleeting.count, sizeof(FleetingPile));
    copy.fleeting.capacity = level->fleeting.count;
    return copy;
}

void level_release(Level *level)
{
    free(level->terrain);
    free(level->tiles);
    free(level->timed.items);
    free(level->fleeting.items);
    *level = (Level){0};
}

Grid level_grid(const Level *level)
{
    Grid grid = {level->width, level->height, level->terrain, .corners = 1U << TERRAIN_WALL};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        grid.opaque |= (uint32_t)terrain_info[terrain].is_opaque << terrain;
    return grid;
}

int level_walls_around(const Level *level, Cell cell)
{
    int walls = level_terrain(level, cell) == TERRAIN_WALL;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        walls += level_terrain(level, cell_step(cell, direction)) == TERRAIN_WALL;
    return walls;
}
