#include "ai/nodes/planner.h"

#include "ai/base/fields.h"
#include "ai/check/lint.h"
#include "ai/core/score_table.h"
#include "ai/core/tick.h"
#include "ai/expr/evaluate.h"

/* Keeps the cost of any plan finite. */
static const double dearest_step = 1e300;

typedef struct {
    int32_t facts; // the facts at the time when the running child was chosen
} PlannerState;

static unsigned read_facts(const BtTick *tick, const BtPlannerArgs *args)
{
    unsigned facts = 0;
    for (int i = 0; i < args->problem.fact_count; i++)
        facts |= (unsigned)bt_holds(tick, args->tests[i]) << i;
    return facts;
}

/* Evaluates the facts after a child has run. Tracing is off, so that the trace keeps the facts from
 * which the plan was made. */
static unsigned read_facts_again(const BtTick *tick, const BtPlannerArgs *args)
{
    const BtTick quiet = bt_untraced(tick);
    return read_facts(&quiet, args);
}

/* Records the facts of a new plan. Tracing must not use up the tick's work budget. */
static void note_facts(const BtTick *tick, const BtPlannerArgs *args)
{
    BtTick aside = *tick;
    aside.frame = &(BtFrame){0};
    if (tick->agent.trace)
        read_facts(&aside, args);
}

static BtValue cost_of(const BtTick *tick, const BtNode *child)
{
    if (!bt_is_untried(tick, child))
        return bt_boolean(false);
    const BtStepArgs *step = child->args_as_child;
    const BtValue cost = step->cost ? bt_evaluate(tick, step->cost) : bt_number(1);
    return cost.kind == BT_NUMBER ? bt_number(fmin(cost.number, dearest_step)) : bt_unset();
}

static void note(const BtTick *tick, BtValue cell)
{
    if (tick->agent.trace)
        *bt_score_table_add_row(tick->agent.trace, tick->node) = cell;
}

static void start_score_table(const BtTick *tick, unsigned facts)
{
    if (tick->agent.trace)
        bt_score_table_clear(tick->agent.trace, tick->node);
    note(tick, bt_number(facts));
}

/* Returns the first child of the cheapest plan, or NULL. This function is not inlined, so that its
 * large working memory is off the stack while that child runs. */
BT_NOT_INLINED static const BtNode *plan(const BtTick *tick, const BtPlannerArgs *args,
                                         unsigned facts)
{
    BtProblem problem = args->problem;
    problem.start = facts;
    start_score_table(tick, facts);
    BtPlanStep *step = problem.steps;
    BT_EACH_CHILD (child, tick->agent.tree, tick->node) {
        const BtValue cost = cost_of(tick, child);
        step++->cost = cost.kind == BT_NUMBER ? cost.number : -1;
        note(tick, cost);
    }
    const BtPlan found = bt_find_plan(&problem, BT_ANY_STEPS);
    if (!bt_charge(tick, found.tried) || !found.exists)
        return NULL;
    return bt_nth_child(tick->agent.tree, tick->node, found.steps[0]);
}

/* Whether the running child may continue without a new plan. Its `needs` are tested even though the
 * facts are unchanged, because a reload may have changed the `needs`. */
static bool may_go_on(const BtTick *tick, const BtPlannerArgs *args, const BtNode *running,
                      unsigned facts)
{
    const PlannerState *state = bt_state(tick);
    return running && facts == (unsigned)state->facts &&
           bt_facts_hold(args->problem.steps[bt_child_position(tick->agent.tree, running)].needs,
                         facts);
}

static BtStatus finish(const BtTick *tick, BtStatus status)
{
    bt_remark(tick, BT_SUMMARY, 0);
    return status;
}

