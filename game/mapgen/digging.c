#include "game/mapgen/digging.h"

#include "game/grid/search.h"

enum {
    CELLS = DUNGEON_WIDTH * DUNGEON_HEIGHT,
    MOST_ROOMS = 12,
    LOOPS = 4,
    DARK_PER_PATCH = 8, // a cave gets one dark patch per 8 percentage points of `dark`
};

/* The kinds of cell that matter when digging a tunnel. */
typedef enum {
    DIG_FORBIDDEN,
    DIG_ROCK,
    DIG_OPEN,
} Diggable;

int site_roll(Site *site, int low, int high)
{
    return low + bt_random_below(&site->random, high - low + 1);
}

Cell site_any_cell(Site *site)
{
    const int x = site_roll(site, 1, DUNGEON_WIDTH - 2);
    return cell_at(x, site_roll(site, 1, DUNGEON_HEIGHT - 2));
}

static Cell cell_of(int index)
{
    return cell_at(index % DUNGEON_WIDTH, index / DUNGEON_WIDTH);
}

static bool area_holds(Area area, Cell cell, int margin)
{
    return cell.x >= area.x - margin && cell.y >= area.y - margin &&
           cell.x < area.x + area.width + margin && cell.y < area.y + area.height + margin;
}

bool site_is_in_piece(const Site *site, Cell cell)
{
    for (int i = 0; i < site->piece_count; i++) {
        if (area_holds(site->piece_areas[i], cell, 0))
            return true;
    }
    return false;
}

static bool may_dig(const Site *site, Cell cell)
{
    return area_holds((Area){0, 0, DUNGEON_WIDTH, DUNGEON_HEIGHT}, cell, -1) &&
           !site_is_in_piece(site, cell);
}

static void put(Site *site, Cell cell, Terrain terrain)
{
    if (may_dig(site, cell))
        site->level->terrain[level_index(site->level, cell)] = (uint8_t)terrain;
}

static bool is_wall(const Site *site, Cell cell)
{
    return level_terrain(site->level, cell) == TERRAIN_WALL;
}

static Area with_walls(Area room)
{
    return (Area){room.x - 1, room.y - 1, room.width + 2, room.height + 2};
}

static bool is_solid_rock(const Site *site, Area area)
{
    for (int i = 0; i < area.width * area.height; i++) {
        if (!is_wall(site, area_cell(area, i)) || site_is_in_piece(site, area_cell(area, i)))
            return false;
    }
    return true;
}

static void dig_room(Site *site, Area room)
{
    const bool is_dark = site_roll(site, 1, 100) <= site->plan->dark;
    const Cell pillar = cell_at(room.x + room.width / 2, room.y + room.height / 2);
    for (int i = 0; i < room.width * room.height; i++) {
        const Cell cell = area_cell(room, i);
        if (room.height > 4 && same_cell(cell, pillar))
            continue;
        put(site, cell, TERRAIN_FLOOR);
        level_tile(site->level, cell)->is_dark = is_dark;
    }
}

static int dig_rooms(Site *site, Area rooms[MOST_ROOMS])
{
    int count = 0;
    for (int tries = 0; tries < 80 && count < MOST_ROOMS; tries++) {
        Area room = {.width = site_roll(site, 5, 12)};
        room.height = site_roll(site, 3, 6);
        room.x = site_roll(site, 1, DUNGEON_WIDTH - 1 - room.width);
        room.y = site_roll(site, 1, DUNGEON_HEIGHT - 1 - room.height);
        if (is_solid_rock(site, with_walls(room))) {
            rooms[count++] = room;
            dig_room(site, room);
        }
    }
    return count;
}

static bool may_dig_cave(const void *site, Cell cell)
{
    return may_dig(site, cell);
}

/* Builds the pathfinding grid for tunnels. The caller releases it, and `cells` must outlive it. */
static Ground digging_ground(const Site *site, uint8_t cells[CELLS], StepCosts costs)
{
    for (int i = 0; i < CELLS; i++) {
        const TerrainInfo *ground = &terrain_info[site->level->terrain[i]];
        cells[i] = ground->is_walkable || ground->is_door ? DIG_OPEN
                   : may_dig(site, cell_of(i))            ? DIG_ROCK
                                                          : DIG_FORBIDDEN;
    }
    const Grid grid = {DUNGEON_WIDTH, DUNGEON_HEIGHT, cells,
                       .corners = 1U << DIG_FORBIDDEN | 1U << DIG_ROCK};
    return ground_create(grid, costs);
}

/* With a lower `rock_cost`, a tunnel follows existing passages less, and so makes more loops. */
static void dig_tunnel(Site *site, Search *search, Cell from, Cell to, uint8_t rock_cost)
{
    uint8_t cells[CELLS];
    uint8_t steps[CELLS];
    Ground ground =
        digging_ground(site, cells, (StepCosts){.of = {[DIG_ROCK] = rock_cost, [DIG_OPEN] = 2}});
    Cell end;
    const bool is_found =
        find_path(search, &ground, &(PathQuery){from, .goal = {.place = to}}, &end);
    const int length = is_found ? search_trace(search, end, steps, CELLS) : 0;
    for (int i = 0; i < length; i++) {
        from = cell_step(from, steps[i]);
        if (is_wall(site, from))
            put(site, from, TERRAIN_FLOOR);
    }
    ground_release(&ground);
}

