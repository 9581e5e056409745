/* Answers questions about one creature on one turn, by replaying that turn. */
#ifndef GAME_DEBUGGER_INQUIRY_H
#define GAME_DEBUGGER_INQUIRY_H

#include "game/debugger/question.h"
#include "game/timeline/timeline.h"

#include <bestiary/facts.h>

/* Answers the question, without changing the timeline. */
Answer inquire(const Timeline *timeline, Question question);

/* --- answer_json.c */
void put_answer(BtText *out, const World *world, const Answer *answer);

/* --- game_tracks.c */
/* A track for each of the creature's branches and named nodes, for `node` too, and for each key
 * that its tree uses. It covers as many turns around the one in view as can be replayed quickly. */
TimelineTracks tracks_of_creature(const Timeline *timeline, ActorId who, BtNodeId node);
/* A track for each creature that is traced. */
TimelineTracks tracks_of_all(const Timeline *timeline);

/* --- leads.c */
/* Finds the question about the cause of one of the answer's facts. Returns false if there is
 * none. */
bool follow_fact(const World *world, const Answer *answer, const BtFact *fact, Question *lead);

#endif
