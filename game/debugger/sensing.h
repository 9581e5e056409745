/* What a creature's senses made of somebody, a place or a sound, with the numbers. Each gives facts
 * to destroy. The one that they are about is in their belief, so that it can be asked about. */
#ifndef GAME_DEBUGGER_SENSING_H
#define GAME_DEBUGGER_SENSING_H

#include "game/debugger/replay.h"
#include "game/sim/senses/sight.h"

#include <bestiary/facts.h>

/* As `why --json` gives them. */
extern const char *const hearing_names[];

/* "seen", or the name of the first thing that keeps `other` from being seen; without `other`, the
 * cell. */
const char *sight_name(const World *world, const Actor *viewer, const Actor *other, Cell cell);

/* "did not see the player (1,1): 9 steps off, and it sees 8", after `subject`. */
BtFact *sight_fact(const World *world, const Actor *viewer, const Actor *other, Cell cell,
                   const char *subject);

BtFact *sound_fact(const World *world, const HeardSound *sound);

/* Whether it was on the player's trail. */
BtFact *smell_fact(const World *world, const Actor *sniffer);

#endif
