/* What a string in one of the game's fields refers to. These extend the library's BtContent. */
#ifndef GAME_SIM_WORLD_CONTENTS_H
#define GAME_SIM_WORLD_CONTENTS_H

#include "ai/base/fields.h"

enum {
    // These four are in the order of Kind. Each is the name of a file, without .json.
    CONTENT_CREATURE = BT_CONTENT_HOST,
    CONTENT_OBJECT,
    CONTENT_STATUS,
    CONTENT_ITEM,

    CONTENT_ABILITY,
    CONTENT_OFFER,
    CONTENT_OTHERS_OFFER,
    CONTENT_OTHERS_KEY, // a blackboard key of some creature other than this file's
    CONTENT_EFFECT,
    CONTENT_EFFECT_TYPE,
    CONTENT_WHO,       // in a map: a name from the legend, a kind of creature or a glyph
    CONTENT_NODE_PATH, // nodes' names or types, as in "fight > attack"
};

#endif
