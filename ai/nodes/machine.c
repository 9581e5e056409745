#include "ai/nodes/machine.h"

#include "ai/core/score_table.h"
#include "ai/core/tick.h"
#include "ai/expr/evaluate.h"

static BtScoreTableSize machine_score_table(const BtTree *tree, const BtNode *machine)
{
    const int states = bt_child_count(tree, machine);
    return (BtScoreTableSize){states, .least_rows = states, .columns = BT_ENTRY_COLUMNS};
}

/* Returns true if the state changed. */
static bool move_to(const BtTick *tick, int position, BtValue rule)
{
    BtMachineState *state = bt_state(tick);
    BtTrace *trace = tick->agent.trace;
    if (position == state->current)
        return false;
    if (trace) {
        while (bt_score_table_add_row(trace, tick->node))
            continue;
        trace->score_tables[tick->node->id].turn = trace->turn;
        BtValue *entry = bt_score_table_row(trace, tick->node, position);
        entry[BT_ENTRY_RULE] = rule;
        entry[BT_ENTRY_FROM] = bt_number(state->current);
        entry[BT_ENTRY_TURN] = bt_number(tick->agent.turn);
    }
    state->current = position;
    return true;
}

/* Applies the first rule that holds. Returns true if that leads to another state. */
static bool apply_rules(BtTick *tick, const BtMachineArgs *args, BtTrigger trigger)
{
    const BtMachineState *state = bt_state(tick);
    for (int i = 0; i < args->rule_count; i++) {
        const BtTransition *rule = &args->rules[i];
        if (rule->trigger != trigger ||
            (rule->from != BT_ANY_STATE && rule->from != state->current))
            continue;
        if (rule->condition && !bt_holds(tick, rule->condition))
            continue;
        return move_to(tick, rule->to, bt_number(i));
    }
    return false;
}

static const BtNode *current_state(const BtTick *tick)
{
    const BtMachineState *state = bt_state(tick);
    return bt_nth_child(tick->agent.tree, tick->node, state->current);
}

static BtStatus state_machine(BtTick *tick, const void *raw)
{
    const BtMachineArgs *args = raw;
    const BtNode *self = tick->node;
    if (args->restart && !bt_is_resuming(tick))
        move_to(tick, 0, bt_boolean(false));

    const BtNode *before = current_state(tick);
    if (apply_rules(tick, args, BT_ON_EVERY_TICK))
        bt_halt_node(tick, before);

    // If a state finishes without spending the turn, the next state runs in the same tick. This
    // happens only once per tick, to prevent endless loops.
    BtStatus last_result = BT_FAILURE;
    for (int round = 0; round < 2; round++) {
        const BtNode *state = current_state(tick);
        BtStatus status = BT_FAILURE;
        if (!bt_child_is(tick, BT_MARK_DETACHED, state))
            status = last_result = bt_tick_node(tick, state);
        if (status == BT_RUNNING || !apply_rules(tick, args, (BtTrigger)status))
            return status;
        if (bt_spent_within(tick, state))
            break;
    }
    return bt_child_is(tick, BT_MARK_DETACHED, self) ? last_result : BT_RUNNING;
}

const BtNodeType bt_state_machine = {
    .name = "state_machine",
    .signs = {"◎", "()"},
    .doc = "A state machine whose states are its named children, starting with the first. On each "
           "tick, the machine checks the transitions that have no `on` field, and then ticks the "
           "current state. If that state finishes, the machine checks the transitions whose `on` "
           "matches the result. The machine remembers its state between runs.",
    .example =
        "`transitions`: [{ `to`: `run`, `if`: `enemy` }, { `to`: `calm`, `on`: `failure` }], "
        "`children`: [{ `type`: `wander`, `name`: `calm` }, { `type`: `flee`, `name`: `run` }]",
    .role = BT_COMPOSITE,
    .tick = state_machine,
    BT_FIELDS(BtMachineArgs,
              BT_PARAM(BtMachineArgs, transitions, BT_PARAM_JSON, .fields = bt_transition_params,
                       .schema = "{'type': 'array', 'items': '$fields'}",
                       .doc = "A list of { \"from\", \"to\", \"if\", \"on\" }, where only `to` is "
                              "required. The first one that applies is taken."),
              BT_FLAG(BtMachineArgs, restart, .fallback = "false",
                      .doc = "Begins every run in the first state.")),
    .state = (const BtStateField[]){{"current", .lasting = true, .is_child = true}, {0}},
    .rules =
        &(const BtRules){
            .goes_on = "the machine has moved on to another state",
            .compile = bt_machine_compile,
            .score_table = machine_score_table,
            .outcomes = bt_machine_outcomes,
            .lint = bt_machine_lint,
            .explain_choice = bt_machine_explain_choice,
            .explain_skip = bt_machine_explain_skip,
            .link = bt_machine_link,
            .link_taken = bt_machine_link_taken,
        },
};
