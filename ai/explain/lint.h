/* What a tree can do, worked out from its declarations alone; and the mistakes that this reveals.
 */
#ifndef BT_EXPLAIN_LINT_H
#define BT_EXPLAIN_LINT_H

#include "ai/base/text.h"
#include "ai/core/tree.h"

/* 1 or 0 for a condition that is a constant; otherwise -1. No condition at all holds. */
int bt_constant_truth(const BtTree *tree, BtExpr condition);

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
    BT_WARNING_COUNT,
} BtWarning;

/* As `allow` names them; ends with NULL. */
extern const char *const bt_warning_names[];

/* What lint.c and lint_keys.c share. */
typedef struct {
    const BtTree *tree;
    const BtLintHost *host;
    BtDiagnostics *diagnostics;
    const BtOutlook *outcomes;
    BtArena words;
} BtLinter;

/* Unless the node, or one above it, allows that warning. */
void bt_lint_warn(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
    BT_PRINTF(4, 5);
void bt_lint_keys(BtLinter *linter);

#endif
