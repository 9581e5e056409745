#include "game/sim/senses/sight.h"

#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

#include <math.h>

static int carried_light(const World *world, const Actor *actor)
{
    int light = 0;
    for (Item item = 0; item < world->cast->item_count; item++) {
        if (actor->carried[item] > 0 && item_of(world, item)->item.light > light)
            light = item_of(world, item)->item.light;
    }
    return light;
}

/* The share of a lamp's light that reaches the cell; 0 for none. */
static double shine(const World *world, Cell lamp, int light, Cell cell)
{
    const int across = lamp.x - cell.x;
    const int down = lamp.y - cell.y;
    const int square = across * across + down * down;
    return light > 0 && square <= light * (light + 1) && world_line_is_clear(world, lamp, cell)
               ? 1 - sqrt(square) / (light + 1)
               : 0;
}

static void keep_brighter(Lamplight *most, double share, Hue color)
{
    if (share > most->share)
        *most = (Lamplight){share, color};
}

/* The light from the brightest lamp. It stops early at any lamp that gives more than `enough`. */
static Lamplight lamplight(const World *world, Cell cell, double enough)
{
    const Level *level = world_level(world);
    Lamplight most = {0};
    EACH_NEAR (lamp, &world->cache->piles, cell, world->cast->brightest_item) {
        const Pile pile = level_pile(level, lamp); // empty if the "pile" is a disguised actor
        const Species *item = pile.count > 0 ? item_of(world, pile.item) : NULL;
        if (item)
            keep_brighter(&most, shine(world, lamp, item->item.light, cell), item->color);
        if (most.share > enough)
            return most;
    }
    EACH_NEAR (lamp, &world->cache->bodies, cell, world->cast->brightest_item) {
        const int light = carried_light(world, world_actor_at(world, lamp));
        keep_brighter(&most, shine(world, lamp, light, cell), HUE_YELLOW);
        if (most.share > enough)
            return most;
    }
    if (!world->cast->has_lamps)
        return most;
    EACH_NEAR (lamp, &world->cache->objects, cell, MAX_RADIUS) {
        EACH_OBJECT_AT (object, world, lamp)
            keep_brighter(&most, shine(world, lamp, object->light, cell),
                          species_of(world, object)->color);
        if (most.share > enough)
            return most;
    }
    return most;
}

Lamplight lamplight_on(const World *world, Cell cell)
{
    return lamplight(world, cell, 1);
}

bool is_lit(const World *world, Cell cell)
{
    return !bitmap_has(&world->cache->darkness, cell) || lamplight(world, cell, 0).share > 0;
}

static bool is_in_narrow_cone(const Stats *stats, const Actor *viewer, Cell cell)
{
    const Cell ahead = cell_step((Cell){0, 0}, (int)viewer->facing);
    const int across = cell.x - viewer->at.x;
    const int down = cell.y - viewer->at.y;
    const int lengths = (across * across + down * down) * (ahead.x * ahead.x + ahead.y * ahead.y);
    return across * ahead.x + down * ahead.y >= stats->cone_cosine * sqrt(lengths);
}

static inline bool is_in_cone(const Stats *stats, const Actor *viewer, Cell cell)
{
    return stats->senses.cone >= 360 || is_in_narrow_cone(stats, viewer, cell);
}

/* Returns the SightObstacle bits that hide the cell. Unless `wants_all`, it stops at the first. */
static ALWAYS_INLINE unsigned obstacles_to_cell(const World *world, const Actor *viewer, Cell cell,
                                                bool wants_all)
{
    const Stats *stats = stats_of(world, viewer);
    const int distance = cell_distance(viewer->at, cell);
    unsigned found = viewer->body == BODY_ASLEEP ? SIGHT_ASLEEP : 0;
    if (stats->senses.all)
        return level_contains(world_level(world), cell) ? found : found | SIGHT_RANGE;

    if (distance > stats->senses.sight)
        found |= SIGHT_RANGE;
    if ((!found || wants_all) && !is_in_cone(stats, viewer, cell))
        found |= SIGHT_CONE;
    if (distance <= 1 || (found && !wants_all))
        return found;
    if (!world_line_is_clear(world, viewer->at, cell))
        found |= SIGHT_BLOCKED;
    if (stats->walks_on && is_walled_in(world, viewer))
        found |= SIGHT_IN_WALL;
    if (found && !wants_all)
        return found;

    const TerrainInfo *ground = &terrain_info[grid_kind(world_grid(world), cell)];
    if (ground->is_opaque && ground->is_walkable)
        found |= SIGHT_COVER;
    if (!has_skill(stats, SKILL_SEE_IN_DARK) && !is_lit(world, cell))
        found |= SIGHT_DARK;
    return found;
}

