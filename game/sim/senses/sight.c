#include "game/sim/senses/sight.h"

#include "game/sim/world/items.h"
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

/* From the brightest lamp; or from the first that gives more than `enough`. */
static double lamplight(const World *world, Cell cell, double enough)
{
    const Level *level = world_level(world);
    double most = 0;
    EACH_NEAR (lamp, &world->scratch->piles, cell, world->cast->brightest_item) {
        most = fmax(most, shine(world, lamp,
                                item_of(world, level_pile(level, lamp).item)->item.light, cell));
        if (most > enough)
            return most;
    }
    EACH_NEAR (lamp, &world->scratch->bodies, cell, world->cast->brightest_item) {
        most =
            fmax(most, shine(world, lamp, carried_light(world, world_actor_at(world, lamp)), cell));
        if (most > enough)
            return most;
    }
    if (!world->cast->has_lamps)
        return most;
    EACH_NEAR (lamp, &world->scratch->objects, cell, MAX_RADIUS) {
        EACH_OBJECT_AT (object, world, lamp)
            most = fmax(most, shine(world, lamp, object->light, cell));
        if (most > enough)
            return most;
    }
    return most;
}

double lamplight_on(const World *world, Cell cell)
{
    return lamplight(world, cell, 1);
}

bool is_lit(const World *world, Cell cell)
{
    return !bitmap_has(&world->scratch->darkness, cell) || lamplight(world, cell, 0) > 0;
}

double cone_cosine(int degrees)
{
    const double angle = degrees * (3.14159265358979323846 / 360);
    double term = 1;
    double sum = 1;
    for (int n = 2; n <= 30; n += 2) {
        term *= -angle * angle / (n * (n - 1));
        sum += term;
    }
    return sum - 1e-9; // a cell on the very edge is inside
}

static bool is_in_narrow_cone(const Species *species, const Actor *viewer, Cell cell)
{
    const Cell ahead = cell_step((Cell){0, 0}, (int)viewer->facing);
    const int across = cell.x - viewer->at.x;
    const int down = cell.y - viewer->at.y;
    const int lengths = (across * across + down * down) * (ahead.x * ahead.x + ahead.y * ahead.y);
    return across * ahead.x + down * ahead.y >= species->cone_cosine * sqrt(lengths);
}

static inline bool is_in_cone(const Species *species, const Actor *viewer, Cell cell)
{
    return species->senses.cone >= 360 || is_in_narrow_cone(species, viewer, cell);
}

static inline bool is_in_line_of_sight(const World *world, const Species *species,
                                       const Actor *viewer, Cell cell)
{
    if (species->senses.all)
        return viewer->body != BODY_ASLEEP && level_contains(world_level(world), cell);
    return cell_distance(viewer->at, cell) <= species->senses.sight &&
           viewer->body != BODY_ASLEEP && is_in_cone(species, viewer, cell) &&
           world_line_is_clear(world, viewer->at, cell);
}

bool faces_cell(const World *world, const Actor *viewer, Cell cell)
{
    return is_in_line_of_sight(world, species_of(world, viewer), viewer, cell);
}

bool sees_cell(const World *world, const Actor *viewer, Cell cell)
{
    const Species *species = species_of(world, viewer);
    if (!is_in_line_of_sight(world, species, viewer, cell))
        return false;
    // Cover, such as tall grass, hides what is in it, as well as what is behind it.
    const TerrainInfo *ground = &terrain_info[grid_kind(world_grid(world), cell)];
    const bool is_plain = !(ground->is_opaque && ground->is_walkable) &&
                          (species_can(species, SKILL_SEE_IN_DARK) || is_lit(world, cell));
    return is_plain || cell_distance(viewer->at, cell) <= 1 || species->senses.all;
}

/* `cell` is opaque. */
static void note_screen(const World *world, Cell cell, Sighting *sighting)
{
    const Sight kind = level_is_walkable(world_level(world), cell) ? SIGHT_COVER : SIGHT_WALL;
    if (!(sighting->obstacles >> kind & 1))
        *(kind == SIGHT_COVER ? &sighting->cover : &sighting->wall) = cell;
    sighting->obstacles |= 1U << kind;
}

Sighting examine_sight(const World *world, const Actor *viewer, Cell cell)
{
    const Species *species = species_of(world, viewer);
    const Grid *grid = world_grid(world);
    const int distance = cell_distance(viewer->at, cell);
    Sighting sighting = {.obstacles = (unsigned)(viewer->body == BODY_ASLEEP) << SIGHT_ASLEEP};
    if (species->senses.all)
        return sighting;
    if (distance > species->senses.sight)
        sighting.obstacles |= 1U << (species->senses.sight == 0 ? SIGHT_BLIND : SIGHT_RANGE);
    if (!is_in_cone(species, viewer, cell))
        sighting.obstacles |= 1U << SIGHT_CONE;
    if (distance <= 1)
        return sighting;

    for (int step = 1; step < distance; step++) {
        const Cell crossed = line_cell(grid, viewer->at, cell, step);
        if (grid_is(grid, grid->opaque, crossed))
            note_screen(world, crossed, &sighting);
    }
    if (grid_is(grid, grid->opaque, cell) && level_is_walkable(world_level(world), cell))
        note_screen(world, cell, &sighting);
    if (!species_can(species, SKILL_SEE_IN_DARK) && !is_lit(world, cell))
        sighting.obstacles |= 1U << SIGHT_DARK;
    return sighting;
}

bool finds_cell(const World *world, const Actor *viewer, Cell cell)
{
    return cell_distance(viewer->at, cell) <= 1 ? viewer->body != BODY_ASLEEP
                                                : sees_cell(world, viewer, cell);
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
    if (other->level != viewer->level || (world->is_ghost && is_player(world, other)))
        return false;
    const Species *species = species_of(world, other);
    if (species->hidden)
        return false;
    if (species->light.json && faces_cell(world, viewer, other->at)) // so a lamp can be relit
        return true;
    const bool feels = viewer->felt == other->id && world->turn - viewer->felt_on <= 1 &&
                       cell_distance(viewer->at, other->at) <= 1;
    return feels || sees_cell(world, viewer, other->at);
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
    const Senses *senses = &species_of(world, player)->senses;
    const int reach = senses->all ? MAX_LEVEL_SIDE : senses->sight;
    const int right = bt_min(player->at.x + reach, level->width - 1);
    const int bottom = bt_min(player->at.y + reach, level->height - 1);
    for (int y = bt_max(player->at.y - reach, 0); y <= bottom; y++) {
        for (int x = bt_max(player->at.x - reach, 0); x <= right; x++) {
            const Cell cell = cell_at(x, y);
            Tile *tile = level_tile(level, cell);
            const uint8_t terrain = (uint8_t)(level_terrain(level, cell) + 1);
            const uint8_t item = tile->pile.count > 0 ? (uint8_t)(tile->pile.item + 1) : 0;
            const bool is_news = tile->seen_terrain != terrain || tile->seen_item != item;
            if (is_news && views_cell(world, player, cell)) {
                tile->seen_terrain = terrain;
                tile->seen_item = item;
            }
        }
    }
}
