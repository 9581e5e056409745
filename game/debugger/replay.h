/* Replays one turn on a copy of the world, recording details about one creature. */
#ifndef GAME_DEBUGGER_REPLAY_H
#define GAME_DEBUGGER_REPLAY_H

#include "game/narration/actor_history.h"
#include "game/sim/senses/hearing.h"
#include "game/timeline/timeline.h"
#include <bestiary/facts.h>

/* A noise, and whether that creature heard it. */
typedef struct {
    int32_t turn;
    Cell at;
    ActorId maker; // or 0
    bool is_routine;
    bool is_late; // it came after the creature's activation on that turn
    HearingResult result;
} HeardSound;

typedef struct {
    ActorId who;
    int32_t turn;
    int32_t first_turn; // the first turn whose sounds were recorded
    Timeline *timeline; // just after the turn; NULL if that is not in the past that is kept
    World *moment;      // the world at the creature's last activation of the turn; or NULL
    BtTrace *trace;     // its trace at that moment; NULL unless it was about to think
    BT_LIST(HeardSound) sounds;
} Replay;

Replay replay_turn(const Timeline *timeline, ActorId who, int32_t turn);
void replay_release(Replay *replay);

/* --- supposing.c */
/* What it would have taken for the node to run. The creature must have thought in the replay.
 * Caller destroys. */
BtFact *what_it_would_take(const Replay *replay, BtNodeId node);

/* --- ways.c */
/* The plan that its latest action followed (caller destroys); or NULL if that followed none. */
BtFact *way_fact(const Actor *actor, const ActorHistory *history);

#endif
