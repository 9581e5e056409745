/* Explains why one node ran, or why it did not. */
#include "ai/base/numbers.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"
#include "ai/explain/wording.h"

/* Marks `fact` as the one that answers the question. */
static BtFact *settling(BtFact *fact)
{
    fact->wording->is_subject = true;
    fact->obstacle = fact;
    return fact;
}

static void take_verdict(BtFact *answer, const BtFact *inner)
{
    answer->obstacle = inner->obstacle;
    answer->cause = inner->cause;
    answer->culprit = inner->culprit;
}

static BtFact *judge_failed(const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    BtFact *result = bt_add_outcome(NULL, agent, node, visit);
    const bool is_latest = visit == bt_latest_visit(agent->trace, node);
    const BtNode *origin =
        is_latest ? bt_node_at(agent->tree, bt_failure_origin(agent, node->id)) : node;
    const bool was_tried = bt_was_called(is_latest ? bt_latest_visit(agent->trace, origin) : visit);
    result->cause = was_tried && !bt_is_guard(origin) ? BT_CAUSE_FAILED : BT_CAUSE_CONDITION_FALSE;
    result->culprit = origin->id;
    result->joiner = bt_was_called(visit) ? ", as " : ": ";
    return result;
}

static bool has_turned_failure(const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    return node->type->role == BT_DECORATOR && visit->event == BT_EVENT_SUCCEEDED &&
           bt_has_failed(bt_visit_during(agent->trace, bt_first_child(node), visit));
}

/* The leaf that gave a parent its result: the one that took the turn, or else the last that ended
 * as the parent did. */
static const BtNode *deciding_leaf(const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    const BtNode *deciding = NULL;
    BT_EACH_CHILD (child, agent->tree, node) {
        const BtVisit *childs = bt_visit_during(agent->trace, child, visit);
        const bool took_turn = deciding && bt_contains(deciding, agent->trace->decider);
        if (childs && childs->event == visit->event && !took_turn)
            deciding = child;
    }
    return !deciding || bt_is_leaf(deciding)
               ? deciding
               : deciding_leaf(agent, deciding, bt_visit_during(agent->trace, deciding, visit));
}

static BtFact *judge_ran(const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    const BtHistory *history = &agent->trace->history[node->id];
    BtFact *result = bt_add_result(NULL, agent, node, visit);
    result->cause = BT_CAUSE_RAN;
    result->joiner = ": ";
    if (visit != &history->latest)
        return result;

    if (has_turned_failure(agent, node, visit)) {
        bt_add_reasons(result, agent, node, visit);
        return result;
    }
    if (visit == bt_current_visit(agent->trace, node))
        bt_add_grounds(result, agent, node);
    bt_mark_latched(result);
    if (!bt_add_remark(result, agent, node, visit)) {
        BtFact details = {0};
        bt_add_targets(&details, agent, node);
        bt_add_workings(&details, agent, node, visit);
        bt_move_causes(result, BT_FACT_SUPPORTS, &details);
    }

    const BtNode *leaf = deciding_leaf(agent, node, visit);
    if (leaf)
        bt_add_ruling(result, agent, node, BT_CAUSE_RAN, leaf,
                      visit->event == BT_EVENT_RAN ? "within it, {other} was running"
                                                   : "within it, {other} succeeded")
            ->role = BT_FACT_FOLLOWS;
    if (bt_add_halt(result, agent, node)) {
        result->wording->phrase = "it ran";
    } else if (visit->event == BT_EVENT_RAN && history->in_run && !history->may_be_older) {
        result->values[0] = bt_number(history->began.turn);
        result->wording->phrase = "it has been running {since}";
    }
    return result;
}

static BtFact *judge_visit(const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    if (bt_has_failed(visit))
        return settling(judge_failed(agent, node, visit));
    if (bt_was_called(visit))
        return settling(judge_ran(agent, node, visit));

    return settling(bt_add_deferral(NULL, agent, node));
}

static BtFact *judge(const BtAgent *agent, const BtNode *node);

