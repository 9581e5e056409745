/* Facts about what a node read and evaluated. Each function adds causes to `to`, or nothing if the
 * trace has no record. */
#ifndef BT_EXPLAIN_READINGS_H
#define BT_EXPLAIN_READINGS_H

#include "ai/explain/fact.h"

/* The trace's note of an expression, if it was last evaluated in `visit` (any visit, if NULL). */
const BtNote *bt_term_note(const BtAgent *agent, BtExpr expression, const BtVisit *visit);

/* Adds the tests that decided a condition the last time it was evaluated. */
void bt_add_tests(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr condition);

/* Adds an expression's value, unless it is a constant. */
void bt_add_value(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr expression);

/* Adds what decided a field: an expression's tests, or a key's value. */
void bt_add_field(BtFact *to, const BtAgent *agent, const BtNode *node, const BtParam *param);

/* Adds the keys that the node's key fields read in its latest run. */
void bt_add_targets(BtFact *to, const BtAgent *agent, const BtNode *node);

/* Adds, as details, the other fields that the node evaluated in that visit, and what it wrote. */
void bt_add_workings(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* The node of this agent that wrote the value, or NULL if that is not known. */
const BtNode *bt_writer_of(const BtAgent *agent, BtKey key, const BtBelief *belief);

/* Adds why the writer chose that value, if its score table still shows it. Returns the fact, or
 * NULL. */
BtFact *bt_add_choice_of(BtFact *to, const BtAgent *agent, BtKey key, const BtBelief *belief);

#endif
