/* Generates a level's terrain: rooms, caves, tunnels, doors, water, grass and darkness. */
#ifndef GAME_MAPGEN_DIGGING_H
#define GAME_MAPGEN_DIGGING_H

#include "ai/base/random.h"
#include "game/content/dungeon_file.h"
#include "game/sim/world/level.h"

enum {

    DUNGEON_WIDTH = 64,
    DUNGEON_HEIGHT = 26,
    MOST_PIECES = 2, // the most set pieces on one level
};

typedef struct {
    int x, y, width, height;
} Area;

/* Returns the area's cell number `index`, counting row by row from the top left. */
static inline Cell area_cell(Area area, int index)
{
    return cell_at(area.x + index % area.width, area.y + index / area.width);
}

/* One level, while it is being made. */
typedef struct {
    BtRandom random;
    Level *level;
    int depth; // the top level has depth 1
    const LevelPlan *plan;
    const Map *pieces[MOST_PIECES];
    Area piece_areas[MOST_PIECES];
    int piece_count;
} Site;

/* Digs the level around its set pieces, so that every open cell can be reached. */
void dig_level(Site *site);
bool site_is_in_piece(const Site *site, Cell cell);
/* A random number from `low` to `high`, both included. */
int site_roll(Site *site, int low, int high);
Cell site_any_cell(Site *site);

/* --- Generates caves by smoothing random noise with a cellular automaton. */

typedef struct {
    int floor_percent;                               // the share of floor in the initial noise
    int rounds;                                      // how many smoothing passes to make
    bool (*may_dig)(const void *context, Cell cell); // optional
    const void *context;
} CaveRules;

void dig_cave(Level *level, BtRandom *random, CaveRules rules);

#endif
