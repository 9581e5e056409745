/* The public functions that inspect a tree, or an agent's state in it. */
#include "ai/core/mind.h"
#include "ai/core/trace.h"

#include <assert.h>

const BtParam *bt_child_fields(const BtNodeType *type)
{
    return type->rules ? type->rules->child_params : NULL;
}

const BtJson *bt_tree_json(const BtTree *tree)
{
    return tree->top;
}

const BtJson *bt_tree_file_request(const BtTree *tree, int file)
{
    return tree->requests.items[file];
}

int bt_tree_own_key_count(const BtTree *tree)
{
    return tree->own_keys;
}

int bt_tree_table_count(const BtTree *tree)
{
    return tree->table_count;
}

const BtKeyInfo *bt_key_info(const BtTree *tree, BtKey key)
{
    assert(key >= BT_NO_KEY && key < tree->keys.count);
    return &tree->keys.items[key];
}

const BtWrittenField *bt_node_fields(const BtTree *tree, BtNodeId node, int *count)
{
    *count = tree->sources[node].field_count;
    return tree->sources[node].fields;
}

BtNodeId bt_node_service(const BtTree *tree, BtNodeId node)
{
    return bt_node_at(tree, node)->service;
}

bool bt_node_is_service(const BtTree *tree, BtNodeId node)
{
    return bt_node_at(tree, node)->is_service;
}

bool bt_node_is_final(const BtTree *tree, BtNodeId node)
{
    return bt_node_at(tree, node)->is_final;
}

bool bt_node_is_off(const BtTree *tree, BtNodeId node)
{
    while (node != BT_NO_NODE && !bt_node_at(tree, node)->is_off)
        node = bt_node_parent(tree, node);
    return node != BT_NO_NODE;
}

bool bt_reads_weights(const BtNodeType *type)
{
    return type->rules && type->rules->reads_weights;
}

const char *bt_node_sign(const BtTree *tree, BtNodeId node, bool in_ascii)
{
    const BtNodeType *type = bt_node_at(tree, node)->type;
    if (type->signs[in_ascii])
        return type->signs[in_ascii];
    return type->role != BT_DECORATOR ? "" : in_ascii ? "<>" : "◇";
}

bool bt_node_is_own(const BtTree *tree, BtNodeId node)
{
    for (BtNodeId above = bt_node_parent(tree, node); above > 0;
         above = bt_node_parent(tree, above)) {
        if (bt_type_includes_file(bt_node_type(tree, above)))
            return false;
    }
    return true;
}

bool bt_node_is_plumbing(const BtTree *tree, BtNodeId node)
{
    const BtNode *subject = bt_node_at(tree, node);
    if (bt_is_leaf(subject) || !bt_ruler_of(tree, subject) || bt_has_services(subject) ||
        bt_has_finally(subject) || bt_node_name(tree, node) || subject->if_holds ||
        subject->while_holds)
        return false;
    return (subject->type->role == BT_DECORATOR && subject->type->rules->is_flow) ||
           bt_parent_of(tree, subject)->type->rules->includes_file;
}

BtBelief *bt_board_slot(const BtAgent *agent, BtKey key)
{
    assert(key > BT_NO_KEY && key <= agent->tree->own_keys);
    return bt_own_belief(agent, key);
}

static bool has_succeeded_in_this_run(const BtAgent *agent, BtNodeId node)
{
    return bt_has_mark(agent->mind, BT_MARK_SUCCEEDED, node);
}

bool bt_trace_is_blank(const BtTrace *trace)
{
    return trace->round == trace->blank_round;
}

/* A finished step of a sequence counts as done until that run of the sequence ends. */
static bool is_done_step(const BtAgent *agent, BtNodeId node, BtReport report)
{
    const BtNodeId parent = bt_node_parent(agent->tree, node);
    return report.event == BT_EVENT_SUCCEEDED && parent != BT_NO_NODE &&
           bt_is_running(agent, parent) &&
           report.turn >= bt_trace_report(agent->trace, parent).since;
}

char bt_node_mark(const BtAgent *agent, BtNodeId node)
{
    const BtReport report =
        agent->trace ? bt_trace_report(agent->trace, node) : (BtReport){.event = BT_EVENT_NONE};
    if (bt_is_detached(agent, node))
        return '-';
    if (report.is_fresh ? report.event == BT_EVENT_RAN : bt_is_running(agent, node))
        return '>';
    if (report.event == BT_EVENT_HALTED)
        return '!';
    if (!report.is_fresh)
        return is_done_step(agent, node, report) || has_succeeded_in_this_run(agent, node) ? '+'
                                                                                           : '.';
    if (report.event == BT_EVENT_DEFERRED || report.event == BT_EVENT_PAUSED)
        return '.';
    return report.event == BT_EVENT_SUCCEEDED ? '+' : 'x';
}