static Cell any_floor(Site *site)
{
    Cell cell = site_any_cell(site);
    while (level_terrain(site->level, cell) != TERRAIN_FLOOR || site_is_in_piece(site, cell))
        cell = site_any_cell(site);
    return cell;
}

/* Finds the first open cell, from `*index` on, that cannot be walked to from `heart`. */
static bool find_cut_off(const Site *site, Search *search, Cell heart, int *index, Cell *found)
{
    uint8_t cells[CELLS];
    Ground ground = digging_ground(site, cells, (StepCosts){.of = {[DIG_OPEN] = 1}});
    flood_fill(search, &ground, heart, CELLS);
    while (*index < CELLS &&
           (cells[*index] != DIG_OPEN || search_cost(search, cell_of(*index)) != UNREACHED))
        ++*index;
    const bool is_found = *index < CELLS;
    if (is_found) {
        // Start the tunnel inside the room if possible, rather than at its corner.
        const Cell corner = cell_of((*index)++);
        const bool has_inside = ground_exits(&ground, corner) >> DIRECTION_SOUTHEAST & 1;
        *found = has_inside ? cell_step(corner, DIRECTION_SOUTHEAST) : corner;
    }
    ground_release(&ground);
    return is_found;
}

/* Makes sure that no door of a set piece opens onto rock. */
static void clear_doorsteps(Site *site, Search *search, Cell heart)
{
    for (int i = 0; i < CELLS; i++) {
        for (int side = 0; side < DIRECTION_COUNT; side += 2) {
            const Cell outside = cell_step(cell_of(i), side);
            if (terrain_info[site->level->terrain[i]].is_door && is_wall(site, outside) &&
                may_dig(site, outside)) {
                put(site, outside, TERRAIN_FLOOR);
                dig_tunnel(site, search, outside, heart, 3);
            }
        }
    }
}

static void connect_everything(Site *site)
{
    Search search = {0};
    const Cell heart = any_floor(site);
    int index = 0;
    for (Cell cut_off; find_cut_off(site, &search, heart, &index, &cut_off);)
        dig_tunnel(site, &search, cut_off, heart, 7);
    for (int loop = 0; loop < LOOPS; loop++) {
        const Cell from = any_floor(site);
        dig_tunnel(site, &search, from, any_floor(site), 2);
    }
    clear_doorsteps(site, &search, heart);
    search_release(&search);
}

static bool is_doorway(const Site *site, Cell cell)
{
    int walls = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        if (terrain_info[level_terrain(site->level, cell_step(cell, direction))].is_door)
            return false;
        walls |= is_wall(site, cell_step(cell, direction)) << direction / 2;
    }
    return !is_wall(site, cell) && (walls == 0x5 || walls == 0xa); // walls on two opposite sides
}

static void hang_doors(Site *site, Area room)
{
    const Area walled = with_walls(room);
    for (int i = 0; i < walled.width * walled.height; i++) {
        const Cell cell = area_cell(walled, i);
        if (!area_holds(room, cell, 0) && is_doorway(site, cell) && site_roll(site, 1, 4) > 1)
            put(site, cell,
                site_roll(site, 1, 100) > site->plan->ajar ? TERRAIN_CLOSED_DOOR
                                                           : TERRAIN_OPEN_DOOR);
    }
}

typedef enum {
    PATCH_WATER,
    PATCH_GRASS,
    PATCH_DARKNESS,
} Patch;

/* Spreads a patch of water, grass or darkness along a random walk. */
static void spread_patch(Site *site, Patch patch, int steps)
{
    Cell cell = any_floor(site);
    for (; steps > 0; steps--) {
        const Cell next = cell_step(cell, site_roll(site, 0, 3) * 2);
        if (!level_is_walkable(site->level, next) || !may_dig(site, next))
            continue;
        cell = next;
        if (patch == PATCH_DARKNESS)
            level_tile(site->level, cell)->is_dark = true;
        else if (level_terrain(site->level, cell) == TERRAIN_FLOOR)
            put(site, cell, patch == PATCH_WATER ? TERRAIN_WATER : TERRAIN_GRASS);
    }
}

void dig_level(Site *site)
{
    Area rooms[MOST_ROOMS];
    const bool is_cave = site->plan->layout == LAYOUT_CAVES;
    if (is_cave)
        dig_cave(site->level, &site->random,
                 (CaveRules){.floor_percent = 53, .rounds = 4, may_dig_cave, site});
    const int room_count = dig_rooms(site, rooms);
    connect_everything(site);
    for (int i = 0; i < room_count; i++)
        hang_doors(site, rooms[i]);
    for (int i = 0; i < site->plan->water; i++)
        spread_patch(site, PATCH_WATER, 40);
    for (int i = 0; i < site->plan->grass; i++)
        spread_patch(site, PATCH_GRASS, 25);
    for (int i = 0; is_cave && i < site->plan->dark / DARK_PER_PATCH; i++)
        spread_patch(site, PATCH_DARKNESS, 400);
    for (int i = 0; site->plan->dark == 100 && i < CELLS; i++)
        site->level->tiles[i].is_dark |= !site_is_in_piece(site, cell_of(i));
}
