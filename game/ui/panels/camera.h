/* The part of a level that a box of the screen shows. */
#ifndef GAME_UI_PANELS_CAMERA_H
#define GAME_UI_PANELS_CAMERA_H

#include "game/sim/world/level.h"
#include "game/ui/term/canvas.h"

typedef struct {
    Box box;
    int cell_width; // in columns: 1 or 2
    int columns;    // of cells
    Cell corner;    // the cell at its top left
} Camera;

/* Cells are two columns wide if the level then fits. */
Camera camera_for(Box box, const Level *level);
/* Centres a level that fits; otherwise follows `focus`, without leaving the level. */
void camera_follow(Camera *camera, const Level *level, Cell focus);
bool camera_shows(const Camera *camera, Cell cell);
/* The cell under a point of the screen. It may be outside the camera's view. */
Cell camera_cell_at(const Camera *camera, int x, int y);
Box camera_box_of(const Camera *camera, Cell cell);

#endif
