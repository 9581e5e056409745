/* The traits and hooks of the engine's own node types.
 *
 * Code outside ai/nodes/ never checks which type a parent is. It uses these instead. All are
 * optional, and the defaults are cautious: a parent with only a tick gets short but true
 * explanations, and no false warnings. */
#ifndef BT_CORE_RULES_H
#define BT_CORE_RULES_H

#include "ai/base/text.h"

#include <bestiary/ai.h>

typedef struct BtNode BtNode;
typedef struct BtLoader BtLoader;
typedef struct BtLinter BtLinter;

/* An extra arrow in a drawing of the tree, such as a transition. */
typedef struct {
    BtNodeId from; // a child, or the parent itself to mean "any child"
    BtNodeId to;
    const char *label;
    BtExpr condition;     // or 0
    bool is_asked_always; // the condition is always tested, so it can serve as the label
} BtLink;

typedef enum {
    BT_STYLE_COLUMN, // "noise is (15,5)"
    BT_STYLE_BRIEF,  // for a short line: "noise was (15,5)"
    BT_STYLE_FULL,   // for a sentence, with sources: "noise was (15,5), heard on turn 39"
} BtStyle;

/* See score_table.h. */
typedef struct {
    int rows, least_rows, columns;
} BtScoreTableSize;

typedef struct {
    int rows;
    int32_t turn; // the turn on which the table was started
} BtScoreTableUse;

/* A remark that is replaced by the text from the node's `summarize`. */
#define BT_SUMMARY "{...}"

typedef struct BtRules {
    // --- Traits
    bool is_flow;          // it only routes results, and remembers nothing: see flow.h
    BtStatus becomes[3];   // for a flow or a decorator: the result for each child result
    bool needs_one;        // it succeeds if a child does, and tries another on failure
    bool needs_all;        // it succeeds only after all its children
    bool takes_steps;      // it runs children in order, and pauses after an action
    bool ranks_children;   // children that failed before the winner count as near misses
    bool reads_weights;    // its children's `weight`
    bool includes_file;    // its child is the root of another file
    const char *exhausted; // the reason to give when it fails though no child did
    const char *goes_on;   // what it does after a child fails, for explanations

    // --- What it keeps for each child
    const BtParam *child_params; // fields that its children may have: their `args_as_child`
    size_t child_args_size;
    const BtStateField *child_state; // see bt_child_state

    // --- Loading
    /* Reads fields that a table cannot describe. Its other fields and its children are already
     * read. */
    void (*compile)(BtLoader *loader, const BtNode *node, void *args);
    /* For a node that can detach itself: the turn on which it did, or a negative number. */
    int32_t (*detached_on)(const void *args, const void *state);

    /* The size of the score table that it needs in a trace. */
    BtScoreTableSize (*score_table)(const BtTree *tree, const BtNode *node);

    // --- Checking
    /* The results that it can have, given `outcomes` forevery node below it. */
    BtOutlook (*outcomes)(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes);
    /* Warns of mistakes in the node or among its children. */
    void (*lint)(BtLinter *linter, const BtNode *node);

    // --- Explaining, from a digested trace
    /* Adds to `grounds` the reasons why it chose `child` in its latest visit. */
    void (*explain_choice)(BtFact *grounds, const BtAgent *agent, const BtNode *child);

    /* Adds and returns a fact that says why it skipped `child` in that visit. */
    BtFact *(*explain_skip)(BtFact *to, const BtAgent *agent, const BtNode *child);
    /* Describes the node's score table. For a node that writes a key, that also explains the
     * value. */
    void (*summarize)(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style);
    /* Called when it fails without being ticked, because a number field is unset. */
    void (*lacks_number)(const BtTick *tick, const void *args);
    /* A word or two on how it rated `child`, for an overlay: "weight 3". */
    void (*rate)(BtText *out, const BtAgent *agent, const BtNode *child);
    /* The same rating as a number, for drawing a bar. Negative if it is not known. */
    double (*weigh)(const BtAgent *agent, const BtNode *child);
    /* The number of the link that it last followed; negative if that is not known. */
    int (*link_taken)(const BtAgent *agent, const BtNode *node);
    /* Fills in link number `index`. Returns false if there is no such link. */
    bool (*link)(const BtTree *tree, const BtNode *node, int index, BtLink *link);
} BtRules;

#endif
