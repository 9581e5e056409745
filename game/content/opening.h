/* A map's `opening`: how the screen is set when the map opens. */
#ifndef GAME_CONTENT_OPENING_H
#define GAME_CONTENT_OPENING_H

#include <bestiary/tools.h>

#include "ai/base/memory.h"

typedef enum {
    LAYER_SIGHT,
    LAYER_SOUND,
    LAYER_SCENT,
    LAYER_LIGHT,
    LAYER_PATH,
    LAYER_FLEE,
    LAYER_SCORES, // only for a creature whose tree has a `pick` node
    LAYER_TABLE,  // only for a creature with a table that has places in it
    LAYER_NONE,
    LAYER_COUNT,
} Layer;

/* Ends with NULL. */
extern const char *const layer_names[];

/* One step of a scripted demonstration, which plays without the user's input. */
typedef struct {
    const char *caption;
    bool restart;
    const char *node;
    const BtJson *set;
    const char *keys;
    int32_t turns;
    double seconds;
} Shot;

typedef struct {
    int layer; // a Layer, or -1 to leave the choice to the screen
    int32_t speed;
    const char *keys;
    bool autopilot;
    bool hide_overlay;
    const BtJson *shots_json;
    BT_LIST(Shot) shots;
} Opening;

extern const BtParam opening_params[], shot_params[];

/* Fills in `shots`. The caller frees their list. */
void opening_read_shots(Opening *opening, BtDiagnostics *diagnostics);

#endif
