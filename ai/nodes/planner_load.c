/* Reads a planner's facts, and what its children need and give. Also warns about children that no
 * plan can use. */
#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/base/token.h"
#include "ai/check/lint.h"
#include "ai/load/node_fields.h"
#include "ai/load/scope.h"
#include "ai/nodes/planner.h"

#include <string.h>

/* Returns false if any fact could not be read. */
static bool read_facts(BtLoader *loader, BtScoped facts, BtPlannerArgs *args)
{
    if (!facts.json ||
        !bt_json_expect(facts.json, BT_JSON_OBJECT, "\"facts\"", loader->diagnostics))
        return false;
    BT_EACH_JSON (fact, facts.json) {
        if (fact->type == BT_JSON_NULL)
            continue;
        if (args->problem.fact_count == BT_MAX_FACTS) {
            bt_error(loader->diagnostics, fact->name_at, "a planner may have at most %d facts",
                     BT_MAX_FACTS);
            return false;
        }
        args->names[args->problem.fact_count] = fact->name;
        args->tests[args->problem.fact_count++] = bt_read_expression(
            loader, (BtScoped){.json = fact, .scope = facts.scope}, fact->name, 0);
    }
    return true;
}

/* The fact's bit, or 0. */
static unsigned find_fact(const BtPlannerArgs *args, const char *name)
{
    for (int i = 0; i < args->problem.fact_count; i++) {
        if (strcmp(args->names[i], name) == 0)
            return 1U << i;
    }
    return 0;
}

static void add_fact(BtLoader *loader, const BtPlannerArgs *args, const BtJson *json,
                     BtFacts *facts)
{
    if (!json || !bt_json_expect(json, BT_JSON_STRING, "a fact's name", loader->diagnostics))
        return;
    const BtToken first = bt_token_next(json->text);
    const bool is_denied =
        !find_fact(args, json->text) && (bt_token_is(first, "not") || bt_token_is(first, "!"));
    const char *name = is_denied ? bt_token_next(first.start + first.length).start : json->text;
    const unsigned bit = find_fact(args, name);
    if (!bit) {
        BtSuggestion suggestion = bt_suggestion_for(name);
        for (int i = 0; i < args->problem.fact_count; i++)
            bt_suggestion_offer(&suggestion, args->names[i]);
        if (suggestion.best)
            bt_report_unknown(loader->diagnostics, json->at, "fact", &suggestion);
        else
            bt_error(loader->diagnostics, json->at,
                     "no fact \"%s\"; name its expression in the planner's \"facts\"", name);
    } else if ((facts->mask & bit) && ((facts->truths & bit) == 0) != is_denied) {
        bt_error(loader->diagnostics, json->at, "this list has both \"%s\" and \"not %s\"", name,
                 name);
    }
    facts->mask = (uint16_t)(facts->mask | bit);
    facts->truths = (uint16_t)(facts->truths | (is_denied ? 0 : bit));
}

/* A single name is read as a list of one. */
static BtFacts read_list(BtLoader *loader, const BtPlannerArgs *args, BtNodeId node,
                         const char *field)
{
    const BtScoped list = bt_scoped_field(loader, loader->nodes.items[node], field);
    BtFacts facts = {0};
    if (!list.json || list.json->type != BT_JSON_ARRAY) {
        add_fact(loader, args, list.json, &facts);
    } else if (bt_loader_charge(loader, list.json)) {
        BT_EACH_JSON (item, list.json)
            add_fact(loader, args,
                     bt_resolve(loader, (BtScoped){.json = item, .scope = list.scope}).json,
                     &facts);
    }
    return facts;
}

void bt_planner_compile(BtLoader *loader, const BtNode *planner, void *raw)
{
    BtPlannerArgs *args = raw;
    if (bt_child_count(loader->tree, planner) > BT_MAX_STEPS) {
        bt_error(loader->diagnostics, loader->tree->sources[planner->id].where,
                 "a planner may have at most %d children", BT_MAX_STEPS);
        return;
    }
    if (!read_facts(loader, bt_scoped_field(loader, loader->nodes.items[planner->id], "facts"),
                    args))
        return;
    args->problem.goal = read_list(loader, args, planner->id, "goal");
    if (args->goal && args->goal->type == BT_JSON_ARRAY && !args->goal->first)
        bt_error(loader->diagnostics, args->goal->at, "\"goal\" needs at least one fact");
    BT_EACH_CHILD (child, loader->tree, planner) {
        const BtStepArgs *written = child->args_as_child;
        BtPlanStep *step = &args->problem.steps[args->problem.step_count++];
        if (written->needs)
            step->needs = read_list(loader, args, child->id, "needs");
        if (written->gives)
            step->gives = read_list(loader, args, child->id, "gives");
    }
}

/* Packs `facts` into one word: the low bits mark true facts, and the high bits false facts. */
static uint32_t literals(BtFacts facts)
{
    return facts.truths | (uint32_t)(facts.mask & ~facts.truths) << BT_MAX_FACTS;
}

/* The facts worth achieving, packed as by literals(): the goal, the `needs` of the children that
 * contribute to the goal, the `needs` of the children that meet those, and so on. */
static uint32_t wanted_literals(const BtProblem *problem)
{
    uint32_t wanted = literals(problem->goal);
    for (int round = 0; round < problem->step_count; round++) {
        for (int i = 0; i < problem->step_count; i++) {
            if (literals(problem->steps[i].gives) & wanted)
                wanted |= literals(problem->steps[i].needs);
        }
    }
    return wanted;
}

void bt_planner_lint(BtLinter *linter, const BtNode *planner)
{
    // Skip a subtree that is checked without its caller, which may pass in the facts.
    if (linter->host->is_fragment)
        return;
    const BtProblem *problem = &((const BtPlannerArgs *)planner->args)->problem;
    const uint32_t wanted = wanted_literals(problem);
    const BtPlanStep *step = problem->steps;
    BT_EACH_CHILD (child, linter->tree, planner) {
        double cost = 0;
        if (!(literals(step++->gives) & wanted))
            bt_lint_warn(linter, child, BT_WARN_UNREACHABLE,
                         "%s can be in no plan, because it gives nothing that leads to the goal; "
                         "add to its \"gives\"",
                         bt_lint_mention(linter, child));
        else if (bt_written_number(linter->tree->terms.items,
                                   ((const BtStepArgs *)child->args_as_child)->cost, &cost) &&
                 cost < 0)
            bt_lint_warn(linter, child, BT_WARN_UNREACHABLE,
                         "%s can be in no plan, because its \"cost\" is below 0; raise that, or "
                         "switch it \"off\"",
                         bt_lint_mention(linter, child));
    }
}
