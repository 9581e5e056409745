/* What one of the engine's own types tells the rest of it, beyond how to tick it.
 *
 * Nothing outside ai/nodes/ knows one parent from another: it reads these traits, and calls these
 * hooks. All are optional. What is left out is taken at its most cautious, so a parent that has
 * only a tick gets explanations that are true, if thin, and no warning that could be wrong. */
#ifndef BT_CORE_RULES_H
#define BT_CORE_RULES_H

#include "ai/base/text.h"

#include <bestiary/explain.h>
#include <bestiary/node.h>

typedef struct BtNode BtNode;
typedef struct BtLoader BtLoader;
typedef struct BtLinter BtLinter;

/* An arrow that a drawing shows beside the tree's own lines. */
typedef struct {
    BtNodeId from; // a child; or the parent itself, for any child
    BtNodeId to;
    const char *label;
    BtExpr condition;     // or 0
    bool is_asked_always; // so that its condition alone may do for a label
} BtLink;

typedef enum {
    BT_STYLE_COLUMN, // "noise is (15,5)"
    BT_STYLE_BRIEF,  // for a short line: "noise was (15,5)"
    BT_STYLE_FULL,   // for a sentence, with sources: "noise was (15,5), heard on turn 39"
} BtStyle;

/* See score table.h. */
typedef struct {
    int rows, least_rows, columns;
} BtScoreTableSize;

typedef struct {
    int rows;
    int32_t turn; // on which it was begun
} BtScoreTableUse;

/* A remark that stands for what the node's `summarize` says. */
#define BT_SUMMARY "{...}"

typedef struct BtRules {
    // --- Traits
    bool is_flow;          // it only routes results, and remembers nothing: see flow.h
    BtStatus becomes[3];   // for a flow or a result decorator: its result, by its last child's
    bool needs_one;        // a child's success is its own, and a failure leads to another child
    bool needs_all;        // a child's success leads only to its other children
    bool takes_steps;      // in file order: conditions guard what follows, and an action pauses it
    bool ranks_children;   // those that failed ahead of the winner were its rivals
    bool reads_weights;    // its children's `weight`
    bool includes_file;    // its child is the root of another file
    const char *exhausted; // why it fails when no child did
    const char *goes_on;   // what it does after a child's failure that it does not pass on

    // --- What it keeps for each child
    const BtParam *child_params; // fields that its children may have: their `args_as_child`
    size_t child_args_size;
    const BtStateField *child_state; // see bt_child_state

    // --- Loading
    /* Reads what a table of fields cannot. Its own fields, and all below it, are read already. */
    void (*compile)(BtLoader *loader, const BtNode *node, void *args);
    /* For a node that can detach itself: the turn on which it did, or a negative number. */
    int32_t (*detached_on)(const void *args, const void *state);

    /* The room that it wants in a trace. */
    BtScoreTableSize (*score_table)(const BtTree *tree, const BtNode *node);

    // --- Checking
    /* What it may give, where `outcomes` has that for every node below it. */
    BtOutlook (*outcomes)(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes);
    /* Warns of mistakes in it, or among its children. */
    void (*lint)(BtLinter *linter, const BtNode *node);

    // --- Explaining, from a digested trace
    /* Adds to `grounds` the facts for which it went with `child`, in its latest visit. */
    void (*explain_choice)(BtFact *grounds, const BtAgent *agent, const BtNode *child);

    /* Adds and gives the ruling by which it passed `child` over in that visit. */
    BtFact *(*explain_skip)(BtFact *to, const BtAgent *agent, const BtNode *child);
    /* Its score table in words. For a node that writes a key, this is also the reason for that
     * value. */
    void (*summarize)(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style);
    /* It is failing untried, as one of its number fields is unset. */
    void (*lacks_number)(const BtTick *tick, const void *args);
    /* A word or two on how it rated `child`, for an overlay: "weight 3". */
    void (*rate)(BtText *out, const BtAgent *agent, const BtNode *child);
    /* The same as a number, for a bar; negative if it is not known. */
    double (*weigh)(const BtAgent *agent, const BtNode *child);
    /* The number of the link that it last followed; negative if that is not known. */
    int (*link_taken)(const BtAgent *agent, const BtNode *node);
    /* Fills in its link number `index`. Returns false if it has not that many. */
    bool (*link)(const BtTree *tree, const BtNode *node, int index, BtLink *link);
} BtRules;

#endif
