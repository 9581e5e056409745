/* The warnings, explanations and diagram arrows of a state machine. */
#include "ai/check/lint.h"
#include "ai/core/mind.h"
#include "ai/core/score_table.h"
#include "ai/explain/describe.h"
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
    // Skip a subtree that is checked without its caller, which may pass in the transitions.
    if (linter->host->is_fragment)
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

static const char *const trigger_labels[] = {
    [BT_ON_FAILURE] = "on failure", [BT_ON_SUCCESS] = "on success", [BT_ON_EVERY_TICK] = "at once"};

/* Describes transition number `number` of a state machine. The fact's node is one of that machine's
 * states. */
static void say_rule(BtText *out, const BtAgent *agent, const BtFact *fact, BtValue number)
{
    const BtMachineArgs *args =
        bt_parent_of(agent->tree, bt_node_at(agent->tree, fact->node))->args;
    const BtTransition *rule = &args->rules[(int)number.number];
    const bool has_trigger = rule->trigger != BT_ON_EVERY_TICK || !rule->condition;
    bt_text_format(out, "the rule \"%s", has_trigger ? trigger_labels[rule->trigger] : "");
    if (rule->condition) {
        bt_text_add(out, has_trigger ? ", if " : "if ");
        bt_describe_expression(out, agent->tree, rule->condition);
    }
    bt_text_add(out, "\"");
}

static void say_entry(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    say_rule(out, agent, fact, fact->values[0]);
    bt_text_add(out, " took it from ");
    bt_mention_node(out, agent->tree, fact->other);
    bt_text_add(out, " to ");
    bt_mention_node(out, agent->tree, fact->node);
    bt_add_when(out, agent, fact->turn);
}

/* Converts a score table's cell to an index below `limit`. Returns -1 if it is not such an
 * index. */
static int index_in(BtValue cell, int limit)
{
    return cell.kind == BT_NUMBER && cell.number >= 0 && cell.number < limit ? (int)cell.number
                                                                             : -1;
}

/* Adds how the machine last entered `state`, if the trace recorded that transition. */
static BtFact *add_entry(BtFact *to, const BtAgent *agent, const BtNode *state)
{
    const BtNode *machine = bt_parent_of(agent->tree, state);
    const BtMachineArgs *args = machine->args;
    const BtValue *entry =
        bt_score_table_row(agent->trace, machine, bt_child_position(agent->tree, state));
    const int rule = index_in(entry[BT_ENTRY_RULE], args->rule_count);
    const int from = index_in(entry[BT_ENTRY_FROM], machine->score_table.rows);
    BtFact *fact =
        bt_add_ruling(to, agent, state, BT_CAUSE_ANOTHER_STATE, NULL, "its state was {node}");
    if (from < 0) {
        fact->wording->brief_phrase = "its machine started in that state";
        return fact;
    }

    fact->turn = index_in(entry[BT_ENTRY_TURN], BT_LARGEST + 1);
    fact->wording->phrase = "the machine restarted in {node} {when}";
    if (rule < 0)
        return fact;
    fact->other = bt_nth_child(agent->tree, machine, from)->id;
    fact->values[0] = bt_number(rule);
    fact->wording->say = say_entry;

    // Add the rule's tests, unless a later turn evaluated them again and overwrote their values.
    const BtNote *note = bt_term_note(agent, args->rules[rule].condition, NULL);
    if (note && note->moment.turn == fact->turn && bt_value_holds(note->belief.value))
        bt_add_tests(fact, agent, machine, args->rules[rule].condition);
    return fact;
}

int bt_machine_link_taken(const BtAgent *agent, const BtNode *machine)
{
    const int current = ((const BtMachineState *)bt_state_of(agent, machine))->current;
    return index_in(bt_score_table_row(agent->trace, machine, current)[BT_ENTRY_RULE],
                    ((const BtMachineArgs *)machine->args)->rule_count);
}

static void say_way_out(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    say_rule(out, agent, fact, fact->values[0]);
    bt_text_add(out, " would have led to ");
    bt_mention_node(out, agent->tree, fact->other);
    bt_text_add(out, ", but did not hold");
}

