#include "ai/explain/reasons.h"

#include "ai/core/mind.h"

#include <string.h>

bool bt_has_just_failed(const BtAgent *agent, const BtNode *child)
{
    return bt_has_failed(bt_visit_as_child(agent->trace, child));
}

bool bt_has_finished(const BtAgent *agent, const BtNode *child)
{
    const BtVisit *visit = bt_latest_visit(agent->trace, child);
    return bt_has_mark(agent->mind, BT_MARK_SUCCEEDED, child->id) ||
           bt_has_mark(agent->mind, BT_MARK_FAILED, child->id) ||
           (visit && bt_status_of(visit->event) != BT_RUNNING &&
            bt_is_in_run(agent->trace, visit->ended, bt_parent_of(agent->tree, child)));
}

const BtNode *bt_chosen_sibling(const BtAgent *agent, const BtNode *node)
{
    const BtNode *chosen = NULL;
    BT_EACH_CHILD (child, agent->tree, bt_parent_of(agent->tree, node)) {
        const BtVisit *visit = bt_visit_as_child(agent->trace, child);
        if (visit && !bt_has_failed(visit) &&
            (!chosen || bt_contains(child, agent->trace->decider)))
            chosen = child;
    }
    return chosen;
}

const BtNode *bt_stopping_child(const BtAgent *agent, const BtNode *parent)
{
    BT_EACH_CHILD (child, agent->tree, parent) {
        const BtVisit *visit = bt_visit_as_child(agent->trace, child);
        if (visit && visit->event != BT_EVENT_SUCCEEDED)
            return child;
    }
    return NULL;
}

BtFact *bt_add_result(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    BtFact *fact = bt_noted_fact(to, BT_FACT_RESULT, agent, node, visit->ended);
    fact->event = visit->event;
    fact->joiner = ", as ";
    return fact;
}

/* The field named by a placeholder such as "{target?}" at `blank`, or NULL. */
static const BtParam *field_asked(const BtNode *node, const char *blank)
{
    BT_EACH_PARAM (param, node->type->params) {
        const size_t length = strlen(param->name);
        if (*blank == '{' && strncmp(blank + 1, param->name, length) == 0 &&
            strncmp(blank + 1 + length, "?}", 2) == 0)
            return param;
    }
    return NULL;
}

bool bt_add_remark(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    const BtRemark *remark = bt_remark_in(agent->trace, node, visit);
    if (!remark)
        return false;
    const char *text = bt_remark_text(agent->trace, remark);
    const BtParam *whole = field_asked(node, text);
    if (whole && !strchr(text, '}')[1]) {
        bt_add_field(to, agent, node, whole);
        return true;
    }

    BtFact *fact = bt_noted_fact(to, BT_FACT_REMARK, agent, node, remark->moment);
    fact->values[0] = bt_number(remark->number);
    fact->values[1] = remark->about;
    fact->wording->phrase = text;
    BtFact details = {0};
    bt_add_targets(&details, agent, node);
    bt_add_workings(&details, agent, node, visit);
    bt_move_causes(fact, BT_FACT_DETAIL, &details);
    return true;
}

/* Adds the reasons of a child that alone decided its parent's result. In a chain of such children,
 * only the innermost named node or action is mentioned. */
static void add_only_child(BtFact *to, const BtAgent *agent, const BtNode *child,
                           const BtVisit *visit)
{
    BtFact reasons = {0};
    bt_add_reasons(&reasons, agent, child, visit);
    const BtFact *first = reasons.causes;
    const bool is_refused_action =
        first && first->kind == BT_FACT_REMARK && child->type->role == BT_ACTION;
    const bool needs_naming =
        !first || ((bt_node_name(agent->tree, child->id) || is_refused_action) &&
                   bt_has_failed(visit) && first->kind != BT_FACT_RESULT);
    BtFact *parent = needs_naming ? bt_add_result(to, agent, child, visit) : to;
    while (reasons.causes) {
        BtFact *reason = reasons.causes;
        reasons.causes = reason->next;
        bt_fact_add(parent, reason->role == BT_FACT_DETAIL ? BT_FACT_DETAIL : BT_FACT_DECIDES,
                    reason);
    }
}

