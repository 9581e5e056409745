/* One actor's activation, as a line of JSON. Scripts read these, so fields are only ever added. */
#ifndef GAME_NARRATION_TRACE_LINE_H
#define GAME_NARRATION_TRACE_LINE_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"

void put_trace_line(BtText *out, World *world, Actor *actor, const ActorHistory *history,
                    TurnReport report);
/* Writes a value in the format of a trace line. */
void put_value(BtText *out, const char *name, const World *world, BtValue value);

#endif
