/* The map's layers: what the chosen creature senses and intends, drawn over the ground. */
#ifndef GAME_UI_PANELS_LAYERS_H
#define GAME_UI_PANELS_LAYERS_H

#include "game/sim/world/world.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/term/canvas.h"

typedef enum {
    LAYER_SIGHT,
    LAYER_SOUND,
    LAYER_SCENT,
    LAYER_LIGHT,
    LAYER_PATH,
    LAYER_FLEE,
    LAYER_SCORES, // only for a creature whose tree has a pick
    LAYER_TABLE,  // only for a creature with a table that has places in it
    LAYER_NONE,
    LAYER_COUNT,
} Layer;

/* The data that a layer uses to draw one frame. */
typedef struct {
    const World *world;
    const Actor *actor;
    const HeatMap *scores;
    const Search *sound; // NULL if the actor is deaf
    const Wave *threat;  // NULL if the actor fears nothing
    BtKey table_key;     // the table to draw
    const Table *table;
    double lowest, highest; // of that table's numbers
} LayerFrame;

typedef struct {
    const char *name;
    const char *legend;                 // formatted for pen_write_keys
    void (*prepare)(LayerFrame *frame); // optional
    /* Returns the cell's mark. A glyph of 0 means no mark. */
    Look (*mark)(const LayerFrame *frame, Cell cell);
    bool shows_plan;
} LayerRules;

const LayerRules *layer_rules(Layer layer);

#endif
