/* The facts of what a node read and worked out. Each adds causes to `to`, and adds nothing if the
 * trace has no note of it. */
#ifndef BT_EXPLAIN_READINGS_H
#define BT_EXPLAIN_READINGS_H

#include "ai/explain/fact.h"

/* The note on an expression, if it was last worked out in that visit; or, with no visit, ever. */
const BtNote *bt_term_note(const BtAgent *agent, BtExpr expression, const BtVisit *visit);

/* The tests that decided one of a node's conditions, the last time that it was asked. */
void bt_add_tests(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr condition);

/* What an expression came to, unless it is a constant. */
void bt_add_value(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr expression);

/* What decided one of its fields: the tests of an expression, or what a key held. */
void bt_add_field(BtFact *to, const BtAgent *agent, const BtNode *node, const BtParam *param);

/* What it has read from its key fields in its latest run. */
void bt_add_targets(BtFact *to, const BtAgent *agent, const BtNode *node);

/* As details: the other fields that it worked out in that visit, and what it wrote. */
void bt_add_workings(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit);

/* The node of this agent's that wrote the belief, or NULL if that is not known. */
const BtNode *bt_writer_of(const BtAgent *agent, BtKey key, const BtBelief *belief);

/* Why its writer chose that value, if it did so with a score table that still says. Returns it, or
 * NULL. */
BtFact *bt_add_choice_of(BtFact *to, const BtAgent *agent, BtKey key, const BtBelief *belief);

#endif
