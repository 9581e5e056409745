/* Notes on an order of nodes that probably does not do what was meant. They rest on the leaves'
 * habits. */
#ifndef BT_CHECK_LINT_ORDER_H
#define BT_CHECK_LINT_ORDER_H

#include "ai/check/lint.h"

/* For the child of a parent that goes by priority. */
void bt_lint_shadowing(BtLinter *linter, const BtNode *child);

/* For a parent that takes its children in turn. */
void bt_lint_order_of_steps(BtLinter *linter, const BtNode *parent);

/* For a condition of `asker` that is asked once, just before `action` starts. It may be 0. */
void bt_lint_asked_once(BtLinter *linter, const BtNode *asker, BtExpr condition,
                        const BtNode *action);

#endif
