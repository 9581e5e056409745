/* The facts from which "why" and "why not" are built. Each adds causes to `to`. */
#ifndef BT_EXPLAIN_REASONS_H
#define BT_EXPLAIN_REASONS_H

#include "ai/explain/readings.h"

/* That the visit ended as it did. It gives the fact, which has no causes yet. */
BtFact *bt_add_result(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* Why it ended so, from the deepest causes. */
void bt_add_reasons(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* Both of those. */
BtFact *bt_add_outcome(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* What the node said in that visit. Returns false if it said nothing. */
bool bt_add_remark(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* That its latest run was halted in the very tick of its latest visit. Returns false if it was
 * not. */
bool bt_add_halt(BtFact *to, const BtAgent *agent, const BtNode *node);

/* That it was left for the next turn. */
BtFact *bt_add_deferral(BtFact *to, const BtAgent *agent, const BtNode *node);

/* What let `node` run: its parent's choice of it, and its preconditions. */
void bt_add_grounds(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Marks those of a fact's grounds that were not asked again in the latest tick. */
void bt_mark_latched(BtFact *grounds);

/* The child that the parent of `node` went with in its latest visit, or NULL. */
const BtNode *bt_chosen_sibling(const BtAgent *agent, const BtNode *node);

/* Whether the child failed during its parent's latest visit. */
bool bt_has_just_failed(const BtAgent *agent, const BtNode *child);

/* Whether it has come to a result in its parent's latest run, as far as is known. */
bool bt_has_finished(const BtAgent *agent, const BtNode *child);

/* --- Rulings, for the explain_skip of a node type */

/* Why its parent, which was called, passed `node` over. */
BtFact *bt_add_skip(BtFact *to, const BtAgent *agent, const BtNode *node);

/* `node` had its turn earlier in its parent's run. */
BtFact *bt_add_finished(BtFact *to, const BtAgent *agent, const BtNode *node);

/* `node` was held up by its sibling `stop`, which failed or still runs. */
BtFact *bt_add_holdup(BtFact *to, const BtAgent *agent, const BtNode *node, const BtNode *stop);

/* For a parent that goes in file order: the first child that did not succeed in its latest visit,
 * or NULL. */
const BtNode *bt_stopping_child(const BtAgent *agent, const BtNode *parent);

#endif
