/* The expressions in a host's own fields. */
#include "ai/expr/evaluate.h"
#include "ai/load/loader.h"
#include "ai/load/node_fields.h"
#include "bestiary/expression.h"

BtExpr bt_expression_compile(BtLoader *loader, const BtJson *field, BtKinds kinds,
                             const BtGiven given[BT_MAX_GIVEN])
{
    if (loader->gave_up)
        return 0;
    loader->given = given;
    const BtScoped source = {.json = field, .scope = loader->scopes.items[0]};
    const BtExpr expression = bt_read_expression(loader, source, field->name, kinds);
    loader->given = NULL;
    return expression;
}

BtValue bt_expression_value(const BtAgent *agent, BtExpr expression,
                            const BtValue given[BT_MAX_GIVEN], int32_t *work)
{
    BtFrame frame = {.work = *work};
    for (int i = 0; given && i < BT_MAX_GIVEN; i++)
        frame.bound[BT_MAX_LOOPS + i] = given[i];
    BtTick tick = {.agent = *agent, .frame = &frame};
    tick.agent.trace = NULL;
    const BtValue value = bt_evaluate(&tick, expression);
    *work = frame.work;
    return value;
}
