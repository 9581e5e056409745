/* The effect that brings creatures, objects and items into the world. */
#ifndef GAME_SIM_RULES_SPAWNING_H
#define GAME_SIM_RULES_SPAWNING_H

#include "game/sim/rules/effects.h"
#include "game/sim/world/chain.h"

enum {
    FREE_CELL_SEARCH = 8, // in steps
};

typedef struct {
    const char *creature, *object, *item; // at most one; with none, it is the doer's own kind
    int32_t count, turns;
    KeyValues blackboard;
    bool is_summons; // the new creature is awake, and not in the doer's pack
} SpawnArgs;

extern const EffectType effect_spawn;

/* Whether the ability only spawns creatures or objects, and there is no room for any. */
bool only_spawns_with_no_room(const World *world, const AbilityUse *use);

#endif
