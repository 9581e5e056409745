/* Questions about one creature on one turn, answered as deeply as a replay of that turn allows. */
#ifndef GAME_DEBUGGER_INQUIRY_H
#define GAME_DEBUGGER_INQUIRY_H

#include "game/debugger/question.h"
#include "game/timeline/timeline.h"

#include <bestiary/facts.h>

/* It changes nothing in the timeline. */
Answer inquire(const Timeline *timeline, Question question);

#endif
