/* Carries each agent's state over from one version of a tree to the next. */
#include "ai/base/numbers.h"
#include "ai/core/matching.h"
#include "ai/core/tick.h"

#include <assert.h>
#include <string.h>

struct BtReload {
    const BtTree *from;
    const BtTree *to;
    BtNodeId *next_node; // for each old node: its match, or BT_NO_NODE
    BtKey *old_key;      // for each of the new tree's own keys: its match, or BT_NO_KEY
};

BtReload *bt_reload_create(const BtTree *from, const BtTree *to)
{
    BtReload *reload = bt_allocate(1, sizeof *reload);
    *reload = (BtReload){
        .from = from,
        .to = to,
        .next_node = bt_match_nodes(from, to),
        .old_key = bt_allocate(to->own_keys + 1, sizeof(BtKey)),
    };
    for (BtKey key = 1; key <= to->own_keys; key++) {
        const BtKey old = bt_tree_find_key(from, bt_key_name(to, key));
        const bool are_plain = !from->keys.items[old].table && !to->keys.items[key].table;
        reload->old_key[key] = old <= from->own_keys && are_plain ? old : BT_NO_KEY;
    }
    return reload;
}

void bt_reload_destroy(BtReload *reload)
{
    if (!reload)
        return;
    bt_free(reload->next_node);
    bt_free(reload->old_key);
    bt_free(reload);
}

BtNodeId bt_reload_node(const BtReload *reload, BtNodeId node)
{
    return node < reload->from->nodes.count ? reload->next_node[node] : BT_NO_NODE;
}

static void carry_blackboard(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    for (BtKey key = 1; key <= to->tree->own_keys; key++) {
        if (reload->old_key[key] == BT_NO_KEY)
            continue;
        BtBelief belief = *bt_own_belief(from, reload->old_key[key]);
        // A key that still has its initial value takes the new file's value, so that initial values
        // can be tuned during play. An entity is kept, because it cannot be an initial value. It
        // records where this agent last saw the entity in a key that is shared with its pack.
        if (belief.source == BT_SOURCE_FIRST_VALUE && belief.value.kind != BT_ENTITY)
            belief.value = to->tree->keys.items[key].first_value;
        if (belief.writer > 0)
            belief.writer = (uint16_t)(reload->next_node[belief.writer - 1] + 1);
        *bt_own_belief(to, key) = belief;
    }
}

/* Whether the node has the same parent in the new tree, and is still a child or still a service. */
static bool keeps_parent(const BtReload *reload, const BtNode *old)
{
    if (reload->next_node[old->id] == BT_NO_NODE)
        return false;
    const BtNode *next = bt_node_at(reload->to, reload->next_node[old->id]);
    if (old->id == 0 || next->id == 0)
        return old->id == next->id;
    return next->parent == reload->next_node[old->parent] && next->is_service == old->is_service &&
           next->is_final == old->is_final;
}

/* Whether the new node has exactly the old node's children, in the same order. */
static bool keeps_children(const BtReload *reload, const BtNode *old)
{
    const BtNode *next = bt_node_at(reload->to, reload->next_node[old->id]);
    BtNodeId expected = next->first_child;
    BT_EACH_CHILD (child, reload->from, old) {
        if (expected >= next->end || reload->next_node[child->id] != expected)
            return false;
        expected = bt_node_end(reload->to, expected);
    }
    return expected == next->end;
}

enum {
    GONE = -1,
};

/* The child's position in the new tree, or GONE. */
static int moved_child(const BtReload *reload, const BtNode *old_parent, int position)
{
    const BtNode *child = bt_nth_child(reload->from, old_parent, position);
    if (!child || !keeps_parent(reload, child))
        return GONE;
    return bt_child_position(reload->to, bt_node_at(reload->to, reload->next_node[child->id]));
}

