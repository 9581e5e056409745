/* Code shared by the composites that pick a child by chance or by weight. */
#ifndef BT_NODES_WEIGHTS_H
#define BT_NODES_WEIGHTS_H

#include "ai/core/tree.h"

/* A child's weight now; 0 if it cannot be picked. */
double bt_weight_of(const BtTick *tick, const BtNode *child);
/* Returns the running child, or else a random untried child. Returns NULL if none is left. */
const BtNode *bt_keep_or_draw(BtTick *tick, const BtNode *parent);

/* The child's weight when its parent last evaluated it. */
double bt_traced_weight(const BtAgent *agent, const BtNode *child);
/* False if the weight has not been evaluated since the tree was loaded or the trace began. */
bool bt_weight_is_traced(const BtAgent *agent, const BtNode *child);

/* Adds the values that decided the child's weight as causes of `to`, in the given role. */
void bt_add_weight(BtFact *to, BtFactRole role, const BtAgent *agent, const BtNode *child);

/* Adds the decision to skip a child whose weight was not above 0. */
BtFact *bt_add_weightless(BtFact *to, const BtAgent *agent, const BtNode *child, BtCause cause);

/* Hooks for a selector that reads weights. */
BtOutlook bt_weighted_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes);
void bt_lint_weights(BtLinter *linter, const BtNode *node);
void bt_rate_by_weight(BtText *out, const BtAgent *agent, const BtNode *child);
double bt_weigh_child(const BtAgent *agent, const BtNode *child);

#define BT_BY_WEIGHT                                                             \
    .needs_one = true, .reads_weights = true, .outcomes = bt_weighted_outcomes,  \
    .lint = bt_lint_weights, .rate = bt_rate_by_weight, .weigh = bt_weigh_child, \
    .exhausted = "no child was left with a weight above 0"

#endif
