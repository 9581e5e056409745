#include "game/narration/trace_line.h"

#include "game/narration/explain.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

#include <cJSON.h>

static cJSON *entity_json(const World *world, BtValue value)
{
    cJSON *json = cJSON_CreateObject();
    const Actor *actor = value_actor(world, value);
    Item item = 0;
    if (actor) {
        cJSON_AddNumberToObject(json, "id", actor->number);
        cJSON_AddStringToObject(json, "name", actor_name(world, actor));
    } else if (entity_item(world, value.entity.id, &item)) {
        cJSON_AddStringToObject(json, "item", item_of(world, item)->name);
    }
    cJSON_AddNumberToObject(json, "x", value.place.x);
    cJSON_AddNumberToObject(json, "y", value.place.y);
    return json;
}

cJSON *value_json(const World *world, BtValue value)
{
    if (value.kind == BT_NUMBER) // short, rather than exact to the last bit
        return cJSON_CreateNumber(value.number);
    if (value.kind == BT_ENTITY)
        return entity_json(world, value);
    char *text = bt_value_to_json(world->cast->registry, value);
    cJSON *json = cJSON_CreateRaw(text);
    free(text);
    return json;
}

static void add_path(cJSON *path, const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return;
    add_path(path, tree, bt_node_parent(tree, node));
    cJSON_AddItemToArray(path, cJSON_CreateString(bt_node_label(tree, node)));
}

static void add_board(cJSON *board, World *world, Actor *actor)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (!agent.tree) {
        cJSON_AddNumberToObject(board, "hp", actor->hp);
        cJSON_AddNumberToObject(board, "max_hp", actor->max_hp);
        return;
    }
    for (BtKey key = 1; key <= bt_tree_key_count(agent.tree); key++) {
        const BtValue value = bt_board_get(&agent, key).value;
        if (value.kind != BT_UNSET)
            cJSON_AddItemToObject(board, bt_key_name(agent.tree, key), value_json(world, value));
    }
}

cJSON *trace_line(World *world, Actor *actor, const ActorHistory *history, TurnReport report)
{
    const Species *species = species_of(world, actor);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "turn", world->turn);
    cJSON_AddNumberToObject(line, "id", actor->number);
    cJSON_AddStringToObject(line, "name", actor_name(world, actor));
    cJSON_AddStringToObject(line, "creature", species->name);
    cJSON_AddNumberToObject(line, "x", actor->at.x);
    cJSON_AddNumberToObject(line, "y", actor->at.y);
    cJSON_AddNumberToObject(line, "hp", actor->hp);
    cJSON_AddStringToObject(line, "action", action_rules(report.action.kind)->name);
    cJSON *path = cJSON_AddArrayToObject(line, "path");
    if (report.has_thought)
        add_path(path, species->tree, bt_trace_decider(history->trace));
    char *why = explain_action(world, actor, history);
    cJSON_AddStringToObject(line, "why", why);
    free(why);
    add_board(cJSON_AddObjectToObject(line, "board"), world, actor);
    return line;
}
