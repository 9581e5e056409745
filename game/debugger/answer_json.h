/* An answer for scripts. */
#ifndef GAME_DEBUGGER_ANSWER_JSON_H
#define GAME_DEBUGGER_ANSWER_JSON_H

#include "game/debugger/question.h"

struct cJSON;

/* To delete. */
struct cJSON *answer_json(const World *world, const Answer *answer);

#endif
