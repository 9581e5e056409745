/* A tree never changes, so a question is compiled into a stand-in that borrows its nodes. */
#include "ai/base/json.h"
#include "ai/explain/wording.h"
#include "ai/expr/codegen.h"
#include "ai/expr/evaluate.h"
#include "ai/expr/kinds.h"
#include "ai/expr/parse.h"
#include "ai/load/loader.h"

#include <stdlib.h>

static BtExpr compile(BtTree *stand_in, BtRegistry *registry, const BtJson *question,
                      BtDiagnostics *diagnostics)
{
    stand_in->keys.items =
        bt_duplicate(stand_in->keys.items, stand_in->keys.count, sizeof(BtKeyInfo));
    stand_in->terms.items = bt_duplicate(stand_in->terms.items, 1, sizeof(BtTerm));
    stand_in->terms.count = stand_in->terms.capacity = 1;
    stand_in->arena = (BtArena){0};

    const int errors = bt_diagnostics_errors(diagnostics);
    BtLoader loader = {.registry = registry, .tree = stand_in, .diagnostics = diagnostics};
    const BtDocument file = {.path = (char *)question->at.path};
    const BtExpr expression =
        bt_parse_expression(&loader, (BtScoped){question, &(BtScope){.file = &file}, false});
    bt_check_terms(&loader);
    bt_arena_release(&loader.scratch);
    if (bt_diagnostics_errors(diagnostics) > errors)
        return 0;
    bt_generate_code(stand_in);
    return expression;
}

static void release(BtTree *stand_in)
{
    bt_free(stand_in->keys.items);
    bt_free(stand_in->terms.items);
    bt_arena_release(&stand_in->arena);
}

static BtValue evaluate(const BtAgent *asked, BtExpr expression)
{
    return bt_evaluate(&(BtTick){.agent = *asked, .frame = &(BtFrame){0}}, expression);
}

bool bt_query_check(BtRegistry *registry, const BtTree *tree, const BtJson *question,
                    BtDiagnostics *diagnostics)
{
    BtTree stand_in = *tree;
    const BtExpr expression = compile(&stand_in, registry, question, diagnostics);
    release(&stand_in);
    return expression != 0;
}

bool bt_query_holds(BtRegistry *registry, const BtAgent *agent, const BtJson *question,
                    char **reason)
{
    BtTree stand_in = *agent->tree;
    BtDiagnostics *ignored = bt_diagnostics_create();
    const BtExpr expression = compile(&stand_in, registry, question, ignored);
    BtAgent asked = *agent;
    asked.tree = &stand_in;
    asked.trace = reason ? bt_trace_create(&stand_in) : NULL;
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
    release(&stand_in);
    return holds;
}

char *bt_query_text(BtRegistry *registry, const BtAgent *agent, const BtJson *question)
{
    BtTree stand_in = *agent->tree;
    BtDiagnostics *problems = bt_diagnostics_create();
    const BtExpr expression = compile(&stand_in, registry, question, problems);
    BtAgent asked = *agent;
    asked.tree = &stand_in;
    asked.trace = NULL;
    char *text = expression ? bt_value_text(&asked, evaluate(&asked, expression)) : NULL;
    bt_diagnostics_destroy(problems);
    release(&stand_in);
    return text;
}
