/* The player's scent trail. It is a ring buffer of one footprint per turn, so its cost does not
 * depend on the map's size. */
#include "game/sim/senses/perceive.h"

#include "game/sim/world/world.h"

void leave_scent(World *world, const Actor *player)
{
    Level *level = world_level(world);
    const bool leaves_none = world->is_ghost ||
                             has_skill(stats_of(world, player), SKILL_LEAVE_NO_SCENT) ||
                             level_terrain(level, player->at) == TERRAIN_WATER;
    level->trail[world->turn % TRAIL_LENGTH] =
        leaves_none ? (Footprint){0} : (Footprint){player->at, world->turn};
}

/* The freshest footprint of the last `turns` turns that is within `distance` of `cell`, or NULL. */
static const Footprint *freshest_near(const World *world, Cell cell, int distance, int turns)
{
    const Level *level = world_level(world);
    for (int32_t turn = world->turn; turn > 0 && turn > world->turn - turns; turn--) {
        const Footprint *print = &level->trail[turn % TRAIL_LENGTH];
        if (print->turn == turn && cell_distance(print->at, cell) <= distance &&
            (same_cell(print->at, cell) || cells_are_beside(world_grid(world), print->at, cell)))
            return print;
    }
    return NULL;
}

int32_t scent_at(const World *world, Cell cell)
{
    const Footprint *print = freshest_near(world, cell, 0, TRAIL_LENGTH);
    return print ? print->turn : 0;
}

bool follow_scent(const World *world, const Actor *sniffer, Cell *next)
{
    const Footprint *print =
        freshest_near(world, sniffer->at, 1, stats_of(world, sniffer)->senses.smell);
    if (!print || same_cell(print->at, sniffer->at))
        return false;
    *next = print->at;
    return true;
}