/* Explains an unvisited node. The decision was made by the nearest ancestor that was ticked. */
static BtFact *judge_unvisited(const BtAgent *agent, const BtNode *node)
{
    const BtNode *branch = node;
    while (branch->id > 0 &&
           !bt_was_called(bt_current_visit(agent->trace, bt_parent_of(agent->tree, branch))))
        branch = bt_parent_of(agent->tree, branch);

    if (branch == node)
        return settling(node->id > 0 ? bt_add_skip(NULL, agent, node)
                                     : bt_add_ruling(NULL, agent, node, BT_CAUSE_NOT_TICKED, NULL,
                                                     "the tree was not ticked"));
    BtFact *inner = judge(agent, branch);
    if (inner->cause == BT_CAUSE_NOT_TICKED)
        return inner;
    BtFact *within =
        bt_add_ruling(NULL, agent, node, inner->cause, branch, "it lies within {other}");
    within->joiner = "; as for that, ";
    take_verdict(within, bt_fact_add(within, BT_FACT_DECIDES, inner));
    return within;
}

/* Explains what happened to the node in the latest pass from the root. */
static BtFact *judge(const BtAgent *agent, const BtNode *node)
{
    if (node->is_off)
        return settling(bt_add_ruling(NULL, agent, node, BT_CAUSE_DETACHED, NULL,
                                      agent->tree->sources[node->id].is_off
                                          ? "it is switched off"
                                          : "all that it could do is switched off"));
    const BtVisit *visit = bt_current_visit(agent->trace, node);
    if (visit)
        return judge_visit(agent, node, visit);

    if (bt_is_detached(agent, node->id)) {
        BtFact *ruling = bt_add_ruling(NULL, agent, node, BT_CAUSE_DETACHED, NULL,
                                       "it was detached {when}, as a limit had used up its runs");
        ruling->turn = bt_detached_on(agent, node);
        return settling(ruling);
    }
    BtFact *answer = judge_unvisited(agent, node);
    if (agent->trace->history[node->id].halted.round == agent->trace->round)
        answer->wording->preface = "it was interrupted: ";
    return answer;
}

/* An earlier visit on this turn whose result differs from the latest one, or NULL. */
static const BtVisit *earlier_visit(const BtAgent *agent, const BtNode *node)
{
    const BtHistory *history = &agent->trace->history[node->id];
    const BtVisit *current = bt_current_visit(agent->trace, node);
    const BtVisit *earlier =
        (current && current == &history->latest) || !bt_was_called(&history->latest)
            ? &history->earlier
            : &history->latest;
    if (node->service != BT_NO_NODE || (current && current == &history->earlier) ||
        earlier->ended.round <= agent->trace->blank_round ||
        earlier->ended.turn != agent->trace->turn || !bt_was_called(earlier))
        return NULL;
    return current && bt_status_of(current->event) == bt_status_of(earlier->event) &&
                   bt_was_called(current)
               ? NULL
               : earlier;
}

static BtFact *judge_whole_turn(const BtAgent *agent, const BtNode *node)
{
    BtFact *last = judge(agent, node);
    const BtVisit *earlier = earlier_visit(agent, node);
    if (!earlier)
        return last;

    BtFact *first = judge_visit(agent, node, earlier);
    bt_fact_add(first, BT_FACT_FOLLOWS, last);
    const BtVisit *walk = bt_current_visit(agent->trace, bt_node_at(agent->tree, 0));
    if (earlier->ended.round != agent->trace->round) {
        first->wording->activation = earlier->activation;
        last->wording->activation = agent->trace->activation;
    } else if (walk && walk->first_step > earlier->ended.step) {
        last->wording->preface = "then its tree began again, and ";
    } else {
        last->wording->preface = "then it was come to again, and ";
    }
    if (first->wording->activation > 0 || last->cause == BT_CAUSE_RAN)
        take_verdict(first, last);
    return first;
}

/* Adds the nodes that can set the key of the fact `unset`. If there is only one, the answer also
 * says what happened to that node. */
static void add_setters(BtFact *unset, const BtAgent *agent)
{
    BT_LIST(const BtNode *) setters = {0};
    for (BtNodeId id = 0; id < agent->tree->nodes.count; id++) {
        if (bt_sets_key(agent->tree, bt_node_at(agent->tree, id), unset->key))
            *BT_PUSH(setters) = bt_node_at(agent->tree, id);
    }
    unset->wording->has_no_setter = setters.count == 0;
    for (int i = 0; i < setters.count; i++) {
        BtFact *setter = bt_fact_create("setter", agent->trace->turn, NULL);
        setter->node = setters.items[i]->id;
        setter->joiner = ", and ";
        setter->wording->phrase = setters.count == 1 ? "only {node} sets it" : "{node} sets it";
        bt_fact_add(setter, BT_FACT_DECIDES, judge(agent, setters.items[i]));
        bt_fact_add(unset, setters.count == 1 ? BT_FACT_FOLLOWS : BT_FACT_DETAIL, setter);
    }
    bt_free(setters.items);
}

