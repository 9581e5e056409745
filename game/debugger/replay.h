/* One turn played again on a copy, with an eye on one creature. */
#ifndef GAME_DEBUGGER_REPLAY_H
#define GAME_DEBUGGER_REPLAY_H

#include "game/narration/actor_history.h"
#include "game/sim/senses/hearing.h"
#include "game/timeline/timeline.h"
#include <bestiary/facts.h>

/* A noise, as it reached that creature or failed to. */
typedef struct {
    int32_t turn;
    Cell at;
    ActorId maker; // or 0
    bool is_routine;
    bool is_late; // it came after the creature's go on the turn in question
    HearingResult result;
} HeardSound;

typedef struct {
    ActorId who;
    int32_t turn;
    int32_t first_turn; // from which sounds were noted
    Timeline *timeline; // just after the turn; NULL if that is not in the past that is kept
    World *moment;      // as the creature had its last activation of the turn, or was passed by; or NULL
    BtTrace *trace;     // its own, as it was then; NULL unless it was about to think
    BT_LIST(HeardSound) sounds;
} Replay;

Replay replay_turn(const Timeline *timeline, ActorId who, int32_t turn);
void replay_release(Replay *replay);

/* --- supposing.c */
/* For a replay in which the creature thought. Caller destroys. */
BtFact *what_it_would_take(const Replay *replay, BtNodeId node);

/* --- ways.c */
/* The plan that its latest action followed (caller destroys); or NULL if that followed none. */
BtFact *way_fact(const Actor *actor, const ActorHistory *history);

#endif
