/* The creatures and objects on the map, with the marks of their minds. */
#ifndef GAME_UI_PANELS_MAP_ACTORS_H
#define GAME_UI_PANELS_MAP_ACTORS_H

#include "game/ui/panels/map_frame.h"

void draw_actors(const MapFrame *frame);

#endif
