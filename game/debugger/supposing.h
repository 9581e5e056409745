/* What would it have taken for a node to run? This gives the library its copies of the world. */
#ifndef GAME_DEBUGGER_SUPPOSING_H
#define GAME_DEBUGGER_SUPPOSING_H

#include "game/debugger/replay.h"

#include <bestiary/facts.h>

/* For a replay in which the creature thought. To destroy. */
BtFact *what_it_would_take(const Replay *replay, BtNodeId node);

#endif
