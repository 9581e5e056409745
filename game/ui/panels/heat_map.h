/* A pick's candidates, by where they lie and how they scored. */
#ifndef GAME_UI_PANELS_HEAT_MAP_H
#define GAME_UI_PANELS_HEAT_MAP_H

#include "ai/base/memory.h"
#include "game/grid/grid.h"
#include "game/ui/term/canvas.h"

#include <bestiary/tools.h>

/* All zero if there is no pick to show. */
typedef struct {
    BtNodeId pick;
    BT_LIST(BtCandidate) candidates;
    double lowest, highest; // the range of the accepted candidates' scores
} HeatMap;

HeatMap heat_map_create(const BtAgent *agent, BtNodeId pick);
void heat_map_release(HeatMap *map);
/* The index of the candidate on that cell, or -1. */
int heat_map_find(const HeatMap *map, Cell cell);
/* A glyph of 0 where there is none. */
Look heat_map_look(const HeatMap *map, Cell cell);

#endif
