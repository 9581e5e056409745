/* Describes what abilities can do, and which one caused an event. */
#ifndef GAME_NARRATION_CAUSES_H
#define GAME_NARRATION_CAUSES_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"
#include "game/sim/world/species.h"

/* For an EVENT_HURT: the ogre's "slam" (ogre.json:7). Caller frees. */
char *harm_cause(const World *world, const Event *event);
/* A fact on when and how the actor last lost health. */
BtFact *harm_fact(const World *world, const Actor *actor, const ActorHistory *history);

/* Appends " It last lost 3 health on turn 9, to ...", or nothing. `history` may be NULL. */
void add_harm(BtText *out, const World *world, const Actor *actor, const ActorHistory *history);
/* A sentence for each of its abilities, offers and triggers, each after a space. */
void add_powers(BtText *out, const Species *species, int armor);
/* "poisoned 3, hasted", with the turns that each has left; or nothing. */
void add_statuses(BtText *out, const World *world, const Actor *actor);

#endif
