/* The part of a level that a box of the screen shows. */
#ifndef GAME_UI_PANELS_CAMERA_H
#define GAME_UI_PANELS_CAMERA_H

#include "game/sim/world/level.h"
#include "game/ui/term/canvas.h"

typedef struct {
    Box box;
    int cell_width; // in columns: 1 or 2
    int columns;    // how many cells fit across the box
    Cell corner;    // the cell at the top left of the box
} Camera;

/* Makes cells two columns wide if the whole level fits in the box at that width. */
Camera camera_for(Box box, const Level *level);
/* Centres the level if it fits. Otherwise follows `focus`, but stops at the level's edges. */
void camera_follow(Camera *camera, const Level *level, Cell focus);
bool camera_shows(const Camera *camera, Cell cell);
/* The cell under a point of the screen. It may be outside the camera's view. */
Cell camera_cell_at(const Camera *camera, int x, int y);
Box camera_box_of(const Camera *camera, Cell cell);

#endif
