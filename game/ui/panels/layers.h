/* The map's layers: what the chosen creature senses and intends, drawn over the ground. */
#ifndef GAME_UI_PANELS_LAYERS_H
#define GAME_UI_PANELS_LAYERS_H

#include "game/content/opening.h"
#include "game/sim/world/world.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/term/canvas.h"
#include "game/ui/term/pen.h"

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

enum {
    MOST_LEGEND_ENTRIES = 3,
};

typedef struct {
    Look mark;
    const char *meaning;
} LegendEntry;

typedef struct {
    void (*prepare)(LayerFrame *frame); // optional
    Look (*mark)(const LayerFrame *frame, Cell cell);
    LegendEntry legend[MOST_LEGEND_ENTRIES];
    bool is_tint; // the layer only tints cells, unless the terminal has no background colours
    bool shows_plan;
} LayerRules;

const LayerRules *layer_rules(Layer layer);
/* The mark on a cell. It has no glyph if it is only a tint, and is all zero for no mark. */
Look layer_mark(Layer layer, const LayerFrame *frame, Cell cell);

/* Writes a mark and its meaning, if there is room for both. */
void write_legend_entry(Pen *pen, Look mark, const char *meaning);
void write_layer_legend(Pen *pen, Layer layer);

#endif
