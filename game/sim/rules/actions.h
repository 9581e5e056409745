/* The table of deeds. The player and every creature go through the same rules. */
#ifndef GAME_SIM_RULES_ACTIONS_H
#define GAME_SIM_RULES_ACTIONS_H

#include "game/sim/world/action.h"

typedef struct {
    const char *name; // in traces and saves
    const char *did;  // "opened a door"
    const char *(*check)(const World *world, const Actor *actor, Action action);
    void (*apply)(World *world, Actor *actor, Action action);
    bool has_item; // the Action's `item` says which
} ActionRules;

const ActionRules *action_rules(ActionKind kind);

/* Why the deed cannot be done, as a constant clause; or NULL if it can. */
const char *action_check(const World *world, const Actor *actor, Action action);
/* The deed must have passed action_check. */
void action_apply(World *world, Actor *actor, Action action);

#endif
