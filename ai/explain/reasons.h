/* The clauses from which "why" and "why not" are built. Each adds to `out`. */
#ifndef BT_EXPLAIN_REASONS_H
#define BT_EXPLAIN_REASONS_H

#include "ai/base/text.h"
#include "ai/core/tree.h"

/* Whether the node was visited in the latest tick, and failed. */
bool bt_has_just_failed(const BtAgent *agent, const BtNode *node);
/* The child that the parent of `node` went with in the latest tick, or NULL. */
const BtNode *bt_chosen_sibling(const BtAgent *agent, const BtNode *node);

/* Why a node that has just failed did so, from the deepest cause. */
BtVerdict bt_give_failure(BtText *out, const BtAgent *agent, const BtNode *node);
/* What let `node` run: its preconditions, and its parent's choice of it. `out` is a list of
 * clauses, and this adds only those that it lacks. */
void bt_give_grounds(BtText *out, const BtAgent *agent, const BtNode *node);
/* Adds `clause` to such a list, and empties it. */
void bt_add_clause(BtText *out, BtText *clause);

/* Adds a clause on a traced condition, if it was ever asked. */
void bt_give_condition(BtText *out, const BtAgent *agent, BtExpr condition, int32_t asked_on);

/* --- For the explain_skip of a node type */

/* Adds `before`, and names the culprit. */
BtVerdict bt_blame(BtText *out, const BtAgent *agent, BtCause cause, const char *before,
                   const BtNode *culprit);
/* `node` had its turn earlier in its parent's run. */
BtVerdict bt_judge_finished(BtText *out, const BtAgent *agent, const BtNode *node);
/* `node` was held up by its sibling `stop`, which failed or still runs. */
BtVerdict bt_blame_step(BtText *out, const BtAgent *agent, const BtNode *node, const BtNode *stop);
/* Whichever of those is so, for a parent that goes in file order. `stop` may be NULL. */
BtVerdict bt_judge_stopped(BtText *out, const BtAgent *agent, const BtNode *node,
                           const BtNode *stop);

#endif
