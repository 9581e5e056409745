#include "ai/core/tick.h"

#include "ai/base/memory.h"
#include "ai/core/mind.h"

#include <math.h>
#include <string.h>

double bt_fit_to_field(const BtParam *param, double number)
{
    const double fitted = fmax(fmin(number, param->max != 0 ? param->max : BT_LARGEST), param->min);
    return param->kind == BT_PARAM_INTEGER ? round(fitted) : fitted;
}

/* Returns the place in the node's state that caches the formula's value, or NULL if the value is
 * not cached. It holds the value plus one, so that 0 means "not evaluated yet". */
static int32_t *latch_of(const BtTick *tick, const BtFormula *formula)
{
    return formula->word == BT_NO_WORD ? NULL
                                       : bt_state_of(&tick->agent, tick->node) + formula->word;
}

/* Evaluates the formula into `number`. If the result is not a number, uses the field's minimum and
 * returns false. */
static bool ask(const BtTick *tick, const BtFormula *formula, double *number)
{
    const BtValue value = bt_evaluate(tick, formula->expression);
    const bool is_number = value.kind == BT_NUMBER;
    *number = bt_fit_to_field(formula->param, is_number ? value.number : formula->param->min);
    int32_t *latch = latch_of(tick, formula);
    if (latch)
        *latch = is_number ? (int32_t)*number + 1 : 0;
    return is_number;
}

void bt_ask_fields(const BtTick *tick)
{
    double number = 0;
    for (int i = 0; i < tick->node->formula_count; i++) {
        if (tick->node->formulas[i].param->asked == BT_ASKED_ON_DEMAND)
            ask(tick, &tick->node->formulas[i], &number);
    }
}

/* Copies the node's arguments to `args`, and evaluates the number fields that are given as
 * expressions. Returns the first of those that has no value, or NULL. */
static const BtFormula *fill_in(const BtTick *tick, void *args)
{
    const BtNode *node = tick->node;
    memcpy(args, node->args, node->type->args_size);
    for (int i = 0; i < node->formula_count; i++) {
        const BtFormula *formula = &node->formulas[i];
        const int32_t *latch = latch_of(tick, formula);
        double number = 0;
        if (latch && (*latch > 0 || formula->param->asked == BT_ASKED_ON_DEMAND))
            number = bt_fit_to_field(formula->param, *latch - 1);
        else if (!ask(tick, formula, &number))
            return formula;
        void *field = (char *)args + formula->param->offset;
        if (formula->param->kind == BT_PARAM_INTEGER)
            *(int32_t *)field = (int32_t)number;
        else
            *(double *)field = number;
    }
    return NULL;
}

BtStatus bt_tick_with_formulas(BtTick *tick, BT_UNUSED const void *constant_args)
{
    const BtNodeType *type = tick->node->type;
    void *args = BT_ON_STACK(char, tick->node->type->args_size + 1);
    const BtFormula *unset = fill_in(tick, args);
    const char *problem = unset ? unset->when_unset : type->verify ? type->verify(args) : NULL;
    if (!problem)
        return type->tick(tick, args);
    if (type->halt && bt_is_resuming(tick)) // the leaf was running and is about to fail
        type->halt(tick, args);
    const BtStatus failure = bt_fail(tick, problem);
    if (type->rules && type->rules->lacks_number)
        type->rules->lacks_number(tick, args);
    return failure;
}

void bt_call_hook(BtTick *tick, void (*hook)(BtTick *tick, const void *args))
{
    void *args = BT_ON_STACK(char, tick->node->type->args_size + 1);
    if (tick->node->formula_count > 0)
        fill_in(tick, args);
    hook(tick, tick->node->formula_count > 0 ? args : tick->node->args);
}
