#include "game/mapgen/digging.h"

enum {
    WALLS_TO_CLOSE = 5, // a cell becomes wall if its 3x3 block has at least this many walls
};

static void put(Level *level, const CaveRules *rules, int index, bool is_floor)
{
    if (!rules->may_dig || rules->may_dig(rules->context, level_cell(level, index)))
        level->terrain[index] = is_floor ? TERRAIN_FLOOR : TERRAIN_WALL;
}

void dig_cave(Level *level, BtRandom *random, CaveRules rules)
{
    for (int i = 0; i < level_size(level); i++)
        put(level, &rules, i, bt_random_below(random, 100) < rules.floor_percent);
    for (int round = 0; round < rules.rounds; round++) {
        Level before = level_copy(level);
        for (int i = 0; i < level_size(level); i++)
            put(level, &rules, i,
                level_walls_around(&before, level_cell(level, i)) < WALLS_TO_CLOSE);
        level_release(&before);
    }
}
