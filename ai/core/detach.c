/* Detaching. A `limit` that has used up its runs is removed from that agent's tree, and so is each
 * ancestor that has nothing left to do. */
#include "ai/core/tick.h"
#include <assert.h>

/* Whether `parent` has a child that is not detached, apart from a sequence's leading conditions. At
 * load time `agent->mind` is NULL, and only switched-off nodes count as detached. */
static bool has_work_left(const BtAgent *agent, const BtNode *parent)
{
    // Conditions at the start of a sequence are only guards, so they do not count as work left.
    bool at_head = parent->type->rules->takes_steps;
    BT_EACH_CHILD (child, agent->tree, parent) {
        at_head = at_head && bt_is_guard(child);
        if (!at_head && !(agent->mind ? bt_is_detached(agent, child->id) : child->is_off))
            return true;
    }
    return false;
}

static bool is_left_idle(const BtTree *tree, const BtNode *parent)
{
    // A parent with only conditions as children stays attached while any of them is switched on.
    bool has_one_on = false;
    bool has_lost_work = false;
    BT_EACH_CHILD (child, tree, parent) {
        has_one_on |= !child->is_off;
        has_lost_work |= child->is_off && !bt_is_guard(child);
    }
    return !has_one_on || (has_lost_work && !has_work_left(&(BtAgent){.tree = tree}, parent));
}

void bt_find_detachable(BtTree *tree)
{
    for (BtNodeId id = tree->nodes.count - 1; id >= 0; id--) {
        BtNode *node = &tree->nodes.items[id];
        node->is_off = tree->sources[id].is_off || (!bt_is_leaf(node) && is_left_idle(tree, node));
        tree->has_off_nodes |= node->is_off;
        node->can_detach |= node->is_off || (node->type->rules && node->type->rules->detached_on);
        if (node->can_detach && bt_ruler_of(tree, node))
            tree->nodes.items[node->parent].can_detach = true;
    }
}

void bt_detach(const BtAgent *agent, const BtNode *node)
{
    assert(node->can_detach);
    do {
        bt_set_mark(agent->mind, BT_MARK_DETACHED, node->id);
        node = bt_ruler_of(agent->tree, node);
    } while (node && !has_work_left(agent, node));
}

/* The turn on which `node` detached itself, or a negative number if it has not. */
static int32_t own_detachment(const BtAgent *agent, const BtNode *node)
{
    const BtRules *rules = node->type->rules;
    if (!rules || !rules->detached_on)
        return -1;
    return rules->detached_on(node->args, bt_state_of(agent, node));
}

void bt_restore_detached(const BtAgent *agent)
{
    for (BtNodeId id = 0; id < agent->tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(agent->tree, id);
        if (node->is_off)
            bt_set_mark(agent->mind, BT_MARK_DETACHED, id);
    }
    for (BtNodeId id = 0; id < agent->tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(agent->tree, id);
        if (own_detachment(agent, node) >= 0)
            bt_detach(agent, node);
    }
}

int32_t bt_detached_on(const BtAgent *agent, const BtNode *node)
{
    assert(bt_is_detached(agent, node->id));
    int32_t latest = 0;
    for (BtNodeId id = node->id; id < node->end; id++) {
        const int32_t turn = own_detachment(agent, bt_node_at(agent->tree, id));
        if (turn > latest)
            latest = turn;
    }
    return latest;
}
