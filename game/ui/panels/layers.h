/* The map's layers: what the chosen creature senses and intends, drawn over the ground. */
#ifndef GAME_UI_PANELS_LAYERS_H
#define GAME_UI_PANELS_LAYERS_H

#include "game/ui/screen.h"

/* How one cell is drawn. */
typedef struct {
    char glyph;
    Style style;
} Look;

/* What a layer knows while one frame is drawn. */
typedef struct {
    const World *world;
    const Actor *actor;
    const Search *sound; // NULL if it is deaf
    const Wave *threat;  // NULL if it fears nothing
} LayerView;

typedef struct {
    const char *name;
    const char *legend;               // in the form of pen_write_keys
    void (*prepare)(LayerView *view); // optional
    /* A mark for the cell; a glyph of 0 for none. */
    Look (*mark)(const LayerView *view, Cell cell);
    bool shows_plan;
} LayerRules;

const LayerRules *layer_rules(Layer layer);
Ink item_ink(Item item);

#endif
