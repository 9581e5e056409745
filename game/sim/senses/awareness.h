/* Slow noticing, for the creatures that opt in. The others are alert whenever they see an enemy. */
#ifndef GAME_SIM_SENSES_AWARENESS_H
#define GAME_SIM_SENSES_AWARENESS_H

#include "game/sim/world/actor.h"

/* One turn's rise or drain. `seen` is the nearest enemy in sight, or NULL. */
void update_awareness(const World *world, Actor *actor, const Actor *seen);
/* Raises awareness to at least that level's threshold. */
void alarm_actor(const World *world, Actor *actor, Alertness level);

/* Whether an enemy that it perceives is more to it than a glimpse. */
bool notices_enemies(const World *world, const Actor *actor);

#endif
