/* Missiles, hits, areas, rings of sound and speech, over the map. */
#ifndef GAME_UI_PANELS_MAP_ANIMATIONS_H
#define GAME_UI_PANELS_MAP_ANIMATIONS_H

#include "game/ui/panels/map_frame.h"

void draw_animations(const MapFrame *frame);

#endif
