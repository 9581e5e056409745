#include "game/sim/actor.h"

const char *const body_names[] = {"ready", "asleep", "winding_up", "stunned", "dead", NULL};
const char *const alertness_names[] = {"unaware", "suspicious", "alert", NULL};
const char *const order_names[] = {"follow", "stay", "attack", "fetch", NULL};

const char *const percept_names[] = {
    [PERCEPT_ENEMY] = "enemy",
    [PERCEPT_FRIEND] = "friend",
    [PERCEPT_HURT_FRIEND] = "hurt_friend",
    [PERCEPT_PLAYER] = "player",
    [PERCEPT_OWNER] = "owner",
    [PERCEPT_FOOD] = "food",
    [PERCEPT_ITEM] = "item",
    [PERCEPT_DOOR] = "door",
    [PERCEPT_SCENT] = "scent",
    [PERCEPT_LAST_ENEMY] = "last_enemy",
    [PERCEPT_GLIMPSE] = "glimpse",
    [PERCEPT_NOISE] = "noise",
    [PERCEPT_ATTACKER] = "attacker",
    [PERCEPT_RUMOR] = "rumor",
    [PERCEPT_THIEF] = "thief",
    [PERCEPT_ORDER] = "order",
    [PERCEPT_ORDER_TARGET] = "order_target",
    [PERCEPT_COUNT] = NULL,
};
