/* The facts from which "why" and "why not" are built. Each function adds causes to `to`. */
#ifndef BT_EXPLAIN_REASONS_H
#define BT_EXPLAIN_REASONS_H

#include "ai/explain/fact.h"

/* Adds the visit's result. Returns the new fact, which has no causes yet. */
BtFact *bt_add_result(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* Adds the root causes of the visit's result. */
void bt_add_reasons(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* Adds the visit's result, with its root causes below it. Returns the result. */
BtFact *bt_add_outcome(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* Adds the remark (see bt_remark) that the node left in `visit`. Returns false if it left none. */
bool bt_add_remark(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* If the node was halted in the same tick as its latest visit, adds a fact that says so. Otherwise
 * returns false. */
bool bt_add_halt(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Adds the children of `parent`, before node `end`, that are conditions and succeeded in its
 * current run. Defined in sequences.c. */
void bt_add_held_conditions(BtFact *grounds, const BtAgent *agent, const BtNode *parent,
                            BtNodeId end);

BtFact *bt_add_deferral(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Adds why `node` was allowed to run: its parent's choice, and its preconditions. */
void bt_add_grounds(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Sets `is_latched` on each cause of `grounds` that was not evaluated again in the latest tick. */
void bt_mark_latched(BtFact *grounds);

/* The child that the parent of `node` chose in its latest visit, or NULL. */
const BtNode *bt_chosen_sibling(const BtAgent *agent, const BtNode *node);

/* Whether the child failed during its parent's latest visit. */
bool bt_has_just_failed(const BtAgent *agent, const BtNode *child);

/* Whether the trace shows that the child finished during its parent's latest run. */
bool bt_has_finished(const BtAgent *agent, const BtNode *child);

/* --- A parent's decisions about its children, for a node type's explain_skip hook */

/* Adds why the parent, which was ticked, skipped `node`. */
BtFact *bt_add_skip(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Adds a fact that says `node` already finished earlier in its parent's run. */
BtFact *bt_add_finished(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Adds a fact that says `node` was blocked by its sibling `stop`, which failed or is running. */
BtFact *bt_add_holdup(BtFact *to, const BtAgent *agent, const BtNode *node, const BtNode *stop);

/* The first child that did not succeed in the parent's latest visit, or NULL. The parent must run
 * its children in file order. */
const BtNode *bt_stopping_child(const BtAgent *agent, const BtNode *parent);

/* --- Facts about what a node read and evaluated. Each function adds causes to `to`, or nothing if
 * the trace has no record. */

/* The trace's record of an expression's latest value. Returns NULL unless that evaluation was
 * during `visit`. A NULL `visit` accepts any evaluation. */
const BtNote *bt_term_note(const BtAgent *agent, BtExpr expression, const BtVisit *visit);

/* Adds the tests that decided a condition the last time it was evaluated. */
void bt_add_tests(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr condition);

/* Adds an expression's value, unless it is a constant. */
void bt_add_value(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr expression);

/* Adds what decided a field: an expression's tests, or a key's value. */
void bt_add_field(BtFact *to, const BtAgent *agent, const BtNode *node, const BtParam *param);

/* Adds the value of each key that the node read through a field, such as `target`, in its latest
 * run. */
void bt_add_targets(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Adds the values of the expression fields that the node evaluated in `visit`, and the node's
 * writes to keys. They are added as details (BT_FACT_DETAIL). */
void bt_add_workings(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* Whether the node has a field that makes it set `key`, or set an entry if `key` is a table. */
bool bt_sets_key(const BtTree *tree, const BtNode *node, BtKey key);
/* The node of this agent that wrote the value, or NULL if that is not known. */
const BtNode *bt_writer_of(const BtAgent *agent, BtKey key, const BtBelief *belief);

/* Adds why the node that wrote `belief` chose that value, if the node's score table still shows the
 * choice. Returns the new fact, or NULL. */
BtFact *bt_add_choice_of(BtFact *to, const BtAgent *agent, BtKey key, const BtBelief *belief);

/* --- why_not.c */

/* Finds the tree's own keys that caused a failure in `answer` by being unset. For each key, adds
 * why the node that should set it did not. */
void bt_explain_unset_keys(BtFact *answer, const BtAgent *agent);

#endif
