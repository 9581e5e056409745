#include "game/narration/actor_history.h"

#include "ai/base/json_writer.h"
#include "game/narration/explain.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

static void put_entity(BtText *out, const char *name, const World *world, BtValue value)
{
    bt_put_open(out, name, '{');
    const Actor *actor = value_actor(world, value);
    Item item = 0;
    if (actor) {
        bt_put_number(out, "id", actor->number);
        bt_put_text(out, "name", actor_name(world, actor));
    } else if (entity_item(world, value.entity.id, &item)) {
        bt_put_text(out, "item", item_of(world, item)->name);
    }
    bt_put_number(out, "x", value.place.x);
    bt_put_number(out, "y", value.place.y);
    bt_put_close(out, '}');
}

void put_value(BtText *out, const char *name, const World *world, BtValue value)
{
    if (value.kind == BT_NUMBER)
        bt_put_number(out, name, value.number);
    else if (value.kind == BT_ENTITY)
        put_entity(out, name, world, value);
    else
        bt_put_owned(out, name, bt_value_to_json(world->cast->registry, value));
}

static void add_path(BtText *out, const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return;
    add_path(out, tree, bt_node_parent(tree, node));
    bt_put_text(out, NULL, bt_node_label(tree, node));
}

static void add_board(BtText *out, World *world, Actor *actor)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (!agent.tree) {
        bt_put_number(out, "hp", actor->hp);
        bt_put_number(out, "max_hp", actor->max_hp);
        return;
    }
    for (BtKey key = 1; key <= bt_tree_key_count(agent.tree); key++) {
        const BtValue value = bt_board_get(&agent, key).value;
        if (value.kind != BT_UNSET)
            put_value(out, bt_key_name(agent.tree, key), world, value);
    }
}

void put_trace_line(BtText *out, World *world, Actor *actor, const ActorHistory *history,
                    TurnReport report)
{
    const Species *species = species_of(world, actor);
    bt_put_open(out, NULL, '{');
    bt_put_number(out, "turn", world->turn);
    bt_put_number(out, "id", actor->number);
    bt_put_text(out, "name", actor_name(world, actor));
    bt_put_text(out, "creature", species->name);
    bt_put_number(out, "x", actor->at.x);
    bt_put_number(out, "y", actor->at.y);
    bt_put_number(out, "hp", actor->hp);
    bt_put_text(out, "action", action_rules(report.action.kind)->name);
    bt_put_open(out, "path", '[');
    if (report.has_thought)
        add_path(out, species->tree, bt_trace_decider(history->trace));
    bt_put_close(out, ']');
    char *why = explain_action(world, actor, history);
    bt_put_text(out, "why", why);
    free(why);
    bt_put_open(out, "board", '{');
    add_board(out, world, actor);
    bt_put_close(out, '}');
    bt_put_close(out, '}');
}
