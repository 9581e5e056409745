/* From a fact to the question that finds its cause. */
#ifndef GAME_DEBUGGER_LEADS_H
#define GAME_DEBUGGER_LEADS_H

#include "game/debugger/inquiry.h"

/* `fact` is one of those of `answer`. Gives false if it leads nowhere new. */
bool follow_fact(const World *world, const Answer *answer, const BtFact *fact, Question *lead);

#endif
