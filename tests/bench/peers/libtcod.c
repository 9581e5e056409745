/* libtcod, used as a game would use it: its path and field objects are made once, and its field of
 * view gets a window just large enough. Its diagonal steps cost 1, like ours, but may cut corners.
 */
#include "game/sim/world/world.h"
#include "tests/bench/grid.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>

enum {
    WINDOW_SIDE = 2 * SIGHT_RADIUS + 1,
};

typedef struct {
    const World *world;
    TCOD_Map *map, *window;
    TCOD_path_t path;
    TCOD_dijkstra_t field;
} State;

static void *create(const World *world)
{
    const Level *level = world_level(world);
    State *state = bt_allocate(1, sizeof *state);
    state->world = world;
    state->map = TCOD_map_new(level->width, level->height);
    for (int i = 0; i < level_size(level); i++) {
        const TerrainInfo *ground = &terrain_info[level->terrain[i]];
        const Cell cell = level_cell(level, i);
        TCOD_map_set_properties(state->map, cell.x, cell.y, !ground->is_opaque,
                                ground->is_walkable);
    }
    state->window = TCOD_map_new(WINDOW_SIDE, WINDOW_SIDE);
    state->path = TCOD_path_new_using_map(state->map, 1);
    state->field = TCOD_dijkstra_new(state->map, 1);
    return state;
}

static void destroy(void *raw)
{
    State *state = raw;
    TCOD_dijkstra_delete(state->field);
    TCOD_path_delete(state->path);
    TCOD_map_delete(state->window);
    TCOD_map_delete(state->map);
    free(state);
}

static int count_seen(void *raw, Cell from)
{
    const State *state = raw;
    const Grid *grid = world_grid(state->world);
    const Cell corner = cell_at(from.x - SIGHT_RADIUS, from.y - SIGHT_RADIUS);
    for (int y = 0; y < WINDOW_SIDE; y++) {
        for (int x = 0; x < WINDOW_SIDE; x++)
            state->window->cells[y * WINDOW_SIDE + x].transparent =
                !grid_is(grid, grid->opaque, cell_at(corner.x + x, corner.y + y));
    }
    TCOD_map_compute_fov(state->window, SIGHT_RADIUS, SIGHT_RADIUS, 0, false, FOV_SHADOW);
    int seen = 0;
    EACH_NEAR (cell, &state->world->cache->bodies, from, SIGHT_RADIUS)
        seen += TCOD_map_is_in_fov(state->window, cell.x - corner.x, cell.y - corner.y);
    return seen;
}

static int path_length(void *raw, Cell from, Cell to)
{
    const State *state = raw;
    return TCOD_path_compute(state->path, from.x, from.y, to.x, to.y) ? TCOD_path_size(state->path)
                                                                      : 0;
}

static int fill_field(void *raw, Cell from, Cell to)
{
    const State *state = raw;
    TCOD_dijkstra_compute(state->field, from.x, from.y);
    return (int)TCOD_dijkstra_get_distance(state->field, to.x, to.y);
}

const Contender peer = {"libtcod", create, destroy, count_seen, path_length, fill_field};
