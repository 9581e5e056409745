/* Puts a planner's plan into words. The trace keeps only the facts and the costs, so each plan is
 * computed again from them. */
#include "ai/base/numbers.h"
#include "ai/core/score_table.h"
#include "ai/explain/describe.h"
#include "ai/explain/reasons.h"
#include "ai/explain/wording.h"
#include "ai/nodes/planner.h"

enum {
    MOST_ABSENCES = 3, // an explanation lists at most this many children that the plan left out
};

/* The inputs of the planner's latest search, as recovered from the trace. */
typedef struct {
    const BtAgent *agent;
    const BtNode *planner;
    const BtPlannerArgs *args;
    BtProblem problem;
    bool is_known; // false after a reload, until the planner makes a new plan
} Planning;

static BtValue noted_cost(const Planning *planning, int position)
{
    const BtTrace *trace = planning->agent->trace;
    const int row = BT_PLAN_FIRST_COST_ROW + position;
    return row < bt_score_table_rows(trace, planning->planner)
               ? *bt_score_table_row(trace, planning->planner, row)
               : bt_unset();
}

static Planning recall(const BtAgent *agent, const BtNode *planner)
{
    const BtPlannerArgs *args = planner->args;
    Planning planning = {agent, planner, args, args->problem,
                         bt_score_table_rows(agent->trace, planner) > 0};
    const double facts =
        bt_cell_number(*bt_score_table_row(agent->trace, planner, BT_PLAN_FACTS_ROW));
    planning.problem.start =
        facts > 0 && facts < 1 << args->problem.fact_count ? (unsigned)facts : 0;
    for (int i = 0; i < args->problem.step_count; i++) {
        const BtValue cost = noted_cost(&planning, i);
        planning.problem.steps[i].cost = cost.kind == BT_NUMBER ? cost.number : -1;
    }
    return planning;
}

static const BtNode *step_node(const Planning *planning, int position)
{
    return bt_nth_child(planning->agent->tree, planning->planner, position);
}

static void describe_facts(BtText *out, const Planning *planning, BtFacts facts)
{
    const char *separator = "";
    for (int i = 0; i < planning->problem.fact_count; i++) {
        if (!(facts.mask >> i & 1))
            continue;
        bt_text_format(out, "%s\"%s%s\"", separator, facts.truths >> i & 1 ? "" : "not ",
                       planning->args->names[i]);
        separator = " and ";
    }
}

static void describe_steps(BtText *out, const Planning *planning, const BtPlan *plan, BtStyle style)
{
    for (int i = 0; i < bt_min(plan->length, BT_LISTED_STEPS); i++) {
        const BtNodeId step = step_node(planning, plan->steps[i])->id;
        bt_text_add(out, i == 0 ? "" : style == BT_STYLE_FULL ? ", then " : " > ");
        (style == BT_STYLE_FULL ? bt_mention_node : bt_describe_node)(out, planning->agent->tree,
                                                                      step);
    }
    if (plan->length > BT_LISTED_STEPS)
        bt_text_format(out, " and %d more", plan->length - BT_LISTED_STEPS);
    bt_text_format(out, style == BT_STYLE_FULL ? ", at a cost of %.4g" : " = %.4g", plan->cost);
}

/* Describes why a child without a cost was left out of the plan. */
static void describe_absence(BtText *out, const Planning *planning, int position)
{
    const BtAgent *agent = planning->agent;
    const BtNode *child = step_node(planning, position);
    const BtValue cost = noted_cost(planning, position);
    const BtReport report = bt_trace_report(agent->trace, child->id);
    const BtExpr formula = ((const BtStepArgs *)child->args_as_child)->cost;
    if (cost.kind == BT_NUMBER) {
        bt_text_format(out, "its cost, %.4g, was below 0", cost.number);
        if (!bt_written_number(agent->tree->terms.items, formula, &(double){0})) {
            bt_text_add(out, ": ");
            bt_describe_condition(out, agent, formula, BT_STYLE_FULL);
        }
    } else if (cost.kind == BT_UNSET) {
        bt_text_add(out, "its cost had no number: ");
        bt_describe_condition(out, agent, formula, BT_STYLE_FULL);
    } else if (bt_is_detached(agent, child->id)) {
        bt_text_add(out, child->is_off ? "it is switched off" : "it is detached");
    } else if (bt_has_just_failed(agent, child)) {
        bt_describe_reasons(out, agent, child);
    } else if (report.event == BT_EVENT_SUCCEEDED) {
        bt_text_format(out, "%s it succeeded for free and changed no fact",
                       bt_when_text(agent, report.turn).text);
    } else {
        bt_text_add(out, "it had failed earlier in this run");
        if (bt_has_failed(bt_latest_visit(agent->trace, child))) {
            bt_text_add(out, ": ");
            bt_describe_reasons(out, agent, child);
        }
    }
}

