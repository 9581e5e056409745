/* What an onlooker has noted of each actor: its trace, and what it has done lately. */
#ifndef GAME_NARRATION_ACTOR_HISTORY_H
#define GAME_NARRATION_ACTOR_HISTORY_H

#include "game/sim/world/world.h"

enum {
    RECENT_GOES = 48,
};

typedef struct {
    int32_t turn;
    const char *branch; // the top-level branch that it took; owned by its tree
    ActionKind deed;
    Cell at;
} RecentGo;

typedef struct {
    ActorId id;
    BtTrace *trace; // NULL if it has no tree
    Go last;        // its latest go
    int32_t last_turn;
    Go last_deed; // its latest go in which it was not idle
    int32_t last_deed_turn;
    RecentGo recent[RECENT_GOES]; // a ring, of the goes in which it thought
    int recent_count;             // ever
} Dossier;

/* By slot; NULL where there is none. It starts as {0}. */
typedef BT_LIST(Dossier *) Dossiers;

/* NULL if none has been opened for this actor. */
Dossier *dossier_find(const Dossiers *dossiers, const Actor *actor);
Dossier *dossier_open(Dossiers *dossiers, const World *world, const Actor *actor);
void dossier_close(Dossiers *dossiers, const Actor *actor);
void dossier_note(Dossier *dossier, const World *world, const Actor *actor, Go go);
/* 0 is the latest. NULL if it is older than the ring. */
const RecentGo *dossier_recent(const Dossier *dossier, int age);

Dossiers dossiers_copy(const Dossiers *dossiers);
size_t dossiers_size(const Dossiers *dossiers);
void dossiers_release(Dossiers *dossiers);

/* The outermost named node below the root on the way to `node`, or else the node's own label. */
const char *branch_label(const BtTree *tree, BtNodeId node);

#endif
