/* What would it have taken for a node to run? This gives the library its copies of the world. */
#ifndef GAME_INQUIRY_SUPPOSING_H
#define GAME_INQUIRY_SUPPOSING_H

#include "game/inquiry/replay.h"

#include <bestiary/facts.h>

/* For a replay in which the creature thought. To destroy. */
BtFact *what_it_would_take(const Replay *replay, BtNodeId node);

#endif