/* The facts that the children could make true, and those they could make false, assuming that no
 * step undoes another. Each has one bit for each fact. */
typedef struct {
    unsigned may_be_true, may_be_false;
} Reach;

static BtFacts beyond(Reach reach, BtFacts wanted)
{
    const unsigned missing = (wanted.truths & ~reach.may_be_true) |
                             (wanted.mask & ~(unsigned)wanted.truths & ~reach.may_be_false);
    const unsigned first = missing & -missing;
    return (BtFacts){(uint16_t)first, (uint16_t)(wanted.truths & first)};
}

static Reach reach_of(const BtProblem *problem)
{
    Reach reach = {problem->start, ~problem->start};
    for (int round = 0; round < problem->step_count; round++) {
        for (const BtPlanStep *step = problem->steps; step < problem->steps + problem->step_count;
             step++) {
            if (step->cost < 0 || beyond(reach, step->needs).mask)
                continue;
            reach.may_be_true |= step->gives.truths;
            reach.may_be_false |= step->gives.mask & ~(unsigned)step->gives.truths;
        }
    }
    return reach;
}

/* The position of the first child whose `gives` includes `fact`, or -1. It skips the children whose
 * bits are set in `seen`. */
static int giver_of(const BtProblem *problem, BtFacts fact, uint32_t seen)
{
    for (int i = 0; i < problem->step_count; i++) {
        const BtFacts gives = problem->steps[i].gives;
        if (!(seen >> i & 1) && (gives.mask & fact.mask) && bt_facts_hold(fact, gives.truths))
            return i;
    }
    return -1;
}

/* Describes steps that wait for each other: for each step, the fact that it gives and the fact that
 * it needs. */
static void describe_circle(BtText *out, const Planning *planning, BtFacts lack)
{
    const BtProblem *problem = &planning->problem;
    const Reach reach = reach_of(problem);
    bt_text_add(out, "its steps wait for each other");
    uint32_t seen = 0;
    for (int giver; (giver = giver_of(problem, lack, seen)) >= 0 && problem->steps[giver].cost >= 0;
         seen |= UINT32_C(1) << giver) {
        bt_text_add(out, seen ? "; " : ": ");
        bt_mention_node(out, planning->agent->tree, step_node(planning, giver)->id);
        bt_text_add(out, " gives ");
        describe_facts(out, planning, lack);
        lack = beyond(reach, problem->steps[giver].needs);
        bt_text_add(out, " but needs ");
        describe_facts(out, planning, lack);
    }
}

/* Traces `wanted` back to a fact that no child can give. Returns false if no fact is missing. */
static bool describe_lack(BtText *out, const Planning *planning, BtFacts wanted, BtStyle style)
{
    const BtProblem *problem = &planning->problem;
    const Reach reach = reach_of(problem);
    BtFacts lack = beyond(reach, wanted);
    if (!lack.mask)
        return false;
    uint32_t seen = 0;
    int needer = -1;
    for (int giver; (giver = giver_of(problem, lack, seen)) >= 0 && problem->steps[giver].cost >= 0;
         needer = giver) {
        seen |= UINT32_C(1) << giver;
        lack = beyond(reach, problem->steps[giver].needs);
    }
    const bool is_circular =
        giver_of(problem, lack, ~seen) >= 0 && giver_of(problem, lack, seen) < 0;
    if (is_circular && style != BT_STYLE_COLUMN) {
        describe_circle(out, planning, beyond(reach, wanted));
        return true;
    }
    bt_text_add(out, "nothing could give ");
    describe_facts(out, planning, lack);
    if (style == BT_STYLE_COLUMN)
        return true;
    if (needer >= 0) {
        bt_text_add(out, ", which ");
        bt_mention_node(out, planning->agent->tree, step_node(planning, needer)->id);
        bt_text_add(out, " needs");
    }
    int told = 0;
    for (int giver; (giver = giver_of(problem, lack, seen)) >= 0; seen |= UINT32_C(1) << giver) {
        if (problem->steps[giver].cost >= 0 || told++ >= MOST_ABSENCES)
            continue;
        bt_text_add(out, "; ");
        bt_mention_node(out, planning->agent->tree, step_node(planning, giver)->id);
        bt_text_add(out, " was left out, as ");
        describe_absence(out, planning, giver);
    }
    return true;
}

