/* What would it take for a node to run? Copies of the agent are ticked under a stand-in for its
 * tree, in which one obstacle after another has been lifted. */
#include "ai/explain/stand_in.h"
#include "ai/explain/wording.h"
#include "ai/core/mind.h"

#include <stdlib.h>

enum {
    MOST_OBSTACLES = 24,
};

/* Offers the host each unset key that the fact blames. Gives what it first supposed, or NULL. */
static BtFact *supply_key(const BtRehearsal *rehearsal, const BtFact *fact)
{
    if (fact->kind == BT_FACT_KEY)
        return fact->belief.value.kind == BT_UNSET && !fact->wording->is_negated
                   ? rehearsal->supply(rehearsal->context, fact->key)
                   : NULL;
    BT_EACH_CAUSE(cause, fact)
    {
        BtFact *supposed = cause->role == BT_FACT_DECIDES ? supply_key(rehearsal, cause) : NULL;
        if (supposed)
            return supposed;
    }
    return NULL;
}

static bool flip_tests(BtTree *stand_in, const BtFact *obstacle)
{
    bool has_flipped = false;
    BT_EACH_CAUSE(test, obstacle)
    {
        if (test->role == BT_FACT_DECIDES && test->expression)
            has_flipped |=
                bt_force_test(stand_in, test->expression, !bt_value_holds(test->values[0]));
    }
    return has_flipped;
}

/* In the narrowest way that has not been tried. Gives false if there is none. */
static bool lift(BtTree *stand_in, const BtFact *obstacle, BtNodeId wanted)
{
    const BtNode *node = bt_node_at(stand_in, obstacle->node);
    if (obstacle->kind == BT_FACT_RESULT)
        return obstacle->event != BT_EVENT_FAILED &&
               (flip_tests(stand_in, obstacle) || bt_drop_conditions(stand_in, node->id));

    const BtNode *other =
        obstacle->other == BT_NO_NODE ? NULL : bt_node_at(stand_in, obstacle->other);
    const BtRules *rules = node->id > 0 ? bt_parent_of(stand_in, node)->type->rules : NULL;
    if (other && rules && !bt_contains(other, wanted)) {
        if (obstacle->cause == BT_CAUSE_OUTRANKED && rules->needs_one &&
            bt_force_result(stand_in, other->id, BT_FAILURE))
            return true;
        const bool is_holdup = obstacle->cause == BT_CAUSE_DEFERRED ||
                               (rules->needs_all && obstacle->cause != BT_CAUSE_ALREADY_FINISHED);
        if (is_holdup && bt_force_result(stand_in, other->id, BT_SUCCESS))
            return true;
    }
    return bt_force_way(stand_in, node->id);
}

/* The root has no parent to go straight to it. */
static void revive_root(BtTree *stand_in, const BtAgent *copy)
{
    stand_in->nodes.items[0].is_off = false;
    bt_clear_mark(copy->mind, BT_MARK_DETACHED, 0);
}

static BtFact *try_once(const BtRehearsal *rehearsal, BtAgent copy, const BtTree *stand_in,
                        BtNodeId node)
{
    copy.tree = stand_in;
    copy.trace = copy.trace ? bt_trace_copy(copy.trace) : bt_trace_create(stand_in);
    copy.trace->tree = stand_in;
    if (rehearsal->tick)
        rehearsal->tick(&copy);
    else
        bt_tick(&copy);
    BtFact *answer = bt_why_node(&copy, node);
    bt_trace_destroy(copy.trace);
    return answer;
}

/* The part of an answer that is about the copy's own go, and not the one before it. */
static BtFact *own_part(BtFact *answer)
{
    if (answer->wording->go == 0)
        return answer;
    BtFact *last = answer->last_cause;
    BtFact **link = &answer->causes;
    while (*link != last)
        link = &(*link)->next;
    *link = NULL;
    bt_fact_destroy(answer);
    return last;
}

static char *conclusion(int lifted, const BtFact *last, BtNodeId node)
{
    if (lifted == 0)
        return bt_duplicate_text(last->cause == BT_CAUSE_RAN ? "nothing stood in its way"
                                                             : "nothing kept it from being tried");
    const bool is_reached = last->obstacle && last->obstacle->node == node &&
                            last->obstacle->event == BT_EVENT_FAILED &&
                            last->obstacle->kind == BT_FACT_RESULT;
    return bt_format("%d thing%s stood in its way; tried on a copy, lifting %s %s", lifted,
                     lifted == 1 ? "" : "s", lifted == 1 ? "that" : "those",
                     last->cause == BT_CAUSE_RAN ? "is enough"
                     : is_reached                ? "is not enough: it would be tried, and fail"
                                                 : "is not enough");
}

static void tell_as_last(BtFact *fared)
{
    char *text = fared->cause != BT_CAUSE_RAN         ? bt_format("even then, %s", fared->text)
                 : fared->event == BT_EVENT_SUCCEEDED ? bt_format("then it succeeds")
                                                      : bt_format("then it runs");
    if (fared->cause == BT_CAUSE_RAN)
        bt_drop_causes(fared);
    free(fared->text);
    fared->text = text;
    fared->role = BT_FACT_FOLLOWS;
    fared->obstacle = NULL;
}

BtFact *bt_what_would_it_take(const BtRehearsal *rehearsal, BtNodeId node)
{
    BtAgent copy = rehearsal->copy(rehearsal->context);
    BtTree *stand_in = bt_stand_in_create(copy.tree);
    BtFact *answer = bt_fact_create("rehearsal", copy.turn, NULL);
    answer->node = node;

    const bool is_root_detached = bt_is_detached(&copy, 0);
    int lifted = 0;
    for (;; lifted++) {
        BtFact *fared = own_part(try_once(rehearsal, copy, stand_in, node));
        bt_fact_add(answer, BT_FACT_DECIDES, fared);
        if (fared->cause == BT_CAUSE_RAN || !fared->obstacle || lifted == MOST_OBSTACLES)
            break;
        BtFact *supposed = rehearsal->supply ? supply_key(rehearsal, fared->obstacle) : NULL;
        if (supposed)
            bt_fact_add(fared, BT_FACT_FOLLOWS, supposed);
        else if (!(is_root_detached && lifted == 0) && !lift(stand_in, fared->obstacle, node))
            break;
        copy = rehearsal->copy(rehearsal->context);
        revive_root(stand_in, &copy);
    }

    answer->text = conclusion(lifted, answer->last_cause, node);
    tell_as_last(answer->last_cause);
    answer->cause = answer->last_cause->cause;
    answer->joiner = ": ";
    bt_stand_in_destroy(stand_in);
    return answer;
}
