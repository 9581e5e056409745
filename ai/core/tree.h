/* A compiled tree: a flat array of nodes in pre-order, and a parallel array of their sources. */
#ifndef BT_CORE_TREE_H
#define BT_CORE_TREE_H

#include "ai/base/memory.h"
#include "ai/core/rules.h"
#include "ai/expr/term.h"
#include <bestiary/tools.h>

enum {
    BT_MAX_NODES = 20000,
    BT_MAX_DEPTH = 200,
    BT_MAX_KEYS = 1000,
};

enum {
    BT_NO_WORD = -1,
};

/* A number field that is given as an expression: see formulas.c. */
typedef struct {
    const BtParam *param;
    BtExpr expression;
    int word;               // the index in the node's state that caches the value, or BT_NO_WORD
    const char *when_unset; // the reason to give for failing, if the expression is unset
} BtFormula;

struct BtNode {
    BtStatus (*tick)(BtTick *tick, const void *args);
    const void *args;
    const struct BtNode *next[3]; // in a flow (see flow.h): the node to run after each result
    const struct BtNode *entry;   // if this node heads a flow: the first node to run
    // The first test of its `if` or `while`, if bt_flow_tick can run it directly.
    const BtTerm *guard;
    BtNodeId id;
    BtNodeId end;
    BtNodeId parent;
    // Below a node come its services, then its `finally`, and then its children.
    BtNodeId first_final;
    BtNodeId first_child;  // equals `end` if there is no child
    BtNodeId service;      // the outermost `is_service` node that contains this one, or BT_NO_NODE
    BtNodeId next_inlined; // the next node after this one that `is_inlined`, or BT_NO_NODE
    BtExpr if_holds;
    BtExpr while_holds;
    BtExpr weight;
    int state_at; // the offset of the node's state, in words
    int state_words;
    int own_words;   // the node's own words of state, which come first
    int child_words; // the words of state for each child, which follow
    bool spends_turn;
    bool is_inlined;  // compiled into jumps (see flow.h), so it is never ticked and has no state
    bool is_question; // a plain condition, which keeps no state in the agent
    bool has_gate;    // the node has a precondition or services, or may have to wait a turn
    bool has_run;     // the node has state or flags to clear when it finishes or is halted
    bool can_detach;  // the node is a `limit`, is off, or has a child that can detach
    bool is_service;  // the node is in its parent's `services` or `finally`, and is not a child
    bool is_final;    // the node is in its parent's `finally`
    bool is_off;      // switched off, so it never runs for any agent
    const BtNodeType *type;
    const BtStateField *state; // the type's state fields, then the fields that the engine adds
    BtFormula *formulas;
    int formula_count;
    BtScoreTableSize score_table;
    int score_table_at;        // the node's offset in a trace's `cells`
    int key_fields_at;         // the node's offset in a trace's `fields`
    const void *args_as_child; // the node's fields that its parent reads, or NULL
};

typedef struct {
    const char *name;
    const char *note;
    BtPosition where;
    const BtJson *json;
    const BtWrittenField *fields;
    int field_count;
    uint32_t allowed;            // a bit for each BtWarning in the node's "allow" field
    bool is_off;                 // the node's own "off" field is set
    BtExpr first_term, end_term; // the range of terms in the node's expressions
} BtNodeSource;

struct BtTree {
    const BtRegistry *registry;
    BT_LIST(BtNode) nodes;
    BtNodeSource *sources;
    BT_LIST(BtTerm) terms; // 0 is unused
    int node_terms; // `terms` has this many for nodes, then those of fields that the host defines
    BT_LIST(BtKeyInfo) keys; // 0 is unused
    int own_keys;            // keys 1 to `own_keys` are declared in files
    int named_keys; // the host's keys end here; hidden keys that stand for expressions follow
    int table_count;
    BT_LIST(struct BtDocument *) files;
    BT_LIST(const BtJson *) requests; // for each file, the JSON field that first referred to it
    const BtJson *top; // the tree file's top-level object, merged with the files that it extends
    uint64_t fingerprint;
    BtArena arena;
    bool has_off_nodes;
    bool has_start_hooks;
    bool has_finally;
    int score_table_cells;
    int key_fields;
    BT_LIST(BtKey) used_host_keys; // the host's keys whose values are saved in a trace

    // The layout of a mind: see mind.h.
    int mark_words;
    size_t board_offset;
    size_t state_offset;
    size_t mind_size;
};

/* A file with no "root" has this one node, which always fails, so that a tick needs no special
 * case. Hosts see a tree of no nodes. */