/* Says that the plan is from an earlier turn, if so. Costs are not evaluated again while a step
 * runs and the facts are unchanged. */
static void add_age(BtText *out, const Planning *planning, const BtPlan *plan)
{
    const BtReport first =
        bt_trace_report(planning->agent->trace, step_node(planning, plan->steps[0])->id);
    if (first.since > 0 && first.since < first.turn)
        bt_text_add(out, ", when it last planned");
}

static void describe_planning(BtText *out, const Planning *planning, BtStyle style)
{
    const BtPlan plan = bt_find_plan(&planning->problem, BT_ANY_STEPS);
    const bool is_full = style == BT_STYLE_FULL;
    if (!planning->is_known) {
        bt_text_add(out, is_full ? "it kept to the plan that it had before the reload" : "");
    } else if (plan.exists && plan.length == 0) {
        bt_text_add(out, "its goal, ");
        describe_facts(out, planning, planning->problem.goal);
        bt_text_add(out, is_full ? ", held" : ", holds");
    } else if (plan.exists) {
        if (is_full) {
            bt_text_add(out, "its plan for ");
            describe_facts(out, planning, planning->problem.goal);
            bt_text_add(out, " was ");
        }
        describe_steps(out, planning, &plan, style);
        if (is_full)
            add_age(out, planning, &plan);
    } else {
        bt_text_add(out, is_full ? "there was no plan: " : "");
        if (!describe_lack(out, planning, planning->problem.goal, style))
            bt_text_add(out, "its children undo what the goal, or another of them, needs");
    }
}

void bt_planner_summarize(BtText *out, const BtAgent *agent, const BtNode *planner, BtStyle style)
{
    const Planning planning = recall(agent, planner);
    describe_planning(out, &planning, style);
}

static void say_choice(BtText *out, const BtAgent *agent, const BtFact *ruling)
{
    const BtNode *child = bt_node_at(agent->tree, ruling->node);
    const Planning planning = recall(agent, bt_parent_of(agent->tree, child));
    const BtPlan plan = bt_find_plan(&planning.problem, BT_ANY_STEPS);
    if (!planning.is_known || (plan.length > 0 && step_node(&planning, plan.steps[0]) == child))
        describe_planning(out, &planning, BT_STYLE_FULL);
    else
        bt_text_add(out, "it was first in a plan that was then made anew");
}

/* Adds the decision about `child`, with the latest values of the planner's facts as details. */
static BtFact *add_planners_ruling(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    const BtNode *planner = bt_parent_of(agent->tree, child);
    const BtPlannerArgs *args = planner->args;
    BtFact *ruling = bt_add_ruling(to, agent, child, BT_CAUSE_RAN, NULL, NULL);
    BtFact tests = {0};
    for (int i = 0; i < args->problem.fact_count; i++)
        bt_add_tests(&tests, agent, planner, args->tests[i]);
    bt_move_causes(ruling, BT_FACT_DETAIL, &tests);
    return ruling;
}

/* The child's position in the plan, from 1, or 0 if it is not in the plan. */
static int place_in(const BtPlan *plan, int position)
{
    for (int i = 0; i < bt_min(plan->length, BT_LISTED_STEPS); i++) {
        if (plan->steps[i] == position)
            return i + 1;
    }
    return 0;
}

static void describe_rival_plan(BtText *out, const Planning *planning, const BtPlan *plan,
                                int position)
{
    const BtPlan rival = bt_find_plan(&planning->problem, position);
    if (!rival.exists) {
        bt_text_add(out, "no plan with it reaches the goal");
        BtText lack = {0};
        if (describe_lack(&lack, planning, planning->problem.steps[position].needs, BT_STYLE_FULL))
            bt_text_format(out, ": %s", lack.chars);
        bt_text_release(&lack);
        return;
    }
    bt_text_add(out, "the best plan with it was ");
    describe_steps(out, planning, &rival, BT_STYLE_FULL);
    bt_text_add(out, ", against ");
    describe_steps(out, planning, plan, BT_STYLE_FULL);
    if (rival.cost == plan->cost)
        bt_text_add(out, rival.length > plan->length ? ", which is shorter"
                                                     : ", which comes first in the file");
    add_age(out, planning, plan);
}