static void add_decorators_reasons(BtFact *to, const BtAgent *agent, const BtNode *node,
                                   const BtVisit *visit)
{
    const BtNode *child = bt_first_child(node);
    const BtVisit *childs = bt_visit_during(agent->trace, child, visit);
    if (!childs)
        return;
    if (bt_status_of(childs->event) == bt_status_of(visit->event)) {
        add_only_child(to, agent, child, childs);
        return;
    }

    BtFact *result = bt_add_outcome(to, agent, child, childs);
    BtFact *change = bt_add_ruling(result, agent, child, BT_CAUSE_FAILED, node,
                                   bt_has_failed(visit) ? "the {parent} made that a failure"
                                                        : "the {parent} made that a success");
    change->role = BT_FACT_FOLLOWS;
    change->turn = result->turn;
}

/* Whether an unvisited child contributed to its parent's failure. */
static bool was_no_help(const BtAgent *agent, const BtNode *parent, const BtNode *child,
                        const BtVisit *visit)
{
    if (!bt_has_failed(visit) || visit != bt_latest_visit(agent->trace, parent) ||
        bt_is_detached(agent, child->id))
        return false;
    return parent->type->rules->needs_one ||
           (parent->type->rules->needs_all && !parent->type->rules->is_flow &&
            bt_has_failed(bt_latest_visit(agent->trace, child)) && bt_has_finished(agent, child));
}

/* Whether a child's visit ended as its parent's did. A deferred child has no result yet. */
static bool is_reason_for(const BtVisit *childs, const BtVisit *parents)
{
    return bt_status_of(childs->event) == bt_status_of(parents->event) &&
           childs->event != BT_EVENT_DEFERRED && childs->event != BT_EVENT_PAUSED;
}

static void add_composites_reasons(BtFact *to, const BtAgent *agent, const BtNode *node,
                                   const BtVisit *visit)
{
    BtFact reasons = {0};
    BT_EACH_CHILD (child, agent->tree, node) {
        const BtVisit *childs = bt_visit_during(agent->trace, child, visit);
        if (childs && is_reason_for(childs, visit))
            bt_add_result(&reasons, agent, child, childs);
    }
    // The children that were skipped come last, because their reasons are older.
    BT_EACH_CHILD (child, agent->tree, node) {
        if (!bt_visit_during(agent->trace, child, visit) && was_no_help(agent, node, child, visit))
            bt_add_skip(&reasons, agent, child);
    }

    const bool is_alone = reasons.causes && !reasons.causes->next;
    BT_EACH_CAUSE (reason, &reasons) {
        const BtNode *child = bt_node_at(agent->tree, reason->node);
        const BtVisit *childs = bt_visit_during(agent->trace, child, visit);
        if (childs && is_alone) {
            add_only_child(to, agent, child, childs);
            bt_drop_causes(&reasons);
            return;
        }
        if (childs)
            bt_add_reasons(reason, agent, child, childs);
    }

    const char *exhausted = node->type->rules->exhausted;
    if (!reasons.causes && bt_has_failed(visit))
        bt_noted_fact(to, BT_FACT_REMARK, agent, node, visit->ended)->wording->phrase =
            exhausted ? exhausted : "no child was left that could succeed";
    bt_move_causes(to, BT_FACT_DECIDES, &reasons);
}

/* If a sequence failed at the step where it resumed, adds as a detail that the action before that
 * step was not tried again. A designer often expects it to be. */
static void add_finished_step(BtFact *to, const BtAgent *agent, const BtNode *node,
                              const BtVisit *visit)
{
    const BtRules *rules = node->type->rules;
    if (!rules->takes_steps || rules->is_flow || !bt_has_failed(visit) ||
        visit != bt_latest_visit(agent->trace, node))
        return;
    const BtNode *finished = NULL;
    BT_EACH_CHILD (child, agent->tree, node) {
        if (bt_visit_during(agent->trace, child, visit))
            break;
        finished = child;
    }
    const BtVisit *last = finished ? bt_latest_visit(agent->trace, finished) : NULL;
    if (last && last->event == BT_EVENT_SUCCEEDED && finished->type->role == BT_ACTION &&
        last->ended.turn < visit->ended.turn)
        bt_add_finished(to, agent, finished)->role = BT_FACT_DETAIL;
}

