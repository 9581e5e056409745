/* Warnings, and what a node type needs to raise its own. A warning is raised only when the
 * mistake is certain, since a wrong one is worse than none. What is only probable gets a note. */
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

/* As `allow` names them; ends with NULL. */
extern const char *const bt_warning_names[];

struct BtLinter {
    const BtTree *tree;
    const BtLintHost *host;
    BtDiagnostics *diagnostics;
    const BtOutlook *outcomes;
    bool has_turns; // without them, no warning is about spending one
    BtArena scratch;
};

/* Whether the node, or one above it, is off or says that the warning is meant. */
bool bt_lint_allows(const BtLinter *linter, const BtNode *node, BtWarning warning);
/* Unless it is allowed there. */
void bt_lint_warn(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
    BT_PRINTF(4, 5);
/* The same for a note, if the host wants those. */
void bt_lint_note(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
    BT_PRINTF(4, 5);

/* Whether the term was written with the node. A constant that a parameter brought in is a switch,
 * not a slip. */
bool bt_is_written_in_place(const BtTree *tree, const BtNode *node, BtExpr term);

/* Whether a map, a pack or an includer may give one of the tree's own keys any value. */
bool bt_is_open_key(const BtLinter *linter, BtKey key);

/* The node, to stand in a warning. The linter owns the text. */
const char *bt_lint_mention(BtLinter *linter, const BtNode *node);
/* Whether the node may give any of `what`. */
bool bt_may(const BtLinter *linter, const BtNode *node, BtOutlook what);
/* The child after `child`, if that can never run because its parent gets past `child` only when it
 * gives one of `to_pass`. Otherwise NULL. */
const BtNode *bt_blocked_sibling(const BtLinter *linter, const BtNode *child, BtOutlook to_pass);

/* --- lint_comparisons.c */
void bt_lint_comparisons(BtLinter *linter);

/* --- lint_keys.c */
void bt_lint_keys(BtLinter *linter);

/* --- lint_order.c */
/* For the child of a parent that goes by priority. */
void bt_lint_shadowing(BtLinter *linter, const BtNode *child);

/* For a parent that takes its children in turn. */
void bt_lint_order_of_steps(BtLinter *linter, const BtNode *parent);

/* For a condition of `asker` that is asked once, just before `action` starts. It may be 0. */
void bt_lint_asked_once(BtLinter *linter, const BtNode *asker, BtExpr condition,
                        const BtNode *action);

/* --- lint_words.c */
void bt_lint_words(const BtLinter *linter);

#endif
