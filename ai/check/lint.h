/* The linter, and the functions that node types use to raise their own warnings. Only a certain
 * mistake gets a warning, as a false warning is worse than none. A likely mistake gets a note. */
#ifndef BT_CHECK_LINT_H
#define BT_CHECK_LINT_H

#include "ai/core/tree.h"

#include <bestiary/tools.h>

typedef enum {
    BT_WARN_UNREACHABLE,
    BT_WARN_NEVER_WRITTEN,
    BT_WARN_LACKING,
    BT_WARN_FREE_BRANCH,
    BT_WARN_STARVING,
    BT_WARN_COMPETING,
    BT_WARN_ZERO_WEIGHTS,
    BT_WARN_UNREAD_WEIGHT,
    BT_WARN_UNREACHABLE_STATE,
    BT_WARN_BLIND_PICK,
    BT_WARN_SETTLED,
    BT_WARN_SHADOWED,
    BT_WARN_ASKED_ONCE,
    BT_WARN_NEVER_CLEARED,
    BT_WARN_STARTS_UNSET,
    BT_WARN_FRACTION,
    BT_WARNING_COUNT,
} BtWarning;

/* The warning names that a node's "allow" field accepts. The array ends with NULL. */
extern const char *const bt_warning_names[];

struct BtLinter {
    const BtTree *tree;
    const BtLintHost *host;
    BtDiagnostics *diagnostics;
    const BtOutlook *outcomes;
    bool has_turns; // false turns off the warnings about spending a turn
    BtArena scratch;
};

/* Whether the node or an ancestor is switched off, or lists the warning in `allow`. */
bool bt_lint_allows(const BtLinter *linter, const BtNode *node, BtWarning warning);
/* Reports a warning, unless bt_lint_allows says that it is suppressed for this node. */
void bt_lint_warn(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
    BT_PRINTF(4, 5);
/* Like bt_lint_warn, but reports a note, which is milder. Does nothing if the host has turned notes
 * off. */
void bt_lint_note(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
    BT_PRINTF(4, 5);

/* Whether `term` is written in the node itself, rather than passed in as a subtree's parameter. A
 * constant that is passed in turns a branch on or off on purpose, so it is not a mistake. */
bool bt_is_written_in_place(const BtTree *tree, const BtNode *node, BtExpr term);

/* Whether `key` may be given any value from outside this tree: by a map, by another member of the
 * creature's pack, or by a tree that includes this one. */
bool bt_is_open_key(const BtLinter *linter, BtKey key);

/* A short description of the node, for use in a warning. The linter owns the text. */
const char *bt_lint_mention(BtLinter *linter, const BtNode *node);
/* Whether the node may return any of the results in `what`. */
bool bt_may(const BtLinter *linter, const BtNode *node, BtOutlook what);
/* The next sibling, if it can never run because `child` never returns one of the results in
 * `to_pass`. Otherwise NULL. */
const BtNode *bt_blocked_sibling(const BtLinter *linter, const BtNode *child, BtOutlook to_pass);

/* --- lint_comparisons.c */
void bt_lint_comparisons(BtLinter *linter);

/* --- lint_keys.c */
void bt_lint_keys(BtLinter *linter);

/* --- lint_order.c */
/* Adds a note if `child`, a child of a priority selector, fails so seldom that a later sibling will
 * hardly ever run. */
void bt_lint_shadowing(BtLinter *linter, const BtNode *child);

void bt_lint_order_of_steps(BtLinter *linter, const BtNode *parent);

/* Adds a note if `condition`, which belongs to the node `asker`, tests a percept only once, and
 * `action` then keeps running even if the percept changes. `condition` may be 0. */
void bt_lint_asked_once(BtLinter *linter, const BtNode *asker, BtExpr condition,
                        const BtNode *action);

/* --- lint_words.c */
void bt_lint_words(const BtLinter *linter);

/* --- Which results a node can return, worked out from declarations alone. */

/* 1 or 0 if the condition is constant, otherwise -1. An absent condition counts as true. */
int bt_constant_truth(const BtTree *tree, BtExpr condition);

/* The union and the intersection of the results that a node's children can return. */
typedef struct {
    BtOutlook some;
    bool all_may_succeed, all_may_succeed_free, all_may_fail;
} BtFamily;

/* Combines the possible results of those children of `parent` that can be reached. `to_pass` holds
 * the results that make the parent go on to its next child. If it is 0, every child counts as
 * reachable. */
BtFamily bt_family_of(const BtTree *tree, const BtNode *parent, const BtOutlook *outcomes,
                      BtOutlook to_pass);
/* The outcomes of a parent that succeeds as soon as any child does. */
BtOutlook bt_outcomes_of_any(BtFamily family);

#endif
