/* An answer for scripts. */
#ifndef GAME_DEBUGGER_ANSWER_JSON_H
#define GAME_DEBUGGER_ANSWER_JSON_H

#include "game/debugger/inquiry.h"

void put_answer(BtText *out, const World *world, const Answer *answer);

#endif
