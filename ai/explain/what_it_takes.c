/* Answers "what would it take for this node to run?". The search removes one obstacle after another
 * from a clone of the tree, and each time ticks a copy of the agent with that clone. */
#include "ai/core/mind.h"
#include "ai/explain/clone.h"
#include "ai/explain/wording.h"
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OBSTACLES = 24,
    LONGEST_WAIT = 60, // how many chances to act an earlier step gets to finish
    MOST_WAITS = 6,    // after this many waits, skip earlier steps instead of waiting
};

/* Asks the host to assume a value for the unset keys that `fact` blames, one at a time. Stops at
 * the first assumption that the host makes, and returns it. Returns NULL if the host makes none. */
static BtFact *supply_key(const BtRehearsal *attempt, const BtFact *fact)
{
    if (fact->kind == BT_FACT_KEY)
        return fact->belief.value.kind == BT_UNSET && fact->index.kind == BT_UNSET &&
                       !fact->wording->is_negated && !fact->wording->is_old
                   ? attempt->supply(attempt->context, fact->key)
                   : NULL;
    BT_EACH_CAUSE (cause, fact) {
        BtFact *supposed = cause->role == BT_FACT_DECIDES ? supply_key(attempt, cause) : NULL;
        if (supposed)
            return supposed;
    }
    return NULL;
}

static bool flip_tests(BtTree *clone, const BtFact *obstacle)
{
    bool has_flipped = false;
    BT_EACH_CAUSE (test, obstacle) {
        if (test->role == BT_FACT_DECIDES && test->expression)
            has_flipped |= bt_force_test(clone, test->expression, !bt_value_holds(test->values[0]));
    }
    return has_flipped;
}

/* If a pick's `where` is among the obstacle's causes, makes it accept every candidate. */
static bool open_pick(BtTree *clone, const BtFact *fact)
{
    if (fact->kind == BT_FACT_REMARK) {
        const BtNode *node = bt_node_at(clone, fact->node);
        const BtRules *rules = node->type->rules;
        const BtExpr filter = rules && rules->filter_of ? rules->filter_of(node) : 0;
        return filter && strstr(fact->text, "none was kept") && bt_force_test(clone, filter, true);
    }
    BT_EACH_CAUSE (cause, fact) {
        if (cause->role == BT_FACT_DECIDES && open_pick(clone, cause))
            return true;
    }
    return false;
}

/* Removes an obstacle with the smallest change not yet tried. Returns false if none is left. */
static bool lift(BtTree *clone, const BtFact *obstacle, BtNodeId wanted)
{
    const BtNode *node = bt_node_at(clone, obstacle->node);
    if (obstacle->kind == BT_FACT_RESULT)
        return obstacle->event != BT_EVENT_FAILED &&
               (flip_tests(clone, obstacle) || bt_drop_conditions(clone, node->id));

    if (obstacle->cause == BT_CAUSE_EARLIER_STEP_FAILED && open_pick(clone, obstacle))
        return true;

    const BtNode *other = obstacle->other == BT_NO_NODE ? NULL : bt_node_at(clone, obstacle->other);
    const BtRules *rules = node->id > 0 ? bt_parent_of(clone, node)->type->rules : NULL;
    if (other && rules && !bt_contains(other, wanted)) {
        if (obstacle->cause == BT_CAUSE_OUTRANKED && rules->needs_one &&
            bt_force_result(clone, other->id, BT_FAILURE))
            return true;
        const bool is_in_the_way =
            obstacle->cause == BT_CAUSE_DEFERRED ||
            (rules->needs_all && obstacle->cause != BT_CAUSE_ALREADY_FINISHED);
        if (is_in_the_way && bt_force_result(clone, other->id, BT_SUCCESS))
            return true;
    }
    return bt_force_way(clone, node->id);
}

/* An answer has two parts if the node was visited twice in the turn: first by the real agent, and
 * then by the copy. Returns the copy's part, and frees the other. */
static BtFact *own_part(BtFact *answer)
{
    if (answer->wording->activation == 0)
        return answer;
    BtFact *last = answer->last_cause;
    BtFact **link = &answer->causes;
    while (*link != last)
        link = &(*link)->next;
    *link = NULL;
    bt_fact_destroy(answer);
    return last;
}

/* The state of the search, including the obstacles that have been removed so far. */
typedef struct {
    const BtRehearsal *host;
    BtNodeId node;
    BtTree *clone;
    BtNodeId revived[MOST_OBSTACLES]; // nodes that were off or detached, and are now enabled
    int revived_count;
    int activations;
    int waits;            // how many times the search has waited for an earlier step to finish
    const BtFact *listed; // the answer so far
} Trial;