void bt_add_reasons(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    if (!bt_was_called(visit)) {
        const BtExpr condition =
            visit->event == BT_EVENT_IF_FALSE ? node->if_holds : node->while_holds;
        if (bt_has_failed(visit) && bt_term_note(agent, condition, visit))
            bt_add_tests(to, agent, node, condition);
    } else if (bt_add_remark(to, agent, node, visit) || bt_is_leaf(node)) {
        return;
    } else if (node->type->role == BT_DECORATOR) {
        add_decorators_reasons(to, agent, node, visit);
    } else {
        add_composites_reasons(to, agent, node, visit);
        add_finished_step(to, agent, node, visit);
    }
}

BtFact *bt_add_outcome(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    BtFact *result = bt_add_result(to, agent, node, visit);
    bt_add_reasons(result, agent, node, visit);
    return result;
}

BtNodeId bt_failure_origin(const BtAgent *agent, BtNodeId node)
{
    const BtNode *parent = bt_node_at(agent->tree, node);
    const BtVisit *visit = bt_latest_visit(agent->trace, parent);
    if (!visit || visit->event != BT_EVENT_FAILED || bt_remark_in(agent->trace, parent, visit))
        return node;

    // If several children failed, the child that got furthest is the most informative.
    const BtNode *telling = NULL;
    BT_EACH_CHILD (child, agent->tree, parent) {
        const BtVisit *childs = bt_visit_as_child(agent->trace, child);
        if (bt_has_failed(childs) && (!telling || bt_was_called(childs)))
            telling = child;
    }
    return telling ? bt_failure_origin(agent, telling->id) : node;
}

bool bt_add_halt(BtFact *to, const BtAgent *agent, const BtNode *node)
{
    const BtHistory *history = &agent->trace->history[node->id];
    if (history->latest.event != BT_EVENT_RAN ||
        history->halted.round != history->latest.ended.round)
        return false;

    const BtNode *above = bt_parent_of(agent->tree, node);
    for (; above; above = bt_parent_of(agent->tree, above)) {
        const BtVisit *visit = bt_latest_visit(agent->trace, above);
        if (visit && bt_status_of(visit->event) != BT_RUNNING)
            break;
    }
    BtFact *halt = bt_add_ruling(to, agent, node, BT_CAUSE_OUTRANKED, above,
                                 above ? "then it was halted, as {other} finished without it"
                                       : "then it was halted");
    halt->role = BT_FACT_FOLLOWS;
    halt->joiner = ": ";
    if (above)
        bt_add_reasons(halt, agent, above, bt_latest_visit(agent->trace, above));
    return true;
}

BtFact *bt_add_deferral(BtFact *to, const BtAgent *agent, const BtNode *node)
{
    // The node that spent the turn. It is BT_NO_NODE only in a damaged save.
    const BtNodeId spender = agent->trace->decider;
    return bt_add_ruling(to, agent, node, BT_CAUSE_DEFERRED,
                         spender == BT_NO_NODE ? node : bt_node_at(agent->tree, spender),
                         "{it} was deferred, since the turn had been spent by {other}");
}

void bt_add_grounds(BtFact *to, const BtAgent *agent, const BtNode *node)
{
    const BtNode *parent = bt_ruler_of(agent->tree, node);
    if (parent && parent->type->rules->explain_choice)
        parent->type->rules->explain_choice(to, agent, node);

    const BtExpr conditions[] = {node->if_holds, node->while_holds};
    for (int i = 0; i < BT_COUNT(conditions); i++) {
        // Skip a condition that is now false: a loop may have tested it again after the node ran.
        const BtNote *note = bt_term_note(agent, conditions[i], NULL);
        if (note && bt_value_holds(note->belief.value))
            bt_add_tests(to, agent, node, conditions[i]);
    }
}

