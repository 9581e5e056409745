/* The clauses from which "why" and "why not" are built. Each adds to `out`. */
#ifndef BT_EXPLAIN_REASONS_H
#define BT_EXPLAIN_REASONS_H

#include "ai/base/text.h"
#include "ai/core/tree.h"

/* Whether the node was visited in the latest tick, and failed. */
bool bt_has_just_failed(const BtAgent *agent, const BtNode *node);
/* The child that `parent` went with in the latest tick, or NULL. */
const BtNode *bt_chosen_child(const BtAgent *agent, const BtNode *parent);
/* The weight that a child had when its parent last asked. */
double bt_traced_weight(const BtAgent *agent, const BtNode *child);
/* A child's chance, in percent, in the first draw of a run. */
double bt_traced_odds(const BtAgent *agent, const BtNode *child);

/* Why a node that has just failed did so, from the deepest cause. */
BtVerdict bt_give_failure(BtText *out, const BtAgent *agent, const BtNode *node);
/* What let `node` run: its preconditions, and its parent's choice of it. `out` is a list of
 * clauses, and this adds only those that it lacks. */
void bt_give_grounds(BtText *out, const BtAgent *agent, const BtNode *node);
/* Adds `clause` to such a list, and empties it. */
void bt_add_clause(BtText *out, BtText *clause);

#endif
