/* Writes an answer as JSON, for scripts. */
#include "game/debugger/source.h"

#include "ai/base/json_writer.h"

#include <stdlib.h>
#include <string.h>

static const char *const kind_words[] = {
    [BT_FACT_DECISION] = "decision", [BT_FACT_RESULT] = "result", [BT_FACT_RULING] = "ruling",
    [BT_FACT_TEST] = "test",         [BT_FACT_KEY] = "key",       [BT_FACT_WRITE] = "write",
    [BT_FACT_REMARK] = "remark",
};

static const char *const role_words[] = {
    [BT_FACT_DECIDES] = "decides", [BT_FACT_SUPPORTS] = "supports", [BT_FACT_MISSED] = "missed",
    [BT_FACT_FOLLOWS] = "follows", [BT_FACT_DETAIL] = "detail",
};

static const char *const cause_words[] = {
    [BT_CAUSE_NOT_TICKED] = "not_ticked",
    [BT_CAUSE_RAN] = "ran",
    [BT_CAUSE_FAILED] = "failed",
    [BT_CAUSE_CONDITION_FALSE] = "condition_false",
    [BT_CAUSE_DEFERRED] = "deferred",
    [BT_CAUSE_DETACHED] = "detached",
    [BT_CAUSE_OUTRANKED] = "outranked",
    [BT_CAUSE_EARLIER_STEP_FAILED] = "earlier_step_failed",
    [BT_CAUSE_EARLIER_STEP_RUNNING] = "earlier_step_running",
    [BT_CAUSE_ALREADY_FINISHED] = "already_finished",
    [BT_CAUSE_NOT_DRAWN] = "not_drawn",
    [BT_CAUSE_LOWER_WEIGHT] = "lower_weight",
    [BT_CAUSE_ANOTHER_STATE] = "state",
    [BT_CAUSE_NOT_PLANNED] = "not_planned",
};

static void add_node(BtText *out, const char *name, const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return;
    bt_put_open(out, name, '{');
    bt_put_text(out, "name", bt_node_label(tree, node));
    bt_put_text(out, "file", bt_node_position(tree, node).path);
    bt_put_number(out, "line", bt_node_position(tree, node).line);
    bt_put_close(out, '}');
}

static void add_belief(BtText *out, DebugSource *source, const BtTree *tree, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    const BtSourceName *origin = bt_registry_source(source->registry, belief->source);
    const double informant = belief->from ? source->number_of(source, belief->from) : -1;
    bt_put_text(out, "key", bt_key_name(tree, fact->key));
    if (fact->index.kind != BT_UNSET)
        source->put_value(source, out, "index", fact->index);
    source->put_value(source, out, "value", belief->value);
    if (bt_belief_is_blank(belief) && belief->expires == 0)
        return;
    bt_put_text(out, "source", origin ? origin->name : "");
    bt_put_number(out, "since", belief->turn);
    if (belief->expires != 0)
        bt_put_number(out, "through", belief->expires - 1);
    if (informant >= 0)
        bt_put_number(out, "from", informant);
}

static void add_test(BtText *out, DebugSource *source, const BtTree *tree, const BtFact *fact)
{
    char *expression = bt_expression_text(tree, fact->expression);
    bt_put_text(out, "expression", expression);
    free(expression);
    source->put_value(source, out, "value", fact->values[0]);
}

static void put_fact(BtText *out, DebugSource *source, const BtTree *tree, const BtFact *fact)
{
    bt_put_open(out, NULL, '{');
    bt_put_text(out, "kind", fact->kind == BT_FACT_OTHER ? fact->topic : kind_words[fact->kind]);
    bt_put_text(out, "role", role_words[fact->role]);
    bt_put_number(out, "turn", fact->turn);
    bt_put_text(out, "text", fact->text);
    add_node(out, "node", tree, fact->node);
    add_node(out, fact->kind == BT_FACT_KEY ? "writer" : "other", tree, fact->other);
    if (fact->kind == BT_FACT_KEY || fact->kind == BT_FACT_WRITE)
        add_belief(out, source, tree, fact);
    else if (fact->kind == BT_FACT_TEST)
        add_test(out, source, tree, fact);
    else if (fact->kind == BT_FACT_RESULT)
        bt_put_text(out, "result", bt_event_names[fact->event]);
    else if (fact->kind == BT_FACT_RULING)
        bt_put_text(out, "cause", cause_words[fact->cause]);
    else if (fact->kind == BT_FACT_OTHER && strcmp(fact->topic, "rehearsal") == 0)
        bt_put_flag(out, "enough", fact->cause == BT_CAUSE_RAN);

    if (fact->causes) {
        bt_put_open(out, "causes", '[');
        for (const BtFact *cause = fact->causes; cause; cause = cause->next)
            put_fact(out, source, tree, cause);
        bt_put_close(out, ']');
    }
    bt_put_close(out, '}');
}

static void put_groups(BtText *out, const Answer *answer)
{
    bt_put_number(out, "first_turn", answer->question.first_turn);
    bt_put_open(out, "groups", '[');
    for (int i = 0; i < answer->groups.count; i++) {
        const TurnGroup *group = &answer->groups.items[i];
        bt_put_open(out, NULL, '{');
        bt_put_text(out, "text", group->text);
        bt_put_open(out, "turns", '[');
        for (int j = 0; j < group->turns.count; j++)
            bt_put_number(out, NULL, group->turns.items[j]);
        bt_put_close(out, ']');
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

void put_answer(BtText *out, DebugSource *source, const Answer *answer)
{

    bt_put_open(out, NULL, '{');
    bt_put_number(out, "turn", answer->question.turn);
    bt_put_number(out, "id", answer->number);
    bt_put_text(out, "name", answer->name ? answer->name : "");
    bt_put_text(out, "why", answer->line);
    if (answer->sight)
        bt_put_text(out, "sight", answer->sight);
    if (answer->hearing)
        bt_put_text(out, "hearing", answer->hearing);
    if (answer->question.first_turn > 0) {
        put_groups(out, answer);
    } else {
        bt_put_open(out, "facts", '[');
        put_fact(out, source, answer->question.tree, answer->facts);
        bt_put_close(out, ']');
    }
    bt_put_close(out, '}');
}
