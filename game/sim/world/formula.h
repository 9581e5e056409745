/* Evaluates the expressions in abilities and objects. */
#ifndef GAME_SIM_WORLD_FORMULA_H
#define GAME_SIM_WORLD_FORMULA_H

#include "game/sim/world/ability.h"
#include "game/sim/world/actor.h"

typedef struct FormulaContext {
    World *world;
    Actor *doer;
    BtValue given[BT_MAX_GIVEN];
    int32_t work;            // evaluation cost so far, as bt_expression_value counts it
    const EventWords *event; // may be NULL
} FormulaContext;

/* Returns what the name `event` evaluates to in an expression: a placeholder entity that only the
 * `has` function can inspect. */
BtValue event_value(const World *world);
bool event_has_word(const EventWords *event, const char *word);

/* Returns an unset value if the field was omitted. */
BtValue formula_value(FormulaContext *reading, const Formula *formula);
/* A text with the values that decide the formula's result (caller frees). The world is
 * unchanged. */
char *formula_reason(const FormulaContext *reading, const Formula *formula);

/* An omitted condition holds. */
bool formula_holds(FormulaContext *reading, const Formula *formula);
/* Sets `number` to the value, rounded and clamped to the field's range, or to the field's `absent`
 * if the field was omitted. Returns false if the value is not a number. */
bool formula_number(FormulaContext *reading, const Formula *formula, int32_t *number);

/* Recomputes an object's light. Call it when its keys may have changed. */
void refresh_light(World *world, Actor *actor);

#endif
