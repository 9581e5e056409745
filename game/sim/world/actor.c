#include "game/sim/world/actor.h"

const char *const body_names[] = {"ready", "asleep", "winding_up", "stunned", "dead", NULL};
const char *const alertness_names[] = {"unaware", "suspicious", "alert", NULL};
const char *const order_names[] = {"follow", "stay", "attack", "fetch", NULL};
