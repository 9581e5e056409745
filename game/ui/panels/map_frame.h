/* The state for drawing one frame of the map: whose view it is, and how the terrain looks. */
#ifndef GAME_UI_PANELS_MAP_FRAME_H
#define GAME_UI_PANELS_MAP_FRAME_H

#include "game/ui/panels/view.h"

typedef struct {
    View *view;
    World *world;
    Camera camera;
    Actor *chosen;       // NULL with the overlay off
    const Actor *viewer; // whose view is drawn; NULL if every cell is in view
    bool shows_terrain;  // draw the terrain even where the viewer has not seen it
    bool shows_truth;    // draw every creature and item, seen or not
    Layer shown_layer;
    LayerFrame layer;
} MapFrame;

/* Whether the cell is on the level and on the screen. */
bool map_shows(const MapFrame *frame, Cell cell);
bool map_sees(const MapFrame *frame, Cell cell);
/* How the cell's terrain or pile of items is drawn, with its light and the layer's mark. */
Look ground_look(const MapFrame *frame, Cell cell);
void draw_ground(const MapFrame *frame);

/* Each function does nothing if the cell is off the screen. */
void map_put(const MapFrame *frame, Cell cell, Style style, const char *glyph);
/* Like map_put, but keeps the cell's background unless `style` has its own. */
void map_put_over(const MapFrame *frame, Cell cell, Style style, const char *glyph);

/* Draws the mark on bare floor. Anything else keeps its glyph, and is underlined. */
void map_mark(const MapFrame *frame, Cell cell, Look mark);

/* --- map_actors.c */
void draw_actors(const MapFrame *frame);

/* --- map_animations.c */
void draw_animations(const MapFrame *frame);

#endif
