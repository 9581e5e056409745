/* An answer for scripts. */
#ifndef GAME_INQUIRY_ANSWER_JSON_H
#define GAME_INQUIRY_ANSWER_JSON_H

#include "game/inquiry/question.h"

struct cJSON;

/* To delete. */
struct cJSON *answer_json(const World *world, const Answer *answer);

#endif
