/* Evaluates a query: an expression that is not part of the tree. A loaded tree must not change, so
 * the query is compiled into a temporary copy of the tree, which shares the original's nodes. */
#include "ai/base/json.h"
#include "ai/explain/wording.h"
#include "ai/expr/evaluate.h"
#include "ai/expr/parser.h"
#include "ai/load/loader.h"

static BtExpr compile(BtTree *clone, BtRegistry *registry, const BtJson *question,
                      BtDiagnostics *diagnostics)
{
    clone->keys.items = bt_duplicate(clone->keys.items, clone->keys.count, sizeof(BtKeyInfo));
    clone->terms.items = bt_duplicate(clone->terms.items, 1, sizeof(BtTerm));
    clone->terms.count = clone->terms.capacity = 1;
    clone->arena = (BtArena){0};

    const int errors = bt_diagnostics_errors(diagnostics);
    BtLoader loader = {.registry = registry, .tree = clone, .diagnostics = diagnostics};
    const BtDocument file = {.path = (char *)question->at.path};
    const BtExpr expression =
        bt_parse_expression(&loader, (BtScoped){question, &(BtScope){.file = &file}, false});
    bt_check_terms(&loader);
    bt_arena_release(&loader.scratch);
    if (bt_diagnostics_errors(diagnostics) > errors)
        return 0;
    bt_generate_code(clone);
    return expression;
}

static void release(BtTree *clone)
{
    bt_free(clone->keys.items);
    bt_free(clone->terms.items);
    bt_arena_release(&clone->arena);
}

static BtValue evaluate(const BtAgent *asked, BtExpr expression)
{
    return bt_evaluate(&(BtTick){.agent = *asked, .frame = &(BtFrame){0}}, expression);
}

bool bt_query_check(BtRegistry *registry, const BtTree *tree, const BtJson *question,
                    BtDiagnostics *diagnostics)
{
    BtTree clone = *tree;
    const BtExpr expression = compile(&clone, registry, question, diagnostics);
    release(&clone);
    return expression != 0;
}

bool bt_query_holds(BtRegistry *registry, const BtAgent *agent, const BtJson *question,
                    char **reason)
{
    BtTree clone = *agent->tree;
    BtDiagnostics *ignored = bt_diagnostics_create();
    const BtExpr expression = compile(&clone, registry, question, ignored);
    BtAgent asked = *agent;
    asked.tree = &clone;
    asked.trace = reason ? bt_trace_create(&clone) : NULL;
    if (reason)
        bt_trace_begin(asked.trace, agent->turn);
    const bool holds = expression && bt_value_holds(evaluate(&asked, expression));
    BtText values = {0};
    if (expression && reason)
        bt_describe_condition(&values, &asked, expression, BT_STYLE_FULL);
    if (reason)
        *reason = bt_text_take(&values);
    bt_trace_destroy(asked.trace);
    bt_diagnostics_destroy(ignored);
    release(&clone);
    return holds;
}

char *bt_query_text(BtRegistry *registry, const BtAgent *agent, const BtJson *question)
{
    BtTree clone = *agent->tree;
    BtDiagnostics *problems = bt_diagnostics_create();
    const BtExpr expression = compile(&clone, registry, question, problems);
    BtAgent asked = *agent;
    asked.tree = &clone;
    asked.trace = NULL;
    char *text = expression ? bt_value_text(&asked, evaluate(&asked, expression)) : NULL;
    bt_diagnostics_destroy(problems);
    release(&clone);
    return text;
}
