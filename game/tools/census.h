/* Counts each species in a world, and finds whether any enemies remain. */
#ifndef GAME_TOOLS_CENSUS_H
#define GAME_TOOLS_CENSUS_H

#include "game/sim/world/world.h"

/* Zero-initialize this struct before use. */
typedef struct {
    BT_LIST(int) alive; // indexed by species, including objects
    int one, other;     // the pair of species last found to be enemies
} Census;

void census_take(Census *census, const World *world);
/* Whether any two of the creatures that were counted are enemies. */
bool census_has_conflict(Census *census, const Cast *cast);
void census_release(Census *census);

/* The species' faction. A pet counts as being on the player's side. */
const char *side_name(const Species *species);
/* A message that names the winners and survivors of a finished fight. Caller frees. */
char *census_verdict(const Census *census, const Cast *cast);

#endif
