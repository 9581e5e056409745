/* Explains an unset percept by what the creature came closest to perceiving. */
#ifndef GAME_DEBUGGER_MISSED_H
#define GAME_DEBUGGER_MISSED_H

#include "game/debugger/replay.h"

#include <bestiary/facts.h>

/* Why its senses did not set the percept (caller destroys), or NULL if they were not the cause. The
 * fact's belief holds the missed value, if any. The replay must have its `moment`. */
BtFact *missed_percept(const Replay *replay, Percept percept);

/* For each percept that the facts report as unset, adds missed_percept under the first such
 * fact. */
void add_missed_percepts(BtFact *facts, BtFactRole role, const Replay *replay);

/* Whether any of the facts reports an unset percept. */
bool misses_percepts(const BtFact *facts, const BtTree *tree);

/* The percept that a tree's key stands for, or PERCEPT_COUNT. */
Percept percept_of_key(const BtTree *tree, BtKey key);

#endif
