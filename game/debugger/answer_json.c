#include "game/debugger/answer_json.h"

#include "game/narration/trace_line.h"

#include <cJSON.h>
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

static void add_node(cJSON *json, const char *name, const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return;
    cJSON *object = cJSON_AddObjectToObject(json, name);
    cJSON_AddStringToObject(object, "name", bt_node_label(tree, node));
    cJSON_AddStringToObject(object, "file", bt_node_position(tree, node).path);
    cJSON_AddNumberToObject(object, "line", bt_node_position(tree, node).line);
}

static void add_belief(cJSON *json, const World *world, const BtTree *tree, const BtFact *fact)
{
    const BtBelief *belief = &fact->belief;
    const BtSourceName *source = bt_registry_source(world->cast->registry, belief->source);
    const Actor *informant = world_actor(world, belief->from);
    cJSON_AddStringToObject(json, "key", bt_key_name(tree, fact->key));
    cJSON_AddItemToObject(json, "value", value_json(world, belief->value));
    if (bt_belief_is_blank(belief) && belief->expires == 0)
        return;
    cJSON_AddStringToObject(json, "source", source ? source->name : "");
    cJSON_AddNumberToObject(json, "since", belief->turn);
    if (belief->expires != 0)
        cJSON_AddNumberToObject(json, "through", belief->expires - 1);
    if (informant)
        cJSON_AddNumberToObject(json, "from", informant->number);
}

static void add_test(cJSON *json, const World *world, const BtTree *tree, const BtFact *fact)
{
    char *expression = bt_expression_text(tree, fact->expression);
    cJSON_AddStringToObject(json, "expression", expression);
    free(expression);
    cJSON_AddItemToObject(json, "value", value_json(world, fact->values[0]));
}

static cJSON *fact_json(const World *world, const BtTree *tree, const BtFact *fact)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind",
                            fact->kind == BT_FACT_OTHER ? fact->topic : kind_words[fact->kind]);
    cJSON_AddStringToObject(json, "role", role_words[fact->role]);
    cJSON_AddNumberToObject(json, "turn", fact->turn);
    cJSON_AddStringToObject(json, "text", fact->text);
    add_node(json, "node", tree, fact->node);
    add_node(json, fact->kind == BT_FACT_KEY ? "writer" : "other", tree, fact->other);
    if (fact->kind == BT_FACT_KEY || fact->kind == BT_FACT_WRITE)
        add_belief(json, world, tree, fact);
    else if (fact->kind == BT_FACT_TEST)
        add_test(json, world, tree, fact);
    else if (fact->kind == BT_FACT_RESULT)
        cJSON_AddStringToObject(json, "result", bt_event_names[fact->event]);
    else if (fact->kind == BT_FACT_RULING)
        cJSON_AddStringToObject(json, "cause", cause_words[fact->cause]);
    else if (fact->kind == BT_FACT_OTHER && strcmp(fact->topic, "rehearsal") == 0)
        cJSON_AddBoolToObject(json, "enough", fact->cause == BT_CAUSE_RAN);

    cJSON *causes = fact->causes ? cJSON_AddArrayToObject(json, "causes") : NULL;
    for (const BtFact *cause = fact->causes; cause; cause = cause->next)
        cJSON_AddItemToArray(causes, fact_json(world, tree, cause));
    return json;
}

cJSON *answer_json(const World *world, const Answer *answer)
{
    const Actor *actor = world_actor(world, answer->question.who);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "turn", answer->question.turn);
    cJSON_AddNumberToObject(json, "id", actor->number);
    cJSON_AddStringToObject(json, "name", actor_name(world, actor));
    cJSON_AddStringToObject(json, "why", answer->line);
    if (answer->sight)
        cJSON_AddStringToObject(json, "sight", answer->sight);
    if (answer->hearing)
        cJSON_AddStringToObject(json, "hearing", answer->hearing);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "facts"),
                         fact_json(world, answer->question.tree, answer->facts));
    return json;
}
