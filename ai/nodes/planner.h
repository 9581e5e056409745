/* The planner node, shared by the files that load, tick and explain it. */
#ifndef BT_NODES_PLANNER_H
#define BT_NODES_PLANNER_H

#include "ai/core/tree.h"
#include "ai/nodes/plan_search.h"

typedef struct {
    const struct BtJson *goal;
    const struct BtJson *facts;

    const char *names[BT_MAX_FACTS];
    BtExpr tests[BT_MAX_FACTS];
    BtProblem problem; // the start state and the costs are filled in on each tick
} BtPlannerArgs;

typedef struct {
    const struct BtJson *needs;
    const struct BtJson *gives;
    BtExpr cost;
} BtStepArgs;

/* The rows of a planner's score table, which is its storage in the trace. Each row is one value:
 * first the facts of the latest plan, then each child's cost. A cost is false if the child was
 * excluded from this run, and unset if it was not a number. */
enum {
    BT_PLAN_FACTS_ROW,
    BT_PLAN_FIRST_COST_ROW,
};

/* Hooks for BtRules. */
void bt_planner_compile(BtLoader *loader, const BtNode *planner, void *raw);
void bt_planner_lint(BtLinter *linter, const BtNode *planner);
void bt_planner_summarize(BtText *out, const BtAgent *agent, const BtNode *planner, BtStyle style);
void bt_planner_explain_choice(BtFact *grounds, const BtAgent *agent, const BtNode *child);
BtFact *bt_planner_explain_skip(BtFact *to, const BtAgent *agent, const BtNode *child);
void bt_planner_rate(BtText *out, const BtAgent *agent, const BtNode *child);

#endif
