/* One actor's go, as a line of JSON. Scripts read these, so fields are only ever added. */
#ifndef GAME_NARRATION_TRACE_LINE_H
#define GAME_NARRATION_TRACE_LINE_H

#include "game/narration/actor_history.h"

struct cJSON;

/* To delete. */
struct cJSON *trace_line(World *world, Actor *actor, const ActorHistory *history,
                         TurnReport report);

/* A value as such a line gives it. */
struct cJSON *value_json(const World *world, BtValue value);

#endif
