/* The traits and hooks of the engine's own node types.
 *
 * Code outside ai/nodes/ uses these rules, and never checks which type a parent is. Every rule is
 * optional, and the defaults are cautious: a parent with only a tick function gets short but true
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
    bool is_asked_always; // the condition is tested on every tick, so it replaces `label`
} BtLink;

typedef enum {
    BT_STYLE_COLUMN, // "noise is (15,5)"
    BT_STYLE_BRIEF,  // for a short line: "it heard a noise at (15,5)"
    BT_STYLE_FULL,   // for a sentence, with sources: "noise was (15,5), heard on turn 39"
} BtStyle;

/* The size of the table in which a trace keeps the scores behind a node's choice: see
 * score_table.h. */
typedef struct {
    int rows, least_rows, columns;
} BtScoreTableSize;

typedef struct {
    int rows;
    int32_t turn; // the turn on which the table was last written
} BtScoreTableUse;

/* A node gives this placeholder as its explanation, to have the text from its `summarize` hook
 * shown instead. */
#define BT_SUMMARY "{...}"

typedef struct BtRules {
    // --- Traits of the node
    bool is_flow; // the node only routes results, and has no state: see flow.h
    // For a decorator or an `is_flow` node: its result, indexed by the child's result.
    BtStatus becomes[3];
    bool needs_one;        // the node succeeds if any child does, and tries another on failure
    bool needs_all;        // the node succeeds only after all its children have succeeded
    bool takes_steps;      // the node runs its children in order, and pauses after an action
    bool ranks_children;   // explanations list the children that lost to the chosen one
    bool reads_weights;    // the node uses the `weight` field of its children
    bool includes_file;    // the node's child is the root of another file
    const char *exhausted; // the reason to give if the node fails although no child failed
    const char *goes_on;   // for explanations: what the node does after a child fails

    // --- What the node keeps for each child
    const BtParam *child_params; // extra fields for the children, stored in their `args_as_child`
    size_t child_args_size;
    const BtStateField *child_state; // see bt_child_state

    // --- Loading
    /* Reads fields that a BtParam cannot describe. Called after other fields and children are
     * read. */
    void (*compile)(BtLoader *loader, const BtNode *node, void *args);
    /* Returns the turn on which the node detached itself, or a negative number if it has not. */
    int32_t (*detached_on)(const void *args, const void *state);

    BtScoreTableSize (*score_table)(const BtTree *tree, const BtNode *node);

    // --- Checking
    /* Returns the node's possible results, given the `outcomes` of every node below it. */
    BtOutlook (*outcomes)(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes);
    /* Warns of mistakes in the node or among its children. */
    void (*lint)(BtLinter *linter, const BtNode *node);

    // --- Explaining. These hooks read a trace after bt_trace_digest has processed it.
    /* Adds to `grounds` the reasons why the node chose `child` in its latest visit. */
    void (*explain_choice)(BtFact *grounds, const BtAgent *agent, const BtNode *child);
    /* For a node that chooses among candidates: the expression that each must pass, or 0. */
    BtExpr (*filter_of)(const BtNode *node);

    /* Adds to the explanation `to` the reason why the node skipped `child` in its latest visit, and
     * returns that reason. */
    BtFact *(*explain_skip)(BtFact *to, const BtAgent *agent, const BtNode *child);
    /* Describes the scores behind the node's latest choice. If the node writes a key, this text
     * also explains the value that was written. */
    void (*summarize)(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style);
    /* Called when the node fails without being ticked, because the expression in one of its number
     * fields has no value. */
    void (*lacks_number)(const BtTick *tick, const void *args);
    /* Writes how the node rated `child`, in a word or two for an overlay: "weight 3". */
    void (*rate)(BtText *out, const BtAgent *agent, const BtNode *child);
    /* Returns the rating of `child` as a number, for drawing a bar. Negative if it is not known. */
    double (*weigh)(const BtAgent *agent, const BtNode *child);
    /* Returns the index of the BtLink, such as a transition, that the node last followed. Negative
     * if it is not known. */
    int (*link_taken)(const BtAgent *agent, const BtNode *node);
    /* Fills in link number `index`. Returns false if there is no such link. */
    bool (*link)(const BtTree *tree, const BtNode *node, int index, BtLink *link);
} BtRules;

#endif