static BtStatus planner(BtTick *tick, const void *raw)
{
    const BtPlannerArgs *args = raw;
    PlannerState *state = bt_state(tick);
    const BtNode *running = bt_active_child(tick, tick->node);
    for (unsigned facts = read_facts(tick, args); !bt_is_out_of_work(tick); running = NULL) {
        if (bt_facts_hold(args->problem.goal, facts)) {
            start_score_table(tick, facts);
            return finish(tick, BT_SUCCESS);
        }
        const BtNode *child =
            may_go_on(tick, args, running, facts) ? running : plan(tick, args, facts);
        if (!child)
            break;
        if (running && running != child)
            bt_halt_node(tick, running);
        state->facts = (int32_t)facts;

        const BtStatus status = bt_tick_node(tick, child);
        if (status == BT_RUNNING)
            return finish(tick, BT_RUNNING);
        facts = read_facts_again(tick, args);
        const bool has_done_something =
            bt_spent_within(tick, child) || facts != (unsigned)state->facts;
        // After a step that made progress, continue on the next tick. But if the planner's last
        // child has just detached, there will be no next tick, so loop and check the goal now.
        if (status == BT_SUCCESS && has_done_something &&
            !bt_child_is(tick, BT_MARK_DETACHED, tick->node))
            return finish(tick, BT_RUNNING);
        bt_set_mark(tick->agent.mind, BT_MARK_FAILED, child->id);
        note_facts(tick, args);
    }
    return bt_is_out_of_work(tick) ? bt_fail(tick, BT_OUT_OF_WORK) : finish(tick, BT_FAILURE);
}

static BtOutlook planner_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes)
{
    const BtOutlook spends = bt_family_of(tree, node, outcomes, 0).some & BT_MAY_SPEND;
    return spends ? BT_MAY_ANYTHING : BT_MAY_FAIL | BT_MAY_SUCCEED_FREE | BT_MAY_RUN;
}

static BtScoreTableSize planner_score_table(const BtTree *tree, const BtNode *node)
{
    const int rows = BT_PLAN_FIRST_COST_ROW + bt_child_count(tree, node);
    return (BtScoreTableSize){rows, .least_rows = rows, .columns = 1};
}

#define FACT_LIST(Args, field, ...)                                                            \
    BT_PARAM(Args, field, BT_PARAM_JSON, .takes = "a list of facts, each perhaps after `not`", \
             .schema = "{'type': ['array', 'string'], 'items': {'type': 'string'}}", __VA_ARGS__)

static const BtParam step_params[] = {
    FACT_LIST(BtStepArgs, needs, .doc = "The facts that must hold before this child runs."),
    FACT_LIST(BtStepArgs, gives,
              .doc = "The facts that the planner expects to hold after this child succeeds."),
    BT_EXPRESSION(BtStepArgs, cost, .holds = BT_KINDS(BT_NUMBER),
                  .doc = "Evaluated when a plan is made; 1 if left out. If it is unset or below 0, "
                         "the child is left out of the plan."),
    {0},
};

const BtNodeType bt_planner = {
    .name = "planner",
    .signs = {"⚑", "|-"},
    .doc = "Works out the order of its children: goal-oriented action planning. It succeeds when "
           "its goal holds, and otherwise ticks the first child of the cheapest plan. With no "
           "plan, it fails.",
    .example = "`goal`: [`fed`], `facts`: { `fed`: `hp == max_hp`, `there`: `beside(food)` }, "
               "`children`: [{ `type`: `move_to`, `target`: `food`, `gives`: [`there`] }, { "
               "`type`: `eat`, `needs`: [`there`], `gives`: [`fed`] }]",
    .role = BT_COMPOSITE,
    .tick = planner,
    BT_FIELDS(
        BtPlannerArgs,
        FACT_LIST(BtPlannerArgs, goal, .required = true,
                  .doc = "The facts that it tries to make true."),
        BT_PARAM(BtPlannerArgs, facts, BT_PARAM_JSON, .required = true,
                 .takes = "an object of named expressions",
                 .schema = "{'type': 'object', 'maxProperties': 12, 'additionalProperties': "
                           "{'type': ['string', 'number', 'boolean', 'null']}}",
                 .content = BT_CONTENT_EXPRESSION, .names = BT_CONTENT_LABEL,
                 .doc = "Up to 12 named conditions. A fact is true while its expression holds.")),
    .state = (const BtStateField[]){{.name = "facts"}, {0}},
    .rules =
        &(const BtRules){
            .goes_on = "the planner looks for another way",
            .child_params = step_params,
            .child_args_size = sizeof(BtStepArgs),
            .compile = bt_planner_compile,
            .score_table = planner_score_table,
            .outcomes = planner_outcomes,
            .lint = bt_planner_lint,
            .explain_choice = bt_planner_explain_choice,
            .explain_skip = bt_planner_explain_skip,
            .summarize = bt_planner_summarize,
            .rate = bt_planner_rate,
        },
};
