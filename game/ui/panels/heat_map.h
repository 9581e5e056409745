/* The candidates of a `pick` node, with their positions and scores. */
#ifndef GAME_UI_PANELS_HEAT_MAP_H
#define GAME_UI_PANELS_HEAT_MAP_H

#include "ai/base/memory.h"
#include "game/grid/grid.h"
#include "game/ui/term/canvas.h"

#include <bestiary/tools.h>

#define PICKED_LOOK                                 \
    {                                               \
        "◆",                                        \
        {                                           \
            INK_PLAIN, PAPER_GREEN, .is_bold = true \
        }                                           \
    }
#define DROPPED_LOOK                      \
    {                                     \
        "×",                              \
        {                                 \
            INK_FAINT, .paper = PAPER_BAR \
        }                                 \
    }
#define COOLEST_LOOK            \
    {                           \
        "0",                    \
        {                       \
            .paper = PAPER_HEAT \
        }                       \
    }
#define HOTTEST_LOOK                              \
    {                                             \
        "9",                                      \
        {                                         \
            .paper = PAPER_HEAT + HEAT_PAPERS - 1 \
        }                                         \
    }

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
/* The look of a candidate's cell. Its glyph is NULL if there is no candidate there. */
Look heat_map_look(const HeatMap *map, Cell cell);

/* A digit from 0 to 9, in a colour from cool to warm. */
Look heat_look(double number, double lowest, double highest);
/* The digit, or 9 for any larger number. */
const char *digit_glyph(int number);

#endif
