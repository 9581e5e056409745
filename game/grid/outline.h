/* Lines and rectangles of cells, for drawing a map. */
#ifndef GAME_GRID_OUTLINE_H
#define GAME_GRID_OUTLINE_H

#include "game/grid/search.h"

typedef enum {
    OUTLINE_NONE,
    OUTLINE_LINE,
    OUTLINE_RECTANGLE,
    OUTLINE_FILLED_RECTANGLE,
} OutlineKind;

/* A shape whose other end is still to be chosen. */
typedef struct {
    OutlineKind kind;
    Cell start;
} Outline;

/* Caller frees. */
Cells outline_cells(Outline outline, Cell end);

#endif
