/* Compiles and evaluates expressions outside nodes, in the fields that a host adds to a tree
 * file. */
#include "ai/explain/wording.h"
#include "ai/expr/evaluate.h"
#include "ai/expr/parser.h"
#include "ai/load/loader.h"
#include "ai/load/node_fields.h"

#include <bestiary/tools.h>
#include <string.h>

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

BtExpr bt_index_compile(BtLoader *loader, const BtJson *field, const BtGiven *given)
{
    BtParser parser = {.loader = loader,
                       .source = {.json = field, .scope = loader->scopes.items[0]},
                       .token = {.start = strchr(field->text, '[') + 1},
                       .walk = bt_string_walk(field),
                       .failed = loader->gave_up};
    loader->given = given;
    bt_parser_advance(&parser);
    const BtExpr index = bt_parse_index(&parser);
    loader->given = NULL;
    if (parser.token.kind != BT_TOKEN_END)
        bt_parser_fail(&parser, bt_parser_place(&parser), "nothing may follow the index");
    if (parser.failed)
        return 0;
    *BT_PUSH(loader->needs) = (BtNeed){field->name, field->at, BT_INDEX_KINDS, .expression = index};
    return index;
}

static BtValue evaluate(const BtAgent *agent, BtTrace *trace, BtExpr expression,
                        const BtValue given[BT_MAX_GIVEN], int32_t *work)
{
    BtFrame frame = {.work = *work};
    for (int i = 0; given && i < BT_MAX_GIVEN; i++)
        frame.bound[BT_MAX_LOOPS + i] = given[i];
    BtTick tick = {.agent = *agent, .frame = &frame};
    tick.agent.trace = trace;
    const BtValue value = bt_evaluate(&tick, expression);
    *work = frame.work;
    return value;
}

BtValue bt_expression_value(const BtAgent *agent, BtExpr expression,
                            const BtValue given[BT_MAX_GIVEN], int32_t *work)
{
    return evaluate(agent, NULL, expression, given, work);
}

char *bt_expression_reason(const BtAgent *agent, BtExpr expression,
                           const BtValue given[BT_MAX_GIVEN])
{
    BtAgent traced = *agent;
    traced.trace = bt_trace_create(agent->tree);
    bt_trace_begin(traced.trace, agent->turn);
    evaluate(agent, traced.trace, expression, given, &(int32_t){0});
    BtText reason = {0};
    bt_describe_condition(&reason, &traced, expression, BT_STYLE_BRIEF);
    bt_trace_destroy(traced.trace);
    return bt_text_take(&reason);
}

const char *bt_next_text_argument(const BtTree *tree, const char *function, BtExpr *cursor,
                                  BtPosition *where)
{
    while (++*cursor < tree->terms.count) {
        const BtTerm *call = &tree->terms.items[*cursor];
        const BtTerm *argument = &tree->terms.items[call->right ? call->right : call->left];
        if (call->op == BT_OP_CALL && strcmp(call->function->name, function) == 0 &&
            argument->op == BT_OP_CONSTANT && argument->constant.kind == BT_TEXT) {
            *where = argument->where;
            return bt_registry_text_of(tree->registry, argument->constant.symbol);
        }
    }
    return NULL;
}

bool bt_expression_calls(const BtTree *tree, BtExpr expression, const char *function)
{
    const BtTerm *term = &tree->terms.items[expression];
    bool calls = term->op == BT_OP_CALL && strcmp(term->function->name, function) == 0;
    BT_EACH_OPERAND (operand, tree->terms.items, term)
        calls = calls || bt_expression_calls(tree, operand, function);
    return calls;
}
