/* The memory layout of a mind, which is one agent's own state: a random stream, a few flag bits
 * ("marks") for each node, the blackboard, and the nodes' state as 32-bit words. The tree holds the
 * offsets of these parts. */
#ifndef BT_CORE_MIND_H
#define BT_CORE_MIND_H

#include "ai/base/random.h"
#include "ai/core/tree.h"

/* Each mark is a row of bits, one for each node. A subtree is a range of node ids, so finding the
 * running node in a subtree is a search for a set bit. */
typedef enum {
    BT_MARK_ACTIVE,    // the node's parent treats the node as running
    BT_MARK_WAITING,   // active but not started: put off to a later tick, or chosen in advance
    BT_MARK_SUCCEEDED, // the node has succeeded in its parent's current run
    BT_MARK_FAILED,    // the node has failed in its parent's current run
    BT_MARK_DETACHED,
    BT_MARK_COUNT,
} BtMark;

struct BtMind {
    BtRandom random;
    uint64_t marks[]; // BT_MARK_COUNT words for each 64 nodes
};

/* Works out where each part of a mind is stored, and keeps the offsets in `tree`. The tree's nodes
 * and keys must be complete. */
void bt_mind_lay_out(BtTree *tree);

static inline uint64_t *bt_mark_word(BtMind *mind, BtMark mark, BtNodeId node)
{
    return &mind->marks[(unsigned)node / 64 * BT_MARK_COUNT + mark];
}

static inline uint64_t bt_mark_bit(BtNodeId node)
{
    return UINT64_C(1) << (unsigned)node % 64;
}

static inline bool bt_has_mark(BtMind *mind, BtMark mark, BtNodeId node)
{
    return (*bt_mark_word(mind, mark, node) & bt_mark_bit(node)) != 0;
}

static inline void bt_set_mark(BtMind *mind, BtMark mark, BtNodeId node)
{
    *bt_mark_word(mind, mark, node) |= bt_mark_bit(node);
}

static inline void bt_clear_mark(BtMind *mind, BtMark mark, BtNodeId node)
{
    *bt_mark_word(mind, mark, node) &= ~bt_mark_bit(node);
}

static inline void bt_put_mark(BtMind *mind, BtMark mark, BtNodeId node, bool is_set)
{
    uint64_t *word = bt_mark_word(mind, mark, node);
    *word = (*word & ~bt_mark_bit(node)) | (bt_mark_bit(node) & -(uint64_t)is_set);
}

/* The first node from `from` up to `end` that has the mark, or else `end`. */
static inline BtNodeId bt_next_marked(BtMind *mind, BtMark mark, BtNodeId from, BtNodeId end)
{
    for (; (from | 63) < end; from = (from | 63) + 1) {
        const uint64_t later = *bt_mark_word(mind, mark, from) >> (unsigned)from % 64;
        if (later)
            return from + bt_lowest_bit(later);
    }
    // In the last word, a sentinel bit at `end` stops the search.
    const uint64_t last = *bt_mark_word(mind, mark, from) | bt_mark_bit(end);
    return from + bt_lowest_bit(last >> (unsigned)from % 64);
}

/* Forgets which nodes below `parent` have finished in the current run. */
static inline void bt_clear_results(BtMind *mind, const BtNode *parent)
{
    for (BtNodeId from = parent->id + 1; from < parent->end; from = (from | 63) + 1) {
        uint64_t range = ~(bt_mark_bit(from) - 1);
        if (parent->end <= (from | 63))
            range &= bt_mark_bit(parent->end) - 1;
        *bt_mark_word(mind, BT_MARK_SUCCEEDED, from) &= ~range;
        *bt_mark_word(mind, BT_MARK_FAILED, from) &= ~range;
    }
}

static inline bool bt_has_started(BtMind *mind, BtNodeId node)
{
    return bt_has_mark(mind, BT_MARK_ACTIVE, node) && !bt_has_mark(mind, BT_MARK_WAITING, node);
}

static inline int32_t *bt_state_of(const BtAgent *agent, const BtNode *node)
{
    return (int32_t *)((char *)agent->mind + agent->tree->state_offset) + node->state_at;
}

enum {
    BT_OWN_WORD = -1,
};

/* Describes one 32-bit word of a node's state. */
typedef struct {
    const BtStateField *field;
    int child; // the position of the child that the word is kept for, or BT_OWN_WORD
} BtStateWord;

static inline BtStateWord bt_state_word(const BtNode *node, int word)
{
    if (word < node->own_words)
        return (BtStateWord){&node->state[word], BT_OWN_WORD};
    const int rest = word - node->own_words;
    return (BtStateWord){&node->type->rules->child_state[rest % node->child_words],
                         rest / node->child_words};
}

/* The state words that `parent` keeps for its child at `position`. */
static inline int32_t *bt_child_state(const BtAgent *agent, const BtNode *parent, int position)
{
    return bt_state_of(agent, parent) + parent->own_words +
           (ptrdiff_t)position * parent->child_words;
}

/* Returns the agent's storage for a key that the tree's files declare. If the key is shared with a
 * pack, this holds only where and when this agent last saw the entity in that key. */
static inline BtBelief *bt_own_belief(const BtAgent *agent, BtKey key)
{
    return (BtBelief *)((char *)agent->mind + agent->tree->board_offset) + (key - 1);
}

/* Like bt_board_get, but for an expired value it still tells where the value came from and on which
 * turn it was written. */
BtBelief bt_board_recall(const BtAgent *agent, BtKey key);

/* Like bt_write, but returns false if nothing could be written, as for `table[index]` when the
 * index is unset. */
bool bt_try_write(const BtTick *tick, BtKey key, BtValue value, int32_t expires);

/* Marks `node` and its ancestors as active, as a tick would. */
void bt_mind_activate(const BtAgent *agent, const BtNode *node);

#endif