/* `is_told` flags the keys that are already explained, so that no key is explained twice. */
static void explain_unset_keys(BtFact *fact, const BtAgent *agent, bool is_failure, bool *is_told)
{
    if (fact->event != BT_EVENT_NONE)
        is_failure = bt_status_of(fact->event) == BT_FAILURE;
    is_failure |= fact->kind == BT_FACT_RULING && fact->cause == BT_CAUSE_EARLIER_STEP_FAILED;
    BT_EACH_CAUSE (cause, fact) {
        if (cause->role != BT_FACT_DETAIL)
            explain_unset_keys(cause, agent, is_failure, is_told);
    }
    const BtKeyInfo *info = &agent->tree->keys.items[fact->key];
    if (!is_failure || fact->kind != BT_FACT_KEY || fact->belief.value.kind != BT_UNSET ||
        fact->wording->is_negated || info->host || info->is_shared || is_told[fact->key])
        return;
    is_told[fact->key] = true;
    const bool was_never_set = fact->belief.source == BT_SOURCE_FIRST_VALUE && !info->table;
    if (!bt_add_choice_of(fact, agent, fact->key, &fact->belief) && was_never_set)
        add_setters(fact, agent);
}

void bt_explain_unset_keys(BtFact *answer, const BtAgent *agent)
{
    bool *is_told = bt_allocate(agent->tree->keys.count, sizeof *is_told);
    explain_unset_keys(answer, agent, false, is_told);
    bt_free(is_told);
}

BtFact *bt_why_node(const BtAgent *agent, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return bt_fact_create("excuse", agent->turn, bt_duplicate_text("there is no such node"));
    const BtNode *subject = bt_node_at(agent->tree, node);
    const bool needs_tick = !subject->is_off && subject->service == BT_NO_NODE;
    BtFact *excuse = bt_excuse(agent, needs_tick ? "the tree was not ticked" : NULL);
    if (excuse)
        return excuse;
    BtFact *answer = judge_whole_turn(agent, subject);
    bt_explain_unset_keys(answer, agent);
    return bt_put_into_words(answer, agent);
}

static BtFact *add_key_now(BtFact *to, const BtAgent *agent, BtKey key, BtBelief belief)
{
    BtFact *fact = bt_new_fact(to, BT_FACT_KEY, NULL, agent->turn);
    fact->key = key;
    fact->belief = belief;
    fact->wording->say = bt_say_key_now;
    const BtNode *writer = bt_writer_of(agent, key, &fact->belief);
    fact->other = writer ? writer->id : BT_NO_NODE;
    return fact;
}

enum {
    LISTED_ENTRIES = 100,
};

/* Adds a table's largest entries as the causes of the fact `table`. */
static void add_entries(BtFact *table, const BtAgent *agent)
{
    int count = 0;
    BtEntry *entries = bt_table_entries(agent, table->key, &count);
    for (int i = 0; i < bt_min(count, LISTED_ENTRIES); i++)
        add_key_now(table, agent, table->key, entries[i].belief)->index = entries[i].index;
    bt_free(entries);
    table->values[0] = bt_number(count);
    table->wording->say = bt_say_table_now;
    table->joiner = ": ";
}

BtFact *bt_why_entry(const BtAgent *agent, BtKey table, BtValue index)
{
    BtFact *fact = add_key_now(NULL, agent, table, bt_table_get(agent, table, index));
    fact->index = index;
    fact->wording->say = bt_say_entry_now;
    return bt_put_into_words(fact, agent);
}

BtFact *bt_why_key(const BtAgent *agent, BtKey key)
{
    if (agent->trace)
        bt_trace_digest(agent->trace);
    BtFact *fact = add_key_now(NULL, agent, key, bt_board_recall(agent, key));
    if (agent->tree->keys.items[key].table)
        add_entries(fact, agent);
    const BtKeyInfo *info = &agent->tree->keys.items[key];
    if (bt_belief_is_blank(&fact->belief) && key != BT_NO_KEY && !info->host && !info->table &&
        !info->is_shared && agent->trace && !bt_trace_is_blank(agent->trace))
        add_setters(fact, agent);
    BtFact *choice = bt_add_choice_of(fact, agent, key, &fact->belief);
    if (choice)
        choice->wording->is_subject = true;
    return bt_put_into_words(fact, agent);
}
