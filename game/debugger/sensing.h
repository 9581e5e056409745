/* Explains whether a creature perceived an actor, a place or a sound, with the numbers. The caller
 * destroys the facts. Each fact's belief holds its subject, so that the user can follow it. */
#ifndef GAME_DEBUGGER_SENSING_H
#define GAME_DEBUGGER_SENSING_H

#include "game/debugger/replay.h"
#include "game/sim/senses/sight.h"

#include <bestiary/facts.h>

/* The names used by `why --json`. */
extern const char *const hearing_names[];

/* "seen", or the name of the first obstacle that hides `other` (or the cell, if that is NULL). */
const char *sight_name(const World *world, const Actor *viewer, const Actor *other, Cell cell);

/* "did not see the player (1,1): 9 steps off, and it sees 8", after `subject`. */
BtFact *sight_fact(const World *world, const Actor *viewer, const Actor *other, Cell cell,
                   const char *subject);

BtFact *sound_fact(const World *world, const HeardSound *sound);

/* Whether it was on the player's trail. */
BtFact *smell_fact(const World *world, const Actor *sniffer);

#endif