static bool is_holdup(const BtFact *obstacle)
{
    return obstacle->cause == BT_CAUSE_DEFERRED || obstacle->cause == BT_CAUSE_EARLIER_STEP_RUNNING;
}

static bool is_same_obstacle(const BtFact *a, const BtFact *b)
{
    return a && a->node == b->node && a->cause == b->cause && a->other == b->other;
}

/* Removes the reported results of the nodes that set a key. On the copy, such a node may be a stub
 * that only pretends to succeed. */
static void drop_results_of_setters(BtFact *fact)
{
    if (fact->kind == BT_FACT_OTHER && strcmp(fact->topic, "setter") == 0)
        bt_drop_causes(fact);
    BT_EACH_CAUSE (cause, fact)
        drop_results_of_setters(cause);
}

static BtFact *how_it_fares(const Trial *trial, const BtAgent *copy)
{
    bt_trace_digest(copy->trace);
    BtFact *fared = own_part(bt_why_node(copy, trial->node));
    drop_results_of_setters(fared);
    return fared;
}

/* Gives the copy one chance to act, and returns the node's outcome. If the tree is ticked twice,
 * the first outcome is preferred, unless only the second tick could reach the node. */
static BtFact *activate(const Trial *trial, BtAgent *copy)
{
    if (trial->host->begin_go && !trial->host->begin_go(copy))
        return how_it_fares(trial, copy);

    const bool was_running = bt_is_running(copy, 0);
    const BtResult result = bt_tick(copy);
    BtFact *first = how_it_fares(trial, copy);
    if (!trial->host->ticks_again || !was_running || result.status == BT_RUNNING ||
        result.spender != BT_NO_NODE)
        return first;

    bt_tick_again(copy);
    BtFact *second = how_it_fares(trial, copy);
    const bool second_counts = second->cause == BT_CAUSE_RAN ||
                               first->cause == BT_CAUSE_ALREADY_FINISHED ||
                               first->cause == BT_CAUSE_OUTRANKED;
    bt_fact_destroy(second_counts ? first : second);
    return second_counts ? second : first;
}

/* Ticks a new copy of the agent `trial->activations` times, and then until the obstacle `holdup`
 * (if any) is gone. Returns the node's outcome, or NULL if that takes too long. */
static BtFact *try_copy(Trial *trial, const BtFact *holdup)
{
    BtAgent copy = trial->host->copy(trial->host->context);
    for (int i = 0; i < trial->revived_count; i++) {
        trial->clone->nodes.items[trial->revived[i]].is_off = false;
        bt_clear_mark(copy.mind, BT_MARK_DETACHED, trial->revived[i]);
    }
    copy.tree = trial->clone;
    copy.trace = copy.trace ? bt_trace_copy(copy.trace) : bt_trace_create(trial->clone);
    copy.trace->tree = trial->clone;

    BtFact *answer = NULL;
    for (int activation = 1; !answer && activation <= trial->activations + LONGEST_WAIT;
         activation++, copy.turn++) {
        answer = activate(trial, &copy);
        if (activation < trial->activations ||
            (holdup && is_same_obstacle(answer->obstacle, holdup))) {
            bt_fact_destroy(answer);
            answer = NULL;
        }
        trial->activations = answer ? activation : trial->activations;
    }
    bt_trace_destroy(copy.trace);
    return answer;
}

static bool is_listed(const Trial *trial, const BtFact *obstacle)
{
    BT_EACH_CAUSE (fared, trial->listed) {
        if (is_same_obstacle(fared->obstacle, obstacle))
            return true;
    }
    return false;
}

/* The node's outcome after the blocking step has had time to finish. Returns NULL, and changes
 * nothing, if waiting does not help. */
static BtFact *try_waiting(Trial *trial, const BtFact *holdup)
{
    const int activations = trial->activations;
    BtFact *later = trial->waits++ < MOST_WAITS ? try_copy(trial, holdup) : NULL;
    const BtFact *next = later ? later->obstacle : NULL;
    if (next && !is_listed(trial, next) &&
        bt_contains(bt_node_at(trial->clone, holdup->node), next->node) &&
        (next->node != holdup->node || next->kind == BT_FACT_RESULT || is_holdup(next)))
        return later;
    bt_fact_destroy(later);
    trial->activations = activations;
    return NULL;
}

