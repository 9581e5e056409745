/* The effects that change the target itself. Built-in abilities use these three. */
#ifndef GAME_SIM_RULES_BODY_EFFECTS_H
#define GAME_SIM_RULES_BODY_EFFECTS_H

#include "game/sim/rules/effects.h"

typedef struct {
    int32_t amount;
} AmountArgs;

typedef struct {
    int32_t turns;
} DurationArgs;

extern const EffectType effect_damage, effect_heal; // AmountArgs
extern const EffectType effect_stun;                // DurationArgs

#endif
