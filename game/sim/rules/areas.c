/* The cells that an ability covers. */
#include "game/sim/rules/abilities.h"
#include "game/sim/world/world.h"

Landing ability_landing(const World *world, const Ability *ability, const Actor *doer, Cell aim)
{
    const bool is_on_doer = ability->kind == ABILITY_PERFORMED && ability->range == 0;
    const Cell at = is_on_doer         ? doer->at
                    : ability->missile ? missile_landing(world, doer->at, aim)
                                       : aim;
    return (Landing){doer->at, at, doer->facing};
}

Cell ability_centre(const Ability *ability, Landing landing)
{
    return ability->shape == SHAPE_CIRCLE ? landing.at : landing.from;
}

/* Returns the direction of a cone or a line, as an (x, y) vector that is not normalized. */
static Cell heading_of(Landing landing)
{
    return same_cell(landing.from, landing.at)
               ? cell_step((Cell){0, 0}, (int)landing.facing)
               : cell_at(landing.at.x - landing.from.x, landing.at.y - landing.from.y);
}

/* Whether the cell is at most 45 degrees from the heading. */
static bool is_in_cone(Landing landing, Cell cell)
{
    const Cell heading = heading_of(landing);
    const int across = cell.x - landing.from.x;
    const int down = cell.y - landing.from.y;
    return across * heading.x + down * heading.y >= abs(across * heading.y - down * heading.x);
}

/* Whether a line-shaped ability covers the cell. The line continues past its target, until terrain
 * would stop a missile. */
static bool is_on_line(const World *world, Landing landing, Cell cell)
{
    const Cell heading = heading_of(landing);
    const int times = MAX_RADIUS / cell_distance((Cell){0, 0}, heading) + 1;
    const Cell end =
        cell_at(landing.from.x + heading.x * times, landing.from.y + heading.y * times);
    Cell reached = landing.from;
    for (int step = 1; step <= cell_distance(landing.from, cell); step++) {
        if (!missile_advance(world, landing.from, end, step, &reached))
            return false;
    }
    return same_cell(reached, cell);
}

bool ability_covers(const World *world, const Ability *ability, Landing landing, Cell cell)
{
    const Cell centre = ability_centre(ability, landing);
    if (ability->spreads) {
        flood_fill(&world->cache->search, world_ground(world, MOVE_ON_FOOT), centre,
                   ability->radius);
        return search_cost(&world->cache->search, cell) != UNREACHED;
    }
    if (same_cell(centre, cell))
        return ability->shape == SHAPE_CIRCLE;
    if (cell_distance(centre, cell) > ability->radius ||
        !level_is_walkable(world_level(world), cell))
        return false;
    if (ability->shape == SHAPE_LINE)
        return is_on_line(world, landing, cell);
    return (ability->shape == SHAPE_CIRCLE || is_in_cone(landing, cell)) &&
           world_line_is_clear(world, centre, cell);
}
