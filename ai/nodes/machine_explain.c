/* A state machine in warnings, explanations and drawings. */
#include "ai/core/mind.h"
#include "ai/core/trace.h"
#include "ai/explain/lint.h"
#include "ai/explain/outcomes.h"
#include "ai/explain/outline.h"
#include "ai/explain/reasons.h"
#include "ai/nodes/machine.h"

BtOutlook bt_machine_outcomes(const BtTree *tree, const BtNode *machine, const BtOutlook *outcomes)
{
    return bt_family_of(tree, machine, outcomes, 0).some | BT_MAY_RUN |
           (machine->can_detach ? BT_MAY_FAIL : 0);
}

static bool can_fire(const BtLinter *linter, const BtTransition *rule, const BtNode *state,
                     int position)
{
    if ((rule->from != BT_ANY_STATE && rule->from != position) ||
        bt_constant_truth(linter->tree, rule->condition) == 0)
        return false;
    if (rule->trigger == BT_ON_EVERY_TICK || state->can_detach)
        return true;
    return bt_may(linter, state, rule->trigger == BT_ON_SUCCESS ? BT_MAY_SUCCEED : BT_MAY_FAIL);
}

void bt_machine_lint(BtLinter *linter, const BtNode *machine)
{
    if (linter->host->is_fragment) // its transitions may be a parameter
        return;
    const BtMachineArgs *args = machine->args;
    const int count = bt_child_count(linter->tree, machine);
    bool *is_reached = bt_arena_allocate(&linter->scratch, count, sizeof *is_reached);
    int *queue = bt_arena_allocate(&linter->scratch, count, sizeof *queue);
    is_reached[0] = true;
    for (int done = 0, queued = 1; done < queued; done++) {
        const BtNode *state = bt_nth_child(linter->tree, machine, queue[done]);
        for (int i = 0; i < args->rule_count; i++) {
            if (!is_reached[args->rules[i].to] &&
                can_fire(linter, &args->rules[i], state, queue[done])) {
                is_reached[args->rules[i].to] = true;
                queue[queued++] = args->rules[i].to;
            }
        }
    }
    int position = 0;
    BT_EACH_CHILD (state, linter->tree, machine) {
        if (!is_reached[position++])
            bt_lint_warn(linter, state, BT_WARN_UNREACHABLE_STATE,
                         "the state %s cannot be reached; add a transition to it that can apply",
                         bt_lint_mention(linter, state));
    }
}

/* With the transition that led there in the latest tick, if one did. */
void bt_machine_explain_choice(BtText *out, const BtAgent *agent, const BtNode *state)
{
    const BtNode *machine = bt_parent_of(agent->tree, state);
    const BtMachineArgs *args = machine->args;
    const int position = bt_child_position(agent->tree, state);
    for (int i = 0; i < args->rule_count; i++) {
        const BtExpr condition = args->rules[i].condition;
        const BtNotedTerm *noted = &agent->trace->terms[condition];
        if (args->rules[i].to == position && noted->round == agent->trace->round &&
            bt_value_holds(noted->belief.value))
            bt_give_condition(out, agent, condition, agent->trace->turn);
    }
    BtText clause = {0};
    bt_text_add(&clause, "its state was ");
    bt_mention_node(&clause, agent->tree, state->id);
    bt_add_clause(out, &clause);
}

BtVerdict bt_machine_explain_skip(BtText *out, const BtAgent *agent, const BtNode *state)
{
    const BtNode *machine = bt_parent_of(agent->tree, state);
    const BtMachineArgs *args = machine->args;
    const int current = ((const BtMachineState *)bt_state_of(agent, machine))->current;
    const int position = bt_child_position(agent->tree, state);
    if (current == position) {
        bt_text_add(out, "the machine has only just moved to it, and ticks it next turn");
        return (BtVerdict){BT_CAUSE_DEFERRED, machine->id};
    }
    const BtVerdict verdict =
        bt_blame(out, agent, BT_CAUSE_ANOTHER_STATE, "the machine is in another state, ",
                 bt_nth_child(agent->tree, machine, current));
    for (int i = 0; i < args->rule_count; i++) {
        const BtExpr condition = args->rules[i].condition;
        const BtNotedTerm *noted = &agent->trace->terms[condition];
        if (args->rules[i].to != position || noted->round != agent->trace->round ||
            bt_value_holds(noted->belief.value))
            continue;
        bt_text_add(out, "; it did not move here, as ");
        bt_describe_condition(out, agent, condition, BT_STYLE_FULL);
    }
    return verdict;
}

bool bt_machine_link(const BtTree *tree, const BtNode *machine, int index, BtLink *link)
{
    static const char *const labels[] = {[BT_ON_FAILURE] = "on failure",
                                         [BT_ON_SUCCESS] = "on success",
                                         [BT_ON_EVERY_TICK] = "at once"};
    const BtMachineArgs *args = machine->args;
    if (index >= args->rule_count)
        return false;
    const BtTransition *rule = &args->rules[index];
    *link = (BtLink){
        .from =
            rule->from == BT_ANY_STATE ? machine->id : bt_nth_child(tree, machine, rule->from)->id,
        .to = bt_nth_child(tree, machine, rule->to)->id,
        .label = labels[rule->trigger],
        .condition = rule->condition,
    };
    return true;
}