static void say_dropped(BtText *out, const BtAgent *agent, const BtFact *ruling)
{
    const BtNode *dropped = bt_node_at(agent->tree, ruling->other);
    const Planning planning = recall(agent, bt_parent_of(agent->tree, dropped));
    const BtPlan plan = bt_find_plan(&planning.problem, BT_ANY_STEPS);
    const int position = bt_child_position(agent->tree, dropped);
    bt_text_add(out, "this new plan interrupted ");
    bt_mention_node(out, agent->tree, dropped->id);
    if (!planning.is_known || plan.length == 0 || planning.problem.steps[position].cost < 0 ||
        bt_find_plan(&planning.problem, position).exists)
        return;
    bt_text_add(out, ", as ");
    describe_rival_plan(out, &planning, &plan, position);
}

static void say_excluded(BtText *out, const BtAgent *agent, const BtFact *ruling)
{
    const BtNode *excluded = bt_node_at(agent->tree, ruling->other);
    const Planning planning = recall(agent, bt_parent_of(agent->tree, excluded));
    bt_mention_node(out, agent->tree, excluded->id);
    bt_text_add(out, " was left out, as ");
    describe_absence(out, &planning, bt_child_position(agent->tree, excluded));
}

void bt_planner_explain_choice(BtFact *grounds, const BtAgent *agent, const BtNode *child)
{
    add_planners_ruling(grounds, agent, child)->wording->say = say_choice;
    const BtNode *planner = bt_parent_of(agent->tree, child);
    const Planning planning = recall(agent, planner);
    BT_EACH_CHILD (sibling, agent->tree, planner) {
        const BtVisit *visit = bt_latest_visit(agent->trace, sibling);
        const bool is_excluded =
            planning.is_known && bt_has_failed(visit) &&
            noted_cost(&planning, bt_child_position(agent->tree, sibling)).kind == BT_BOOLEAN;
        const bool is_interrupted =
            agent->trace->history[sibling->id].halted.round == agent->trace->round;
        if (sibling == child || !(is_excluded || is_interrupted))
            continue;
        BtFact *fact = bt_add_ruling(grounds, agent, child, BT_CAUSE_RAN, sibling, NULL);
        fact->wording->say = is_excluded ? say_excluded : say_dropped;
    }
}

static void say_skip(BtText *out, const BtAgent *agent, const BtFact *ruling)
{
    const BtNode *child = bt_node_at(agent->tree, ruling->node);
    const Planning planning = recall(agent, bt_parent_of(agent->tree, child));
    const BtPlan plan = bt_find_plan(&planning.problem, BT_ANY_STEPS);
    const int position = bt_child_position(agent->tree, child);
    if (ruling->culprit == child->id) {
        bt_text_add(out, "it was left out of the plan, as ");
        describe_absence(out, &planning, position);
    } else if (ruling->cause == BT_CAUSE_EARLIER_STEP_RUNNING) {
        bt_text_format(out, "it is step %d: ", place_in(&plan, position));
        describe_planning(out, &planning, BT_STYLE_FULL);
    } else if (planning.is_known && plan.exists && plan.length > 0) {
        describe_rival_plan(out, &planning, &plan, position);
    } else {
        describe_planning(out, &planning, BT_STYLE_FULL);
    }
}

BtFact *bt_planner_explain_skip(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    const Planning planning = recall(agent, bt_parent_of(agent->tree, child));
    const BtPlan plan = bt_find_plan(&planning.problem, BT_ANY_STEPS);
    const int position = bt_child_position(agent->tree, child);
    BtFact *ruling = add_planners_ruling(to, agent, child);
    ruling->wording->say = say_skip;
    ruling->cause = BT_CAUSE_NOT_PLANNED;
    ruling->culprit = child->parent;
    if (!planning.is_known || (plan.exists && plan.length == 0))
        return ruling;

    if (planning.problem.steps[position].cost < 0) {
        ruling->culprit = child->id;
    } else if (place_in(&plan, position) > 0) {
        ruling->cause = BT_CAUSE_EARLIER_STEP_RUNNING;
        ruling->culprit = ruling->other = step_node(&planning, plan.steps[0])->id;
    }
    return ruling;
}

void bt_planner_rate(BtText *out, const BtAgent *agent, const BtNode *child)
{
    const Planning planning = recall(agent, bt_parent_of(agent->tree, child));
    const BtPlan plan = bt_find_plan(&planning.problem, BT_ANY_STEPS);
    const int position = bt_child_position(agent->tree, child);
    if (!planning.is_known || (plan.exists && plan.length == 0))
        return;
    if (place_in(&plan, position) > 0)
        bt_text_format(out, "step %d, ", place_in(&plan, position));
    if (planning.problem.steps[position].cost < 0)
        bt_text_add(out, "left out");
    else
        bt_text_format(out, "cost %.3g", planning.problem.steps[position].cost);
}