/* Removes the obstacle that `fared` names, and returns the node's new outcome, or NULL. */
static BtFact *try_further(Trial *trial, BtFact *fared)
{
    const BtFact *obstacle = fared->obstacle;
    BtFact *supposed = trial->host->supply ? supply_key(trial->host, obstacle) : NULL;
    if (supposed) {
        bt_fact_add(fared, BT_FACT_FOLLOWS, supposed);
        return try_copy(trial, NULL);
    }

    // Prefer running an earlier step to skipping it, since this step may need its effects.
    const int activations = trial->activations;
    BtFact *later = is_holdup(obstacle) ? try_waiting(trial, obstacle) : NULL;
    if (later) {
        const int more = trial->activations - activations;
        bt_fact_add(
            fared, BT_FACT_FOLLOWS,
            bt_fact_create(
                "supposition", fared->turn,
                bt_format("suppose that it acted %d more time%s, up to %s, and nobody else moved",
                          more, more == 1 ? "" : "s",
                          bt_time_text(trial->clone->registry,
                                       trial->listed->turn + trial->activations - 1)
                              .text)));
        return later;
    }

    if (obstacle->cause == BT_CAUSE_DETACHED) {
        trial->revived[trial->revived_count++] = obstacle->node;
        return try_copy(trial, NULL);
    }
    return lift(trial->clone, obstacle, trial->node) ? try_copy(trial, NULL) : NULL;
}

/* The unset key that was the only reason why the node failed, or NULL. Several of the node's
 * children may have failed for that one reason. */
static const BtFact *wanted_key(const BtFact *fact)
{
    if (fact->kind != BT_FACT_RESULT)
        return fact->kind == BT_FACT_KEY && fact->belief.value.kind == BT_UNSET ? fact : NULL;
    const BtFact *wanted = NULL;
    BT_EACH_CAUSE (cause, fact) {
        if (cause->role == BT_FACT_DETAIL)
            continue;
        const BtFact *key = wanted_key(cause);
        if (!key || (wanted && wanted->key != key->key))
            return NULL;
        wanted = key;
    }
    return wanted;
}

static char *conclusion(const Trial *trial, int lifted, const BtFact *last)
{
    if (lifted == MOST_OBSTACLES && last->cause != BT_CAUSE_RAN)
        return bt_format("more than %d things stood in its way, so the search stopped", lifted);
    if (lifted == 0)
        return bt_duplicate_text(last->cause == BT_CAUSE_RAN ? "nothing stood in its way"
                                                             : "nothing kept it from being tried");
    const bool is_tried =
        last->kind == BT_FACT_RESULT && last->node == trial->node && last->event == BT_EVENT_FAILED;
    BtText text = {0};
    bt_text_format(&text, "%d thing%s stood in its way; tried on a copy, lifting %s ", lifted,
                   lifted == 1 ? "" : "s", lifted == 1 ? "that" : "those");
    if (last->cause == BT_CAUSE_RAN)
        bt_text_add(&text, "is enough");
    else if (is_tried && wanted_key(last))
        bt_text_format(&text, "has it tried, and the rest depends on what %s would hold",
                       bt_key_name(trial->clone, wanted_key(last)->key));
    else
        bt_text_add(&text,
                    is_tried ? "is not enough: it would be tried, and fail" : "is not enough");
    return bt_text_take(&text);
}

static void tell_as_last(BtFact *fared)
{
    char *text = fared->cause != BT_CAUSE_RAN ? bt_format("with no more than that, %s", fared->text)
                 : fared->event == BT_EVENT_SUCCEEDED ? bt_format("then it succeeds")
                                                      : bt_format("then it runs");
    if (fared->cause == BT_CAUSE_RAN)
        bt_drop_causes(fared);
    bt_free(fared->text);
    fared->text = text;
    fared->role = BT_FACT_FOLLOWS;
    fared->obstacle = NULL;
}

BtFact *bt_what_would_it_take(const BtRehearsal *attempt, BtNodeId node)
{
    const BtAgent original = attempt->copy(attempt->context);
    BtFact *answer = bt_fact_create("rehearsal", original.turn, NULL);
    Trial trial = {attempt, node, bt_clone_create(original.tree), .activations = 1,
                   .listed = answer};
    answer->node = node;
    answer->joiner = ": ";

    int lifted = -1;
    for (BtFact *fared = try_copy(&trial, NULL); fared;) {
        bt_fact_add(answer, BT_FACT_DECIDES, fared);
        const bool is_over =
            ++lifted == MOST_OBSTACLES || fared->cause == BT_CAUSE_RAN || !fared->obstacle;
        fared = is_over ? NULL : try_further(&trial, fared);
    }

    answer->cause = answer->last_cause->cause;
    answer->text = conclusion(&trial, lifted, answer->last_cause);
    tell_as_last(answer->last_cause);
    bt_clone_destroy(trial.clone);
    return answer;
}