/* Adds, as details, the rules that were tested in this tick and would have left the state. */
static void add_ways_out(BtFact *entry, const BtAgent *agent, const BtNode *state)
{
    const BtNode *machine = bt_parent_of(agent->tree, state);
    const BtMachineArgs *args = machine->args;
    const int position = bt_child_position(agent->tree, state);
    for (int i = 0; i < args->rule_count; i++) {
        const BtTransition *rule = &args->rules[i];
        const BtNote *note =
            bt_term_note(agent, rule->condition, bt_latest_visit(agent->trace, machine));
        if (!note || bt_value_holds(note->belief.value) || rule->to == position ||
            (rule->from != BT_ANY_STATE && rule->from != position))
            continue;
        BtFact *way = bt_add_ruling(entry, agent, state, BT_CAUSE_RAN,
                                    bt_nth_child(agent->tree, machine, rule->to), NULL);
        way->role = BT_FACT_DETAIL;
        way->values[0] = bt_number(i);
        way->wording->say = say_way_out;
        bt_add_tests(way, agent, machine, rule->condition);
    }
}

void bt_machine_explain_choice(BtFact *grounds, const BtAgent *agent, const BtNode *state)
{
    add_ways_out(add_entry(grounds, agent, state), agent, state);
}

static const char overruled[] = "but an earlier rule applied first: ";
static const char from_elsewhere[] = "but only from ";

/* Says why a rule did not fire. `values[0]` is the index of that rule. If an earlier rule applied
 * first, `values[1]` is the index of the earlier rule. */
static void say_unmet(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    say_rule(out, agent, fact, fact->values[0]);
    bt_text_format(out, " would lead here, %s", fact->wording->phrase);
    if (fact->wording->phrase == overruled)
        say_rule(out, agent, fact, fact->values[1]);
    else if (fact->wording->phrase == from_elsewhere)
        bt_mention_node(out, agent->tree, fact->other);
}

/* Returns why a rule did not fire, or NULL if the rule is irrelevant. `entry` is the machine's
 * latest transition. */
static const char *why_unmet(const BtAgent *agent, const BtNode *machine, int index,
                             const BtFact *entry)
{
    const BtTransition *rule = &((const BtMachineArgs *)machine->args)->rules[index];
    const BtVisit *visit = bt_latest_visit(agent->trace, machine);
    const BtNodeId from = rule->from == BT_ANY_STATE
                              ? BT_NO_NODE
                              : bt_nth_child(agent->tree, machine, rule->from)->id;
    const bool has_just_moved = entry->other != BT_NO_NODE && entry->turn == visit->ended.turn;
    const bool is_from_here = from == BT_NO_NODE || from == entry->node;
    const bool is_from_last = has_just_moved && (from == BT_NO_NODE || from == entry->other);
    const BtNote *note = bt_term_note(agent, rule->condition, visit);
    if (note &&
        bt_value_holds(note->belief.value)) // the rule fired, but the machine has since moved on
        return NULL;
    if (note)
        return is_from_here ? "and did not hold"
                            : "but only from a state that it has left, and did not hold";
    if (!is_from_here && !is_from_last)
        return NULL;

    const int applied = (int)entry->values[0].number;
    if (is_from_last && applied < index &&
        ((const BtMachineArgs *)machine->args)->rules[applied].trigger == rule->trigger)
        return overruled;
    if (!is_from_here)
        return NULL;
    return rule->trigger == BT_ON_EVERY_TICK ? "but was not asked in this tick"
           : rule->trigger == BT_ON_SUCCESS  ? "once that state succeeds"
                                             : "once that state fails";
}

static bool has_rule_between(const BtMachineArgs *args, int from, int to)
{
    for (int i = 0; i < args->rule_count; i++) {
        if (args->rules[i].to == to &&
            (args->rules[i].from == BT_ANY_STATE || args->rules[i].from == from))
            return true;
    }
    return false;
}

