#include "game/sim/world/limits.h"

const char *const limit_texts[LIMIT_COUNT] = {
    [LIMIT_CHAIN] = "a chain of triggers passed its limit of 10,000 effects; the rest were dropped",
    [LIMIT_PATHS] = "a turn used up its budget for finding long paths, so some walkers had to wait",
    [LIMIT_WORK] = "a tick or an ability passed its limit of 1,000,000 terms and plans, so a node "
                   "failed or a value was unset",
    [LIMIT_TURN] =
        "a turn passed its limit of 200,000,000 terms, so the remaining creatures did not act",
    [LIMIT_ACTORS] =
        "the world reached its limit of 200,000 creatures and objects, so a spawn did nothing",
    [LIMIT_STATUSES] = "a creature had 16 statuses, and could not gain another",
    [LIMIT_STACK] = "a creature could carry only 99 of an item, so it did not get the rest",
    [LIMIT_FIELD] = "an expression in an ability gave more than its field allows, so the largest "
                    "allowed value was used",
    [LIMIT_ENTRIES] =
        "the tables reached their limit of 1,000,000 entries in all, so a new entry was left out",
    [LIMIT_STOCK] = "a level of the dungeon reached its limit of 100 creatures, objects or piles, "
                    "so the rest were left out",
};
