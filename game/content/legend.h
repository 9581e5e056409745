/* What a map's glyphs stand for. */
#ifndef GAME_CONTENT_LEGEND_H
#define GAME_CONTENT_LEGEND_H

#include "game/content/map.h"

extern const BtParam legend_params[];

/* Fills in the meanings: the fixed glyphs', and the legend's. */
void map_read_legend(Map *map, ContentStore *content, BtDiagnostics *diagnostics);

#endif