extern const BtNodeType bt_no_root;

static inline bool bt_is_empty(const BtTree *tree)
{
    return tree->nodes.items[0].type == &bt_no_root;
}

static inline bool bt_is_kept_by_host(const BtTree *tree, BtKey key)
{
    return key > tree->own_keys || tree->keys.items[key].is_shared;
}

/* Loops over siblings, from `first` up to but not including `last`. */
#define BT_EACH_FROM(node, tree, first, last)                                                     \
    for (const BtNode *node = (tree)->nodes.items + (first); node < (tree)->nodes.items + (last); \
         node = (tree)->nodes.items + node->end)
#define BT_EACH_CHILD(child, tree, parent) \
    BT_EACH_FROM (child, tree, (parent)->first_child, (parent)->end)
#define BT_EACH_SERVICE(service, tree, owner) \
    BT_EACH_FROM (service, tree, (owner)->id + 1, (owner)->first_final)

static inline const BtNode *bt_node_at(const BtTree *tree, BtNodeId id)
{
    return &tree->nodes.items[id];
}

/* Returns NULL for the root. */
static inline const BtNode *bt_parent_of(const BtTree *tree, const BtNode *node)
{
    return node->parent == BT_NO_NODE ? NULL : bt_node_at(tree, node->parent);
}

/* The parent whose rules apply to this node. NULL for the root and for a service. */
static inline const BtNode *bt_ruler_of(const BtTree *tree, const BtNode *node)
{
    return node->is_service ? NULL : bt_parent_of(tree, node);
}

static inline const BtNode *bt_first_child(const BtNode *parent)
{
    return parent + (parent->first_child - parent->id);
}

static inline bool bt_has_services(const BtNode *node)
{
    return node->first_final > node->id + 1;
}

static inline bool bt_has_finally(const BtNode *node)
{
    return node->first_child > node->first_final;
}

/* Whether `id` is `node` or lies below it. */
static inline bool bt_contains(const BtNode *node, BtNodeId id)
{
    return id >= node->id && id < node->end;
}

static inline bool bt_is_leaf(const BtNode *node)
{
    return bt_type_is_leaf(node->type);
}

/* One of a node's fields, with a pointer to its value. */
typedef struct {
    const BtParam *param;
    const void *value;
    BtExpr formula; // the expression given in place of a number, or 0
} BtField;

/* Returns the value of a field that is stored as an int: a key, an expression, an integer or a
 * choice. */
static inline int bt_field_index(BtField field)
{
    return *(const int *)field.value;
}

static inline BtField bt_own_field(const BtNode *node, const BtParam *param)
{
    BtField field = {param, .value = (const char *)node->args + param->offset};
    for (int i = 0; i < node->formula_count; i++)
        field.formula =
            node->formulas[i].param == param ? node->formulas[i].expression : field.formula;
    return field;
}

static inline int bt_argument(const BtNode *node, const BtParam *param)
{
    return bt_field_index(bt_own_field(node, param));
}

/* Returns the declarations of the extra fields that the node's parent reads from its children, or
 * NULL. */
static inline const BtParam *bt_params_as_child(const BtTree *tree, const BtNode *node)
{
    const BtNode *parent = bt_ruler_of(tree, node);
    return parent && parent->type->rules ? parent->type->rules->child_params : NULL;
}

static inline BtField bt_field_as_child(const BtNode *node, const BtParam *param)
{
    return (BtField){param, (const char *)node->args_as_child + param->offset};
}

/* The next sibling that is not switched off, or NULL. */
const BtNode *bt_next_sibling(const BtTree *tree, const BtNode *child);

/* Whether the node is a leaf that takes no time and has no `if` or `while`. A sequence may still
 * run such a leaf after the turn has been spent. */
static inline bool bt_is_bare_instant(const BtNode *node)
{
    return node->type->role == BT_EFFECT && !node->if_holds && !node->while_holds;
}

int bt_child_count(const BtTree *tree, const BtNode *parent);
/* Returns NULL if there are not that many children. */
const BtNode *bt_nth_child(const BtTree *tree, const BtNode *parent, int position);
int bt_child_position(const BtTree *tree, const BtNode *child);
/* The expression whose value the node writes to the key that `key_param` names, or 0. */
BtExpr bt_copied_expression(const BtNode *node, const BtParam *key_param);

/* Skips any `invert` nodes, and returns the node below them. */
const BtNode *bt_under_inverts(const BtNode *node);
/* Whether the node is a condition, or an inverted condition. */
bool bt_is_guard(const BtNode *node);

#endif