static void carry_state(const BtReload *reload, const BtAgent *from, const BtAgent *to,
                        const BtNode *old)
{
    const BtNode *next = bt_node_at(to->tree, reload->next_node[old->id]);
    for (int word = 0; word < old->own_words; word++) {
        int32_t value = bt_state_of(from, old)[word];
        if (old->state[word].is_child)
            value = bt_max(moved_child(reload, old, value), 0);
        for (int match = 0; match < next->own_words; match++) {
            if (strcmp(old->state[word].name, next->state[match].name) == 0)
                bt_state_of(to, next)[match] = value;
        }
    }
    const int children = old->child_words > 0 ? bt_child_count(from->tree, old) : 0;
    for (int position = 0; position < children; position++) {
        const int moved = moved_child(reload, old, position);
        if (moved != GONE)
            memcpy(bt_child_state(to, next, moved), bt_child_state(from, old, position),
                   (size_t)old->child_words * sizeof(int32_t));
    }
}

static void carry_nodes(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    for (BtNodeId id = 0; id < from->tree->nodes.count; id++) {
        if (reload->next_node[id] == BT_NO_NODE)
            continue;
        const BtNode *old = bt_node_at(from->tree, id);
        const BtNode *next = bt_node_at(to->tree, reload->next_node[id]);
        carry_state(reload, from, to, old);
        if (!keeps_parent(reload, old)) // a node that moved to another parent starts afresh
            continue;
        if (bt_has_mark(from->mind, BT_MARK_ACTIVE, id))
            bt_mind_activate(to, next);
        for (BtMark mark = BT_MARK_WAITING; mark <= BT_MARK_FAILED; mark++) {
            if (bt_has_mark(from->mind, mark, id))
                bt_set_mark(to->mind, mark, next->id);
        }
    }
    bt_restore_detached(to);
}

/* Whether each node in the old node's `finally` is still in the `finally` of the new node. */
static bool keeps_finally(const BtReload *reload, const BtNode *old)
{
    BT_EACH_FROM (final, reload->from, old->first_final, old->first_child) {
        if (!keeps_parent(reload, final))
            return false;
    }
    return true;
}

/* Whether the running branch can continue in the new tree. Each active node must still exist and
 * not be newly detached. If it remembers its progress, it must also have the same children. */
static bool can_carry_on(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    for (BtNodeId id = 0; id < from->tree->nodes.count; id++) {
        if (!bt_has_mark(from->mind, BT_MARK_ACTIVE, id) && !bt_is_running(from, id))
            continue;
        const BtNode *old = bt_node_at(from->tree, id);
        const BtRules *rules = old->type->rules;
        if (!keeps_parent(reload, old) || bt_is_detached(to, reload->next_node[id]))
            return false;
        if (rules && !rules->is_flow && !keeps_children(reload, old))
            return false;
        if (!keeps_finally(reload, old))
            return false;
    }
    return true;
}

/* Copies only results and their times. The values of expressions belong to the old tree. */
static void carry_history(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    BtTrace *old = from->trace;
    BtTrace *trace = to->trace;
    bt_trace_digest(old);
    trace->turn = old->turn;
    trace->activation = old->activation;
    trace->round = trace->digested_round = trace->blank_round = old->round;
    trace->decider = old->decider == BT_NO_NODE ? BT_NO_NODE : reload->next_node[old->decider];
    for (BtNodeId id = 0; id < from->tree->nodes.count; id++) {
        const BtNodeId next = reload->next_node[id];
        if (next == BT_NO_NODE)
            continue;
        trace->history[next] = old->history[id];
        trace->history[next].in_run = bt_is_running(to, next);
    }
}

static void carry_mind(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    bt_mind_reset(to, 0);
    to->mind->random = from->mind->random;
    carry_blackboard(reload, from, to);
    carry_nodes(reload, from, to);
}

void bt_reload_apply(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    assert(from->tree == reload->from && to->tree == reload->to && from->mind != to->mind);
    carry_mind(reload, from, to);
    if (!can_carry_on(reload, from, to)) {
        BtAgent untraced = *from;
        untraced.trace = NULL;
        bt_halt(&untraced);
        carry_mind(reload, from, to);
    }
    if (from->trace && to->trace)
        carry_history(reload, from, to);
}
