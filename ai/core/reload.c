/* Moving minds from one version of a tree to the next. */
#include "ai/base/numbers.h"
#include "ai/core/tick.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct BtReload {
    const BtTree *from;
    const BtTree *to;
    BtNodeId *next_node;  // for each old node: its match, or BT_NO_NODE
    bool *is_taken;       // for each new node: whether it has a match
    bool *keeps_children; // for each old node: whether its children all matched, in order
    BtKey *old_key;       // for each of the new tree's own keys: its match, or BT_NO_KEY
};

static void match_children(BtReload *reload, const BtNode *old, const BtNode *next);

static bool try_match(BtReload *reload, const BtNode *old, const BtNode *next)
{
    if (old->type != next->type || reload->next_node[old->id] != BT_NO_NODE ||
        reload->is_taken[next->id])
        return false;
    reload->next_node[old->id] = next->id;
    reload->is_taken[next->id] = true;
    match_children(reload, old, next);
    return true;
}

static bool have_same_name(const BtReload *reload, const BtNode *old, const BtNode *next)
{
    const char *old_name = bt_node_name(reload->from, old->id);
    const char *next_name = bt_node_name(reload->to, next->id);
    return old_name && next_name && strcmp(old_name, next_name) == 0;
}

/* A node's children, or its services. */
typedef struct {
    BtNodeId first, end;
} Siblings;

static int count_of(const BtTree *tree, Siblings siblings)
{
    int count = 0;
    BT_EACH_FROM (sibling, tree, siblings.first, siblings.end)
        count++;
    return count;
}

static void match_by_name(BtReload *reload, Siblings old, Siblings next)
{
    BT_EACH_FROM (old_child, reload->from, old.first, old.end) {
        if (!bt_node_name(reload->from, old_child->id))
            continue;
        BT_EACH_FROM (next_child, reload->to, next.first, next.end) {
            if (have_same_name(reload, old_child, next_child) &&
                try_match(reload, old_child, next_child))
                break;
        }
    }
}

/* Pairs what is left by type and position: first in place, then in order among their type, so that
 * a new sibling does not rob a nameless limit of its count. */
static void match_by_position(BtReload *reload, Siblings old, Siblings next)
{
    if (count_of(reload->from, old) == count_of(reload->to, next)) {
        BtNodeId opposite = next.first;
        BT_EACH_FROM (old_child, reload->from, old.first, old.end) {
            try_match(reload, old_child, bt_node_at(reload->to, opposite));
            opposite = bt_node_end(reload->to, opposite);
        }
    }
    BT_EACH_FROM (old_child, reload->from, old.first, old.end) {
        BT_EACH_FROM (candidate, reload->to, next.first, next.end) {
            if (reload->next_node[old_child->id] != BT_NO_NODE)
                break;
            if (!bt_node_name(reload->from, old_child->id) ||
                !bt_node_name(reload->to, candidate->id))
                try_match(reload, old_child, candidate);
        }
    }
}

static void match_siblings(BtReload *reload, Siblings old, Siblings next)
{
    match_by_name(reload, old, next);
    match_by_position(reload, old, next);
}

static void match_children(BtReload *reload, const BtNode *old, const BtNode *next)
{
    match_siblings(reload, (Siblings){old->id + 1, old->first_child},
                   (Siblings){next->id + 1, next->first_child});
    match_siblings(reload, (Siblings){old->first_child, old->end},
                   (Siblings){next->first_child, next->end});
    BtNodeId expected = next->first_child;
    BT_EACH_CHILD (old_child, reload->from, old) {
        if (expected >= next->end || reload->next_node[old_child->id] != expected)
            return;
        expected = bt_node_end(reload->to, expected);
    }
    reload->keeps_children[old->id] = expected == next->end;
}

BtReload *bt_reload_create(const BtTree *from, const BtTree *to)
{
    BtReload *reload = bt_allocate(1, sizeof *reload);
    *reload = (BtReload){
        .from = from,
        .to = to,
        .next_node = bt_allocate(from->nodes.count, sizeof(BtNodeId)),
        .is_taken = bt_allocate(to->nodes.count, sizeof(bool)),
        .keeps_children = bt_allocate(from->nodes.count, sizeof(bool)),
        .old_key = bt_allocate(to->own_keys + 1, sizeof(BtKey)),
    };
    for (BtNodeId id = 0; id < from->nodes.count; id++)
        reload->next_node[id] = BT_NO_NODE;
    try_match(reload, bt_node_at(from, 0), bt_node_at(to, 0));
    for (BtKey key = 1; key <= to->own_keys; key++) {
        const BtKey old = bt_tree_find_key(from, bt_key_name(to, key));
        reload->old_key[key] = old <= from->own_keys ? old : BT_NO_KEY;
    }
    return reload;
}

void bt_reload_destroy(BtReload *reload)
{
    if (!reload)
        return;
    free(reload->next_node);
    free(reload->is_taken);
    free(reload->keeps_children);
    free(reload->old_key);
    free(reload);
}

static void carry_blackboard(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    for (BtKey key = 1; key <= to->tree->own_keys; key++) {
        if (reload->old_key[key] == BT_NO_KEY)
            continue;
        BtBelief belief = *bt_own_belief(from, reload->old_key[key]);
        // A first value that nothing has replaced follows the file, so that it can be tuned live.
        // Under a shared key, a mind may hold a sighting of its own instead.
        if (belief.source == BT_SOURCE_FIRST_VALUE && belief.value.kind != BT_ENTITY)
            belief.value = to->tree->keys.items[key].first_value;
        if (belief.writer > 0)
            belief.writer = (uint16_t)(reload->next_node[belief.writer - 1] + 1);
        *bt_own_belief(to, key) = belief;
    }
}

enum {
    GONE = -1,
};

/* The position that a child has now, or GONE. */
static int moved_child(const BtReload *reload, const BtNode *old_parent, int position)
{
    const BtNode *child = bt_nth_child(reload->from, old_parent, position);
    if (!child || reload->next_node[child->id] == BT_NO_NODE)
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
        if (bt_has_mark(from->mind, BT_MARK_ACTIVE, id))
            bt_mind_activate(to, next);
        for (BtMark mark = BT_MARK_WAITING; mark <= BT_MARK_FAILED; mark++) {
            if (bt_has_mark(from->mind, mark, id))
                bt_set_mark(to->mind, mark, next->id);
        }
    }
    bt_restore_detached(to);
}

/* A run can go on if each active node is still there, and not newly detached, and if each one that
 * remembers its progress has the same children. */
static bool can_carry_on(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    for (BtNodeId id = 0; id < from->tree->nodes.count; id++) {
        if (!bt_has_mark(from->mind, BT_MARK_ACTIVE, id))
            continue;
        const BtRules *rules = bt_node_type(from->tree, id)->rules;
        if (reload->next_node[id] == BT_NO_NODE || bt_is_detached(to, reload->next_node[id]))
            return false;
        if (rules && !rules->is_flow && !reload->keeps_children[id])
            return false;
    }
    return true;
}

/* The values behind a result stay with the old tree's expressions, so only the times carry over. */
static void carry_history(const BtReload *reload, const BtAgent *from, const BtAgent *to)
{
    to->trace->turn = from->trace->turn;
    for (BtNodeId id = 0; id < from->tree->nodes.count; id++) {
        const BtNodeId next = reload->next_node[id];
        if (next != BT_NO_NODE && bt_is_running(to, next)) {
            to->trace->history[next].in_run = true;
            to->trace->history[next].since = from->trace->history[id].since;
        }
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
