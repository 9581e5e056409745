/* The compiled form: a flat array of nodes in pre-order, with their sources beside it. */
#ifndef BT_CORE_TREE_H
#define BT_CORE_TREE_H

#include "ai/base/memory.h"
#include "ai/expr/term.h"

enum {
    BT_MAX_NODES = 20000,
    BT_MAX_DEPTH = 200,
    BT_MAX_KEYS = 1000,
};

/* How a parent picks among its children. Explanations and warnings go by this. */
typedef enum {
    BT_ORDER_ONLY_CHILD,
    BT_ORDER_PRIORITY, // until one does not fail
    BT_ORDER_STEPS,    // until one does not succeed
    BT_ORDER_TOGETHER,
    BT_ORDER_DRAW,
    BT_ORDER_SHUFFLE,
    BT_ORDER_RANK,
    BT_ORDER_STATE,
} BtOrder;

/* What the engine must know of a parent's type, beyond how to tick it. */
typedef struct BtRules {
    BtOrder order;
    bool is_flow;        // it only routes results, and remembers nothing: see flow.h
    BtStatus becomes[3]; // for a flow or a result decorator: its result, by its last child's
    bool reads_weights;
    bool includes_file;
    const BtParam *child_params;
    const BtStateField *child_state;
    /* For a decorator without `becomes`: what it may give, by what its child may. */
    BtOutlook (*outlook)(const void *args, BtOutlook child);
    /* For a node that can detach itself: the turn on which it did, or a negative number. */
    int32_t (*detached_on)(const void *args, const void *state);
} BtRules;

typedef struct BtNode {
    BtStatus (*tick)(BtTick *tick, const void *args);
    const void *args;
    const struct BtNode *next[3]; // in a flow: where each BtStatus leads
    const struct BtNode *entry;   // for a flow: its first step
    BtNodeId id;
    BtNodeId end;
    BtNodeId parent;
    BtExpr if_holds;
    BtExpr while_holds;
    BtExpr weight;
    int state_at; // in words
    int state_words;
    int own_words;   // those of its type's `state`, which come first
    int child_words; // and then this many for each child
    bool spends_turn;
    bool is_inlined;  // part of its parent's flow: it is never ticked, and has no marks
    bool is_question; // a condition with no precondition and no state, which needs no bookkeeping
    bool has_gate;    // it has a precondition, or may be deferred
    bool has_run;     // a run leaves state, or marks below it, to be cleared at its end
    bool can_detach;  // it is a limit, or has one below it
    const BtNodeType *type;
} BtNode;

typedef struct {
    const char *name;
    const char *note;
    BtPosition where;
    const BtWrittenField *fields;
    int field_count;
    uint32_t allowed; // a bit for each BtWarning that is meant
} BtNodeSource;

struct BtTree {
    const BtRegistry *registry;
    BT_LIST(BtNode) nodes;
    BtNodeSource *sources;
    BT_LIST(BtTerm) terms;   // 0 is unused
    BT_LIST(BtKeyInfo) keys; // 0 is unused
    int own_keys;            // keys 1 to this are the files' own
    BT_LIST(struct BtDocument *) files;
    BtArena arena;

    // The layout of a mind: see mind.h.
    int mark_words;
    size_t board_offset;
    size_t state_offset;
    size_t mind_size;
};

#define BT_EACH_CHILD(child, tree, parent)                                                \
    for (const BtNode *child = (parent) + 1; child < (tree)->nodes.items + (parent)->end; \
         child = (tree)->nodes.items + child->end)

static inline const BtNode *bt_node_at(const BtTree *tree, BtNodeId id)
{
    return &tree->nodes.items[id];
}

/* NULL for the root. */
static inline const BtNode *bt_parent_of(const BtTree *tree, const BtNode *node)
{
    return node->parent == BT_NO_NODE ? NULL : bt_node_at(tree, node->parent);
}

/* Whether `id` is `node` or lies below it. */
static inline bool bt_contains(const BtNode *node, BtNodeId id)
{
    return id >= node->id && id < node->end;
}

static inline bool bt_is_leaf(const BtNode *node)
{
    return !node->type->rules;
}

/* The value of a node's key, expression, integer or choice field. */
static inline int bt_argument(const BtNode *node, const BtParam *param)
{
    return *(const int *)((const char *)node->args + param->offset);
}

/* An effect with no precondition: a sequence runs on through these after the turn's deed. */
static inline bool bt_is_bare_effect(const BtNode *node)
{
    return node->type->role == BT_EFFECT && !node->if_holds && !node->while_holds;
}

int bt_child_count(const BtTree *tree, const BtNode *parent);
/* NULL if there are not that many. */
const BtNode *bt_nth_child(const BtTree *tree, const BtNode *parent, int position);
int bt_child_position(const BtTree *tree, const BtNode *child);
/* A condition, or an inverted one. */
bool bt_is_guard(const BtNode *node);
/* The JSON that gave a node's field, or NULL if the field was left out. */
const struct BtJson *bt_written_field(const BtTree *tree, BtNodeId node, const char *name);

#endif
