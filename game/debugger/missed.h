/* For a percept that was unset: what the creature came nearest to perceiving. */
#ifndef GAME_DEBUGGER_MISSED_H
#define GAME_DEBUGGER_MISSED_H

#include "game/debugger/replay.h"

#include <bestiary/facts.h>

/* Why its senses gave it no such percept (caller destroys); or NULL if they have no part in that.
 * The value that it missed, if any, is in the fact's belief. The replay must have its moment. */
BtFact *missed_percept(const Replay *replay, Percept percept);

/* Puts that cause, in that role, under the first fact at or below `facts` for each such percept. */
void add_missed_percepts(BtFact *facts, BtFactRole role, const Replay *replay);

/* Whether there is any such fact. */
bool misses_percepts(const BtFact *facts, const BtTree *tree);

/* The percept that one of a tree's keys is, or PERCEPT_COUNT. */
Percept percept_of_key(const BtTree *tree, BtKey key);

#endif