/* Adds why each transition to `state` did not fire. */
static void add_unmet_rules(BtFact *ruling, const BtAgent *agent, const BtNode *state,
                            const BtFact *entry, const BtFact *first_move)
{
    const BtNode *machine = bt_parent_of(agent->tree, state);
    const BtMachineArgs *args = machine->args;
    const BtNode *current = bt_node_at(agent->tree, entry->node);
    const int target = bt_child_position(agent->tree, state);
    const bool has_way = has_rule_between(args, bt_child_position(agent->tree, current), target);
    if (!has_way)
        bt_add_ruling(ruling, agent, state, BT_CAUSE_ANOTHER_STATE, current,
                      "no rule leads here from {other}")
            ->role = BT_FACT_FOLLOWS;
    for (int i = 0; i < args->rule_count; i++) {
        const BtTransition *rule = &args->rules[i];
        if (rule->to != target)
            continue;
        const BtNode *from =
            rule->from == BT_ANY_STATE ? NULL : bt_nth_child(agent->tree, machine, rule->from);
        const BtFact *move = entry;
        const char *phrase = why_unmet(agent, machine, i, move);
        if (!phrase && first_move && from && from->id == first_move->other) {
            move = first_move;
            phrase = why_unmet(agent, machine, i, move);
        }
        if (!phrase && has_way)
            continue;
        BtFact *unmet = bt_add_ruling(ruling, agent, state, BT_CAUSE_ANOTHER_STATE,
                                      phrase ? NULL : from, phrase ? phrase : from_elsewhere);
        unmet->role = BT_FACT_FOLLOWS;
        unmet->values[0] = bt_number(i);
        unmet->values[1] = phrase == overruled ? move->values[0] : bt_unset();
        unmet->wording->say = say_unmet;
        if (phrase && bt_term_note(agent, rule->condition, bt_latest_visit(agent->trace, machine)))
            bt_add_tests(unmet, agent, machine, rule->condition);
    }
}

/* Adds the transition before `entry`, if both were on this turn. Otherwise returns NULL. */
static BtFact *add_first_move(BtFact *ruling, const BtAgent *agent, const BtFact *entry)
{
    if (entry->other == BT_NO_NODE || entry->turn != ruling->turn)
        return NULL;
    BtFact *move = add_entry(NULL, agent, bt_node_at(agent->tree, entry->other));
    if (move->other != BT_NO_NODE && move->turn == entry->turn)
        return bt_fact_add(ruling, BT_FACT_FOLLOWS, move);
    bt_fact_destroy(move);
    return NULL;
}

BtFact *bt_machine_explain_skip(BtFact *to, const BtAgent *agent, const BtNode *state)
{
    const BtNode *machine = bt_parent_of(agent->tree, state);
    const int current = ((const BtMachineState *)bt_state_of(agent, machine))->current;
    const BtNode *current_state = bt_nth_child(agent->tree, machine, current);
    BtFact *ruling =
        current_state == state
            ? bt_add_ruling(to, agent, state, BT_CAUSE_DEFERRED, machine,
                            "the machine has only just moved to it, and ticks it next time")
            : bt_add_ruling(to, agent, state, BT_CAUSE_ANOTHER_STATE, current_state,
                            "the machine is in another state, {other}");
    BtFact *entry = add_entry(ruling, agent, current_state);
    entry->role = BT_FACT_DETAIL;
    if (current_state == state)
        return ruling;

    const BtVisit *visit = bt_latest_visit(agent->trace, current_state);
    const bool has_just_moved = entry->other != BT_NO_NODE && entry->turn == ruling->turn &&
                                (!visit || visit->ended.turn != ruling->turn);
    if (has_just_moved) {
        ruling->other = entry->other;
        ruling->wording->phrase = "the machine was in another state, {other}, until the tick's end";
    }
    add_unmet_rules(ruling, agent, state, entry, add_first_move(ruling, agent, entry));
    return ruling;
}

bool bt_machine_link(const BtTree *tree, const BtNode *machine, int index, BtLink *link)
{

    const BtMachineArgs *args = machine->args;
    if (index >= args->rule_count)
        return false;
    const BtTransition *rule = &args->rules[index];
    *link = (BtLink){
        .from =
            rule->from == BT_ANY_STATE ? machine->id : bt_nth_child(tree, machine, rule->from)->id,
        .to = bt_nth_child(tree, machine, rule->to)->id,
        .label = trigger_labels[rule->trigger],
        .condition = rule->condition,
        .is_asked_always = rule->trigger == BT_ON_EVERY_TICK,
    };
    return true;
}