void bt_mark_latched(BtFact *grounds)
{
    BT_EACH_CAUSE (ground, grounds)
        ground->wording->is_latched = ground->wording->is_old && ground->kind != BT_FACT_RULING;
}

BtFact *bt_add_finished(BtFact *to, const BtAgent *agent, const BtNode *node)
{
    const BtVisit *visit = bt_latest_visit(agent->trace, node);
    BtFact *ruling = bt_add_ruling(to, agent, node, BT_CAUSE_ALREADY_FINISHED, NULL,
                                   "{it} had finished earlier in this run of its {parent}");
    if (!visit || bt_status_of(visit->event) == BT_RUNNING)
        return ruling;

    ruling->turn = visit->ended.turn;
    ruling->event = visit->event;
    ruling->joiner = ": ";
    ruling->wording->phrase =
        bt_has_failed(visit)
            ? "{it} had failed {when}, and its {parent} does not go back to it in one run"
            : "{it} had succeeded {when}, and its {parent} does not go back to it in one "
              "run";
    if (bt_has_failed(visit))
        bt_add_reasons(ruling, agent, node, visit);
    return ruling;
}

BtFact *bt_add_holdup(BtFact *to, const BtAgent *agent, const BtNode *node, const BtNode *stop)
{
    const BtVisit *visit = bt_visit_as_child(agent->trace, stop);
    const bool is_earlier = stop < node;
    if (!bt_has_failed(visit)) {
        BtFact *wait = bt_add_ruling(to, agent, node, BT_CAUSE_EARLIER_STEP_RUNNING, stop,
                                     is_earlier ? "{it} waits for an earlier step, {other}"
                                                : "{it} waits for another step, {other}");
        if (visit && !bt_was_called(visit))
            bt_add_deferral(wait, agent, stop)->role = BT_FACT_FOLLOWS;
        return wait;
    }

    BtFact *ruling = bt_add_ruling(to, agent, node, BT_CAUSE_EARLIER_STEP_FAILED, stop,
                                   is_earlier ? "an earlier step, {other}, failed"
                                              : "another step, {other}, failed");
    bt_add_reasons(ruling, agent, stop, visit);
    return ruling;
}

static bool has_visited_child(const BtAgent *agent, const BtNode *parent)
{
    BT_EACH_CHILD (child, agent->tree, parent) {
        if (bt_visit_as_child(agent->trace, child))
            return true;
    }
    return false;
}

BtFact *bt_add_skip(BtFact *to, const BtAgent *agent, const BtNode *node)
{
    const BtNode *parent = bt_parent_of(agent->tree, node);
    if (node->is_service)
        return bt_add_ruling(to, agent, node, BT_CAUSE_ALREADY_FINISHED, parent,
                             node->is_final ? "{it} runs only when a run of {other} ends"
                             : bt_turns_per_unit(agent->tree->registry) > 0
                                 ? "{it} runs once a tick, for {other}"
                                 : "{it} runs once a turn, for {other}");

    const BtVisit *visit = bt_latest_visit(agent->trace, parent);
    const BtRemark *remark = bt_remark_in(agent->trace, parent, visit);
    const bool has_refused = remark &&
                             strcmp(bt_remark_text(agent->trace, remark), BT_SUMMARY) != 0 &&
                             bt_has_failed(visit) && !has_visited_child(agent, parent);
    if (parent->type->rules->explain_skip && !has_refused)
        return parent->type->rules->explain_skip(to, agent, node);

    const BtNode *winner = bt_chosen_sibling(agent, node);
    if (winner)
        return bt_add_ruling(to, agent, node, BT_CAUSE_OUTRANKED, winner,
                             "its {parent} went with {other}");
    BtFact *ruling =
        bt_add_ruling(to, agent, node, BT_CAUSE_FAILED, parent, "the {parent} above it stopped it");
    ruling->joiner = ": ";
    bt_add_remark(ruling, agent, parent, visit);
    return ruling;
}