static ALWAYS_INLINE unsigned obstacles_to_actor(const World *world, const Actor *viewer,
                                                 const Actor *other, bool wants_all)
{
    const ObjectTraits *object = &traits_of(world, other)->object;
    const bool is_hidden = object->hidden || other->level != viewer->level ||
                           (world->is_ghost && is_player(world, other));
    unsigned found = obstacles_to_cell(world, viewer, other->at, wants_all);
    if (is_hidden || (is_false_item(world, other) && other != viewer))
        found |= SIGHT_HIDDEN;
    if ((!found || wants_all) && stats_of(world, other)->walks_on && is_walled_in(world, other) &&
        cell_distance(viewer->at, other->at) > 1 && !stats_of(world, viewer)->senses.all)
        found |= SIGHT_IN_WALL;
    // An unlit lamp is still visible in darkness or cover, so that it can be lit again.
    return object->light.json ? found & ~(unsigned)(SIGHT_COVER | SIGHT_DARK) : found;
}

unsigned sight_obstacles(const World *world, const Actor *viewer, const Actor *other, Cell cell)
{
    return other ? obstacles_to_actor(world, viewer, other, true)
                 : obstacles_to_cell(world, viewer, cell, true);
}

bool faces_cell(const World *world, const Actor *viewer, Cell cell)
{
    return !(obstacles_to_cell(world, viewer, cell, false) & ~(unsigned)(SIGHT_COVER | SIGHT_DARK));
}

bool sees_cell(const World *world, const Actor *viewer, Cell cell)
{
    return !obstacles_to_cell(world, viewer, cell, false);
}

bool finds_cell(const World *world, const Actor *viewer, Cell cell)
{
    return cell_distance(viewer->at, cell) <= 1 ? viewer->body != BODY_ASLEEP
                                                : sees_cell(world, viewer, cell);
}

bool finds_pile(const World *world, const Actor *viewer, Cell cell)
{
    return finds_cell(world, viewer, cell) &&
           !(same_cell(cell, viewer->at) && is_false_item(world, viewer));
}

bool views_cell(const World *world, const Actor *viewer, Cell cell)
{
    const Grid *grid = world_grid(world);
    if (sees_cell(world, viewer, cell))
        return true;
    if (!grid_contains(grid, cell) || !grid_is(grid, grid->opaque, cell))
        return false;
    const int toward_x = (viewer->at.x > cell.x) - (viewer->at.x < cell.x);
    const int toward_y = (viewer->at.y > cell.y) - (viewer->at.y < cell.y);
    const Cell nearer[] = {
        cell_at(cell.x + toward_x, cell.y),
        cell_at(cell.x, cell.y + toward_y),
        cell_at(cell.x + toward_x, cell.y + toward_y),
    };
    for (int i = 0; i < BT_COUNT(nearer); i++) {
        if (!grid_is(grid, grid->opaque, nearer[i]) && sees_cell(world, viewer, nearer[i]))
            return true;
    }
    return false;
}

bool perceives(const World *world, const Actor *viewer, const Actor *other)
{
    const Stats *stats = stats_of(world, viewer);
    if (cell_distance(viewer->at, other->at) > sight_reach(stats)) // the usual case, so it is quick
        return false;
    const unsigned obstacles = obstacles_to_actor(world, viewer, other, false);
    const bool feels = viewer->felt == other->id && world->turn - viewer->felt_on <= 1 &&
                       cell_distance(viewer->at, other->at) <= 1;
    return !obstacles || (feels && !(obstacles & SIGHT_HIDDEN));
}

Actor *perceived_at(const World *world, const Actor *viewer, Cell cell)
{
    Actor *other = world_actor_at(world, cell);
    return other && other != viewer && perceives(world, viewer, other) ? other : NULL;
}

const Actor *sees_somebody_between(const World *world, const Actor *viewer, Cell from, Cell to)
{
    const Actor *found = NULL;
    for (int step = 1; step < cell_distance(from, to) && !found; step++)
        found = perceived_at(world, viewer, line_cell(world_grid(world), from, to, step));
    return found;
}

void remember_view(World *world, const Actor *player)
{
    const Level *level = world_level(world);
    const Senses *senses = &stats_of(world, player)->senses;
    const int reach = senses->all ? MAX_LEVEL_SIDE : senses->sight;
    const int right = bt_min(player->at.x + reach, level->width - 1);
    const int bottom = bt_min(player->at.y + reach, level->height - 1);
    for (int y = bt_max(player->at.y - reach, 0); y <= bottom; y++) {
        for (int x = bt_max(player->at.x - reach, 0); x <= right; x++) {
            const Cell cell = cell_at(x, y);
            Tile *tile = level_tile(level, cell);
            const uint8_t terrain = (uint8_t)(level_terrain(level, cell) + 1);
            const Pile pile =
                bitmap_has(&world->cache->piles, cell) ? apparent_pile(world, cell) : (Pile){0};
            const uint8_t item = pile.count > 0 ? (uint8_t)(pile.item + 1) : 0;
            const bool is_news = tile->seen_terrain != terrain || tile->seen_item != item;
            if (is_news && views_cell(world, player, cell)) {
                tile->seen_terrain = terrain;
                tile->seen_item = item;
            }
        }
    }
}
