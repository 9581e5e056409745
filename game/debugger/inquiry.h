/* Answers questions about one creature on one turn, by replaying that turn. */
#ifndef GAME_DEBUGGER_INQUIRY_H
#define GAME_DEBUGGER_INQUIRY_H

#include "game/debugger/source.h"
#include "game/timeline/timeline.h"

#include <bestiary/facts.h>

/* Answers the question, without changing the timeline. */
Answer inquire(Timeline *timeline, Question question);

/* --- event_answers.c */

/* The species' ability, trigger or rule of that name. If there is none, the first ability of the
 * status or item of that name. Otherwise NULL. */
const Ability *species_ability_called(const Cast *cast, const Species *species, const char *name);
Departures recent_departures(Timeline *timeline);

/* --- game_tracks.c */
/* Returns a timeline row for each of the creature's branches and named nodes, for `node`, and for
 * each key that its tree uses. The rows cover as many turns around the turn in view as can be
 * replayed quickly. */
TimelineTracks tracks_of_creature(Timeline *timeline, ActorId who, BtNodeId node);
/* Returns a timeline row for each creature that has a trace. */
TimelineTracks tracks_of_all(Timeline *timeline);

/* --- leads.c */
/* Sets `lead` to the question that asks about the cause of `fact`, which is one of the answer's
 * facts. Returns false if there is no such question. */
bool follow_fact(const World *world, const Answer *answer, const BtFact *fact, Question *lead);

#endif
