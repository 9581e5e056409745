/* Reading the expressions in abilities and objects. */
#ifndef GAME_SIM_WORLD_FORMULA_H
#define GAME_SIM_WORLD_FORMULA_H

#include "game/sim/world/ability.h"
#include "game/sim/world/actor.h"

/* Who reads formulas, and with what in hand. */
typedef struct {
    World *world;
    Actor *doer;
    const BtTree *tree; // with which they were compiled; a status's is not the doer's own
    BtValue given[BT_MAX_GIVEN];
    int32_t work; // so far, as bt_expression_value counts it
} FormulaContext;

/* Unset if it was left out. */
BtValue formula_value(FormulaContext *reading, const Formula *formula);
/* True if it was left out. */
bool formula_holds(FormulaContext *reading, const Formula *formula);
/* Rounded, and held to its field's range; the field's `absent` if it was left out. Returns false if
 * it is no number. */
bool formula_number(FormulaContext *reading, const Formula *formula, int32_t *number);

/* Works out how far an object shines, after its keys may have changed. */
void refresh_light(World *world, Actor *actor);

#endif
